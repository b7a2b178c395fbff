//! Seeded matches between engines of known strength, on openings that may repeat.

use std::collections::HashMap;

use super::evidence::{Evidence, PairFilter, PairedGame};
use super::likelihood::EloModel;
use super::ratings::rate;
use super::sprt::{Hypothesis, Sprt};
use super::verdict::PairingVerdict;
use crate::play::record::fingerprint;
use crate::report::json;
use crate::report::pairing::Pairing;
use crate::report::scoreboard::Results;

/// How many distinct openings there are.
const OPENINGS: [u64; 4] = [1, 5, 20, u64::MAX];
/// How many games two engines can play from one opening. With 1, both are repeatable.
const VARIETIES: [u64; 3] = [1, 4, u64::MAX];

/// The pairs of one match, in which the first engine scores `lead` percent more than half. With 0 the
/// engines are equal, since a result depends only on a game's course, and a course is as likely with
/// either engine as White.
fn pairs(
    seed: u64,
    openings: u64,
    variety: u64,
    lead: u64,
) -> impl Iterator<Item = [PairedGame; 2]> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..).map(move |round: u64| {
        let opening = fingerprint((seed, round % openings));
        [false, true].map(|is_return_game| {
            let course = fingerprint((opening, is_return_game, random.u64(..variety)));
            // Openings favour White more or less, and a tenth of the games are drawn.
            let (white_wins, roll) = (25 + opening % 60, course % 100);
            let white_wins = if is_return_game { white_wins - lead } else { white_wins + lead };
            let for_white = usize::from(roll < white_wins) + usize::from(roll < white_wins + 10);
            PairedGame {
                half_points: if is_return_game { 2 - for_white } else { for_white },
                course,
            }
        })
    })
}

fn cases() -> impl Iterator<Item = (u64, u64)> {
    OPENINGS.into_iter().flat_map(|openings| VARIETIES.map(|variety| (openings, variety)))
}

