//! The one verdict on two engines: that of the SPRT if there is one, and else that of an exact test.
//!
//! Between equal engines, a pair is as likely to score 2 as 0, and 1½ as ½. So the chance of a lead
//! as large as the one seen can be counted exactly, by flipping a coin for each pair that was not tied.

use super::evidence::{Evidence, Pentanomial};
use super::likelihood::{estimate, likely_range};
use super::sprt::{Hypothesis, SprtState};

/// Equal engines get a verdict in at most this share of their matches.
const FALSE_ALARMS: f64 = 0.05;
/// Even if one engine takes them all, fewer untied pairs could be luck.
const FEWEST_PAIRS: u64 = 6;
/// From this many untied pairs on, their spread is a sound measure of the error.
const MANY_PAIRS: u64 = 30;

#[derive(Clone, Copy, Debug)]
pub enum Conclusion {
    TooFew,
    Unclear,
    /// 0 for the first engine, and 1 for the second.
    Stronger(usize),
    /// The results decide when such a match ends, so no other test holds for it.
    Sprt(SprtState),
}

impl Conclusion {
    /// The engine that has been shown to be stronger: 0 for the first, and 1 for the second.
    pub fn stronger(self) -> Option<usize> {
        match self {
            Self::Stronger(side) => Some(side),
            Self::Sprt(SprtState { test, accepted: Some(Hypothesis::H1), .. }) => {
                (test.bounds[0] >= 0.0).then_some(0)
            }
            _ => None,
        }
    }
}

/// What the pairs say of the first engine. A figure is `None` where it is unbounded or unknown.
#[derive(Clone, Copy, Debug)]
pub struct PairingVerdict {
    pub elo: Option<f64>,
    /// The 95% error, as it was measured. It is left out where it would contradict the conclusion.
    pub error: Option<f64>,
    /// The likelihood of superiority: the chance that the first engine is the stronger, from 0 to 1.
    pub los: Option<f64>,
    pub conclusion: Conclusion,
}

impl PairingVerdict {
    pub fn new(evidence: &Evidence, sprt: Option<SprtState>) -> Self {
        let pairs = evidence.pairs();
        let usual = estimate(pairs);
        let (mut error, mut los) = (usual.error, usual.los);
        let is_small = untied(pairs) < MANY_PAIRS;
        if usual.elo.is_some() && (is_small || error.is_none()) {
            let [low, high] = likely_range(pairs);
            error = Some((high - low) / 2.0);
        }
        if is_small {
            let [beyond, equal] = luck(pairs);
            let chance = beyond + equal / 2.0;
            los = los.map(|_| if lead(pairs) > 0 { 1.0 - chance } else { chance });
        }

        // As a reader compares them, to a tenth.
        let tenths = |elo: f64| (10.0 * elo.abs()).round();
        let interval = usual.elo.zip(error);
        let leaves_out_zero = interval.is_none_or(|(elo, error)| tenths(elo) > tenths(error));
        let conclusion = if let Some(state) = sprt {
            Conclusion::Sprt(state)
        } else if leaves_out_zero && 2.0 * luck(pairs).iter().sum::<f64>() <= FALSE_ALARMS {
            Conclusion::Stronger(usize::from(lead(pairs) < 0))
        } else if untied(pairs) < FEWEST_PAIRS {
            Conclusion::TooFew
        } else {
            Conclusion::Unclear
        };
        let is_contradicted = match conclusion {
            // One that names no engine does not deny that either is stronger.
            Conclusion::Sprt(_) => conclusion.stronger().is_some() && !leaves_out_zero,
            Conclusion::Stronger(_) => false,
            Conclusion::TooFew | Conclusion::Unclear => {
                interval.is_some_and(|(elo, error)| elo.abs() > error)
            }
        };
        Self { elo: usual.elo, error: error.filter(|_| !is_contradicted), los, conclusion }
    }

    pub fn sprt(&self) -> Option<SprtState> {
        if let Conclusion::Sprt(state) = self.conclusion { Some(state) } else { None }
    }
}

fn untied(pairs: &Pentanomial) -> u64 {
    pairs.iter().sum::<u64>() - pairs[2]
}

/// The first engine's half points above an even score.
fn lead(&[lost, behind, _, ahead, won]: &Pentanomial) -> i64 {
    2 * (won as i64 - lost as i64) + ahead as i64 - behind as i64
}

