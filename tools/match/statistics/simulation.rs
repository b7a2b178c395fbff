//! Seeded matches between equal engines, on openings that may repeat.

use std::collections::HashMap;

use super::evidence::{Evidence, PairFilter, PairedGame};
use super::likelihood::EloModel;
use super::ratings::rate;
use super::sprt::{Hypothesis, Sprt};
use super::verdict::{Conclusion, PairingVerdict};
use crate::play::record::fingerprint;

/// How many distinct openings there are.
const OPENINGS: [u64; 4] = [1, 5, 20, u64::MAX];
/// How many games two engines can play from one opening. With 1, both are repeatable.
const VARIETIES: [u64; 3] = [1, 4, u64::MAX];

/// The pairs of one match. The engines are equal, since a game's result depends only on its course,
/// and a course is as likely with either engine as White.
fn pairs(seed: u64, openings: u64, variety: u64) -> impl Iterator<Item = [PairedGame; 2]> {
    let mut random = fastrand::Rng::with_seed(seed);
    (0..).map(move |round: u64| {
        let opening = fingerprint((seed, round % openings));
        [false, true].map(|is_return_game| {
            let course = fingerprint((opening, is_return_game, random.u64(..variety)));
            // Openings favour White more or less, and a tenth of the games are drawn.
            let (white_wins, roll) = (25 + opening % 60, course % 100);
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
        let conclusion = PairingVerdict::new(evidence, false).conclusion;
        [matches!(conclusion, Conclusion::Stronger(_)), rating.elo.abs() > rating.error]
    };
    for (openings, variety) in cases() {
        let (mut verdicts, mut misses) = (0, 0);
        for seed in 0..MATCHES {
            let mut filter = PairFilter::default();
            pairs(seed, openings, variety).take(100).for_each(|pair| filter.add(pair));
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
        let sprt = Sprt::new(bounds, model, 0);
        for (openings, variety) in cases() {
            let ends = (0..MATCHES).map(|seed| {
                let mut filter = PairFilter::default();
                let states = pairs(seed, openings, variety).map(|pair| {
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