#[test]
fn equal_engines_seldom_get_a_verdict_or_a_rating_that_leaves_out_the_truth() {
    const MATCHES: u64 = 2000;
    let mut judged: HashMap<Evidence, [bool; 2]> = HashMap::new();
    let judge = |evidence: &Evidence| {
        let rating = rate(2, &[([0, 1], *evidence)], None)[0].unwrap();
        let conclusion = PairingVerdict::new(evidence, None).conclusion;
        [conclusion.stronger().is_some(), rating.elo.abs() > rating.error]
    };
    for (openings, variety) in cases() {
        let (mut verdicts, mut misses) = (0, 0);
        for seed in 0..MATCHES {
            let mut filter = PairFilter::default();
            pairs(seed, openings, variety, 0).take(100).for_each(|pair| filter.add(pair));
            let [has_verdict, is_missed] =
                *judged.entry(*filter.evidence()).or_insert_with_key(judge);
            verdicts += u64::from(has_verdict);
            misses += u64::from(is_missed);
        }
        let [verdicts, misses] = [verdicts, misses].map(|count| count as f64 / MATCHES as f64);
        println!("{openings} openings, variety {variety}: verdicts {verdicts}, ratings {misses}");
        // 5%, and three standard errors of the simulation itself.
        assert!(verdicts <= 0.065 && misses <= 0.065);
        assert!(openings < u64::MAX || verdicts > 0.02 && misses > 0.02);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn equal_engines_seldom_get_h1_and_the_test_always_ends() {
    const MATCHES: u64 = 500;
    for (model, bounds) in [(EloModel::Logistic, [0.0, 40.0]), (EloModel::Normalized, [0.0, 80.0])]
    {
        let sprt = Sprt::new(bounds, model, [0.05, 0.05], 0);
        for (openings, variety) in cases() {
            let ends = (0..MATCHES).map(|seed| {
                let mut filter = PairFilter::default();
                let states = pairs(seed, openings, variety, 0).map(|pair| {
                    filter.add(pair);
                    sprt.state(&filter)
                });
                states.take(10_000).find(|state| state.has_ended()).unwrap().accepted
            });
            let ends: Vec<_> = ends.collect();
            let [h0, h1] = [Hypothesis::H0, Hypothesis::H1].map(|accepted| {
                ends.iter().filter(|end| **end == Some(accepted)).count() as f64 / MATCHES as f64
            });
            println!("{model:?}, {openings} openings, variety {variety}: H0 {h0}, H1 {h1}");
            // 5%, and three standard errors of the simulation itself.
            assert!(h1 <= 0.08);
            assert!(openings < u64::MAX || h0 >= 0.92);
        }
    }
}

fn elo_of(lead: u64) -> f64 {
    400.0 * ((50 + lead) as f64 / (50 - lead) as f64).log10()
}

/// The verdict on a match of at most `length` pairs, whose reports must agree with themselves.
fn checked_match(seed: u64, lead: u64, length: usize, sprt: Option<Sprt>) -> PairingVerdict {
    let mut results = Results::default();
    let mut state = None;
    for pair in pairs(seed, u64::MAX, u64::MAX, lead).take(length) {
        results.filter.add(pair);
        state = sprt.map(|sprt| sprt.state(&results.filter));
        if state.is_some_and(|state| state.has_ended()) {
            break;
        }
    }
    let verdict = PairingVerdict::new(results.filter.evidence(), state);
    assert_agrees(&Pairing { engines: [0, 1], names: ["A", "B"], results: &results, verdict });
    verdict
}

/// Reads the words and the JSON as a user would.
fn assert_agrees(pairing: &Pairing) {
    let text = format!("{}\n{}", pairing.figures().join("\n"), pairing.conclusion());
    let json = serde_json::to_value(json::pairing(pairing)).unwrap();
    let named = ["A", "B"].into_iter().find(|name| text.contains(&format!("{name} is stronger")));
    assert_eq!(named, json["stronger"].as_str(), "{text}");
    let verdicts = [" accepted", "undecided", "Neither", "too few games", "\nA is", "\nB is"];
    assert_eq!(verdicts.iter().filter(|words| text.contains(*words)).count(), 1, "{text}");
    for hypothesis in ["H0", "H1"] {
        assert_eq!(text.contains(hypothesis), json["sprt"]["accepted"] == hypothesis, "{text}");
    }

    let line = text.lines().find_map(|line| line.strip_prefix("Elo of A: ")).unwrap();
    let numbers: Vec<f64> = line.split(' ').filter_map(|word| word.parse().ok()).collect();
    let keys = ["elo", "elo_error"].iter().filter_map(|key| json[key].as_f64());
    assert!(keys.clone().count() == numbers.len(), "{text}");
    assert!(keys.zip(&numbers).all(|(exact, shown)| (exact - shown).abs() <= 0.051), "{text}");
    if let Some((name, elo)) = named.zip(numbers.first()) {
        assert_eq!(name == "A", *elo > 0.0, "{text}");
    }
    if let [elo, error] = numbers[..]
        && (named.is_some() || json["sprt"].is_null())
    {
        assert_eq!(named.is_some(), elo.abs() > error, "{text}");
    }
}

/// The share of the verdicts whose interval leaves out the true Elo.
fn misses(verdicts: &[PairingVerdict], lead: u64) -> f64 {
    share(verdicts, |verdict| {
        verdict
            .elo
            .zip(verdict.error)
            .is_some_and(|(elo, error)| (elo - elo_of(lead)).abs() > error)
    })
}

fn share(verdicts: &[PairingVerdict], has: impl Fn(&PairingVerdict) -> bool) -> f64 {
    verdicts.iter().filter(|verdict| has(verdict)).count() as f64 / verdicts.len() as f64
}

/// `chance`, and three standard errors of a simulation of so many matches.
fn at_most(chance: f64, matches: u64) -> f64 {
    chance + 3.0 * (chance * (1.0 - chance) / matches as f64).sqrt()
}

#[test]
fn the_interval_seldom_misses_and_no_report_contradicts_itself() {
    const MATCHES: u64 = 1000;
    for (lead, length) in [(0, 8), (0, 50), (5, 50), (0, 200), (5, 200)] {
        let verdicts: Vec<_> =
            (0..MATCHES).map(|seed| checked_match(seed, lead, length, None)).collect();
        let misses = misses(&verdicts, lead);
        let left_out = share(&verdicts, |verdict| verdict.error.is_none());
        println!("lead {lead}, {length} pairs: misses {misses}, errors left out {left_out}");
        assert!(
            misses <= at_most(0.05, MATCHES) && (length < 50 || misses > 0.02 && left_out < 0.1)
        );
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn an_sprt_errs_as_seldom_as_its_alpha_and_beta_allow() {
    const MATCHES: u64 = 500;
    const LEAD: u64 = 6;
    for chances in [[0.05, 0.05], [0.01, 0.1], [0.2, 0.02], [0.1, 0.2]] {
        let sprt = Sprt::new([0.0, elo_of(LEAD)], EloModel::Logistic, chances, 0);
        let truths = [(0, Hypothesis::H1), (LEAD, Hypothesis::H0)];
        for ((lead, wrong), chance) in truths.into_iter().zip(chances) {
            let verdicts: Vec<_> =
                (0..MATCHES).map(|seed| checked_match(seed, lead, 10_000, Some(sprt))).collect();
            let errors =
                share(&verdicts, |verdict| verdict.sprt().unwrap().accepted == Some(wrong));
            let misses = misses(&verdicts, lead);
            println!("{chances:?}, lead {lead}: false verdicts {errors}, misses {misses}");
            assert!(chance / 4.0 < errors && errors <= at_most(chance, MATCHES));
            assert!(misses <= 1.0 / 7.0);
        }
    }
}

#[test]
fn no_report_of_an_sprt_contradicts_itself_wherever_it_stops() {
    for (seed, bounds) in
        (0..240).zip([[0.0, 100.0], [-100.0, 0.0], [30.0, 150.0]].into_iter().cycle())
    {
        let sprt = Sprt::new(bounds, EloModel::Logistic, [[0.05, 0.05], [0.3, 0.1]][seed % 2], 0);
        checked_match(seed as u64, seed as u64 % 7, 1 + seed % 60, Some(sprt));
    }
}

#[test]
fn the_error_beside_an_accepted_h1_is_the_measured_one() {
    let mut results = Results::default();
    let scores = (0..5).flat_map(|score| std::iter::repeat_n(score, [4, 15, 150, 24, 12][score]));
    for (number, score) in (0..).zip(scores) {
        let game = |half_points, course| PairedGame { half_points, course };
        results.filter.add([game(score / 2, 2 * number), game(score.div_ceil(2), 2 * number + 1)]);
    }
    let state = Sprt::new([0.0, 20.0], EloModel::Logistic, [0.05, 0.05], 0).state(&results.filter);
    let verdict = PairingVerdict::new(results.filter.evidence(), Some(state));
    let pairing = Pairing { engines: [0, 1], names: ["A", "B"], results: &results, verdict };
    assert_eq!(pairing.conclusion(), "H1 accepted: A is stronger.");
    assert!(pairing.figures()[2].starts_with("Elo of A: +21.2 +/- 16.7 "));
    assert_agrees(&pairing);
}