/// The chances that luck gives a certain one of two equal engines a larger lead than this, and an
/// equal one.
fn luck(pairs: &Pentanomial) -> [f64; 2] {
    let (narrow, wide) = ((pairs[1] + pairs[3]) as i64, (pairs[0] + pairs[4]) as i64);
    let narrow_chances = heads(narrow);
    let mut at_least = narrow_chances.clone();
    for count in (1..at_least.len()).rev() {
        at_least[count - 1] += at_least[count];
    }
    let reaching = |goal: i64| -> f64 {
        let after = |(wide_wins, chance): (i64, f64)| {
            let needed = (goal - 2 * (2 * wide_wins - wide) + narrow + 1).div_euclid(2);
            chance * at_least.get(needed.max(0) as usize).unwrap_or(&0.0)
        };
        (0..).zip(heads(wide)).map(after).sum()
    };
    let beyond = reaching(lead(pairs).abs() + 1);
    [beyond, reaching(lead(pairs).abs()) - beyond]
}

/// The chance of each number of heads in so many tosses.
fn heads(tosses: i64) -> Vec<f64> {
    let log_factorial = |count: i64| libm::lgamma(count as f64 + 1.0);
    let all = log_factorial(tosses) - tosses as f64 * 2f64.ln();
    (0..=tosses)
        .map(|heads| (all - log_factorial(heads) - log_factorial(tosses - heads)).exp())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chances, in percent, that a pair of equal engines scores 0 and ½. Their mirrors are the same.
    const KINDS_OF_MATCH: [[u8; 2]; 4] = [[20, 8], [2, 25], [50, 0], [4, 1]];

    fn play_pair(pairs: &mut Pentanomial, [wide, narrow]: [u8; 2], random: &mut fastrand::Rng) {
        let size = [2 * wide, 2 * (wide + narrow)].map(u32::from);
        let roll = random.u32(..100);
        let size = size.iter().filter(|&&limit| roll < limit).count();
        pairs[if random.bool() { 2 + size } else { 2 - size }] += 1;
    }

    #[test]
    fn equal_engines_seldom_get_a_verdict_and_it_agrees_with_the_interval() {
        const MATCHES: usize = 4000;
        let mut random = fastrand::Rng::with_seed(1);
        let mut judged = std::collections::HashMap::new();
        for (kind, games) in
            KINDS_OF_MATCH.into_iter().flat_map(|kind| [2, 10, 40, 400].map(|games| (kind, games)))
        {
            let verdicts = (0..MATCHES).filter(|_| {
                let mut pairs = [0; 5];
                (0..games / 2).for_each(|_| play_pair(&mut pairs, kind, &mut random));
                let PairingVerdict { elo, error, conclusion, .. } = *judged
                    .entry(pairs)
                    .or_insert_with(|| PairingVerdict::new(&Evidence::of(pairs), None));
                let is_named = matches!(conclusion, Conclusion::Stronger(_));
                if let Some(elo) = elo.filter(|_| is_named || error.is_some()) {
                    assert!(
                        error > Some(1.0) && is_named == (Some(elo.abs()) > error),
                        "{pairs:?}"
                    );
                }
                is_named
            });
            let share = verdicts.count() as f64 / MATCHES as f64;
            println!("{kind:?}, {games} games: {share}");
            assert!(
                share <= 0.05 && (games < 400 || share > 0.01),
                "{kind:?}, {games} games: {share}"
            );
        }
    }

    #[test]
    fn the_chance_of_luck_is_that_of_counting_every_toss() {
        let pairs = [1, 2, 9, 3, 4];
        let sizes = [1, 1, 1, 1, 1, 2, 2, 2, 2, 2];
        let lead_of = |tosses: u32| {
            (0..10).map(|pair| sizes[pair] * (2 * i64::from(tosses >> pair & 1) - 1)).sum::<i64>()
        };
        let share = |order| {
            (0..1024).filter(|&tosses| lead_of(tosses).cmp(&lead(&pairs)) == order).count() as f64
                / 1024.0
        };
        let counted = [std::cmp::Ordering::Greater, std::cmp::Ordering::Equal].map(share);
        assert!(
            luck(&pairs).iter().zip(counted).all(|(ours, counted)| (ours - counted).abs() < 1e-9)
        );
    }

    #[test]
    fn six_won_pairs_are_the_fewest_that_tell() {
        let conclusion = |pairs| PairingVerdict::new(&Evidence::of(pairs), None).conclusion;
        assert!(matches!(conclusion([0, 0, 0, 0, 5]), Conclusion::TooFew));
        assert_eq!(conclusion([6, 0, 0, 0, 0]).stronger(), Some(1));
    }
}
