//! Ratings for any number of engines: those under which all the pairs together are likeliest.
//!
//! A draw is half a win and half a loss. Inside this file a strength is in natural units, so that
//! the stronger by `d` expects the score `1 / (1 + exp(−d))`.

use std::f64::consts::LN_10;

use super::evidence::{Evidence, Pentanomial};
use super::likelihood::Z_95;

const ELO_PER_UNIT: f64 = 400.0 / LN_10;
/// A pull towards 0 that is too weak to move a rating, and gives the equations one solution.
const ANCHORING: f64 = 1e-6;
/// The spread of a pairing's pairs is mixed with that of so many pairs of independent games, since
/// a few pairs may show no spread at all.
const ASSUMED_PAIRS: f64 = 2.0;

type Matrix = Vec<Vec<f64>>;

/// The games of two engines, for the first.
#[derive(Clone, Copy)]
struct Meeting {
    engines: [usize; 2],
    games: f64,
    points: f64,
    pairs: Pentanomial,
}

#[derive(Clone, Copy, Debug)]
pub struct Rating {
    pub elo: f64,
    /// At 95%, of the distance from the anchor, or else from the mean.
    pub error: f64,
}

/// A rating for each of `count` engines that has played a pair. `anchor` fixes one; otherwise their
/// mean is 0.
pub fn rate(
    count: usize,
    pairings: &[([usize; 2], Evidence)],
    anchor: Option<(usize, f64)>,
) -> Vec<Option<Rating>> {
    let mut meetings: Vec<Meeting> = pairings
        .iter()
        .filter(|(_, evidence)| evidence.count() > 0)
        .map(|(engines, evidence)| Meeting::new(*engines, evidence))
        .collect();
    let has_played: Vec<bool> =
        (0..count).map(|engine| meetings.iter().any(|met| met.engines.contains(&engine))).collect();
    soften_clean_sweeps(count, &mut meetings);
    let (strengths, inverse) = fit(count, &meetings);

    let anchor = anchor.filter(|&(engine, _)| has_played[engine]);
    let is_reference =
        |engine: usize| anchor.map_or(has_played[engine], |(anchor, _)| engine == anchor);
    let references: Vec<usize> = (0..count).filter(|&engine| is_reference(engine)).collect();
    let relative = |values: &[f64]| -> Vec<f64> {
        let origin =
            references.iter().map(|&engine| values[engine]).sum::<f64>() / references.len() as f64;
        values.iter().map(|value| value - origin).collect()
    };
    // One more point in a pairing moves each rating by this much, so each pairing's spread adds up so.
    let mut variances = vec![0.0; count];
    for meeting in &meetings {
        let [first, second] = meeting.engines;
        let effects: Vec<f64> = inverse.iter().map(|row| row[first] - row[second]).collect();
        let spread = meeting.variance(meeting.expected(&strengths));
        for (sum, effect) in variances.iter_mut().zip(relative(&effects)) {
            *sum += spread * effect * effect;
        }
    }
    let base = anchor.map_or(0.0, |(_, elo)| elo);
    let ratings = relative(&strengths).into_iter().zip(variances).map(|(strength, variance)| {
        Rating { elo: base + ELO_PER_UNIT * strength, error: Z_95 * ELO_PER_UNIT * variance.sqrt() }
    });
    ratings.zip(&has_played).map(|(rating, has_played)| has_played.then_some(rating)).collect()
}

impl Meeting {
    fn new(engines: [usize; 2], evidence: &Evidence) -> Self {
        let pairs = *evidence.pairs();
        let half_points: u64 = (0..).zip(pairs).map(|(each, count)| each * count).sum();
        Self {
            engines,
            games: 2.0 * evidence.count() as f64,
            points: half_points as f64 / 2.0,
            pairs,
        }
    }

    /// The first engine's expected score in a game.
    fn expected(&self, strengths: &[f64]) -> f64 {
        1.0 / (1.0 + (strengths[self.engines[1]] - strengths[self.engines[0]]).exp())
    }

    /// The variance of the points, taken pair by pair, since the two games of a pair go together.
    fn variance(&self, expected: f64) -> f64 {
        let pairs = self.pairs.iter().sum::<u64>() as f64;
        let squares = (0..).zip(self.pairs).map(|(half_points, count)| {
            count as f64 * (f64::from(half_points) / 2.0 - 2.0 * expected).powi(2)
        });
        let of_independent_games = 2.0 * expected * (1.0 - expected);
        let of_pair =
            (squares.sum::<f64>() + ASSUMED_PAIRS * of_independent_games) / (pairs + ASSUMED_PAIRS);
        of_pair * self.games / 2.0
    }
}

/// A group of engines that took every point from the others would be infinitely far ahead. So, as
/// in Ordo, it is rated as if one of those games had been drawn.
fn soften_clean_sweeps(count: usize, meetings: &mut [Meeting]) {
    // Whether one engine scored against another, or against one that did, and so on.
    let mut reaches = vec![vec![false; count]; count];
    for &Meeting { engines: [first, second], games, points, .. } in &*meetings {
        (reaches[first][second], reaches[second][first]) = (points > 0.0, points < games);
    }
    for between in 0..count {
        let onward = reaches[between].clone();
        for row in reaches.iter_mut().filter(|row| row[between]) {
            row.iter_mut().zip(&onward).for_each(|(reached, further)| *reached |= further);
        }
    }
    let is_sweep =
        |&[first, second]: &[usize; 2]| !(reaches[first][second] && reaches[second][first]);
    let mut sweeps = vec![0.0; count];
    for engine in meetings.iter().map(|meeting| meeting.engines).filter(is_sweep).flatten() {
        sweeps[engine] += 1.0;
    }
    for meeting in meetings.iter_mut().filter(|meeting| is_sweep(&meeting.engines)) {
        let share = 0.5 / f64::max(sweeps[meeting.engines[0]], sweeps[meeting.engines[1]]);
        meeting.points += if meeting.points > 0.0 { -share } else { share };
    }
}

/// The likeliest strengths, by Newton's method, and the inverse of the curvature there.
fn fit(count: usize, meetings: &[Meeting]) -> (Vec<f64>, Matrix) {
    let (mut strengths, mut inverse) = (vec![0.0; count], Matrix::new());
    for _ in 0..200 {
        let mut slope: Vec<f64> = strengths.iter().map(|strength| -ANCHORING * strength).collect();
        let mut curvature = vec![vec![0.0; count]; count];
        (0..count).for_each(|engine| curvature[engine][engine] = ANCHORING);
        for meeting in meetings {
            let ([first, second], expected) = (meeting.engines, meeting.expected(&strengths));
            let (surplus, weight) = (
                meeting.points - meeting.games * expected,
                meeting.games * expected * (1.0 - expected),
            );
            for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                slope[own] += sign * surplus;
                curvature[own][own] += weight;
                curvature[own][other] -= weight;
            }
        }
        inverse = invert(curvature);
        let step: Vec<f64> =
            inverse.iter().map(|row| row.iter().zip(&slope).map(|(a, b)| a * b).sum()).collect();
        let longest = step.iter().fold(0.0, |longest, part| f64::max(longest, part.abs()));
        // A long step could overshoot.
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part / longest.max(1.0);
        }
        if longest < 1e-6 {
            break;
        }
    }
    (strengths, inverse)
}

/// Gauss–Jordan in place. The matrix is positive definite, so no rows need swapping.
fn invert(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let scale = std::mem::replace(&mut matrix[pivot][pivot], 1.0);
        matrix[pivot].iter_mut().for_each(|entry| *entry /= scale);
        let pivot_row = matrix[pivot].clone();
        for (_, row) in matrix.iter_mut().enumerate().filter(|&(index, _)| index != pivot) {
            let factor = std::mem::replace(&mut row[pivot], 0.0);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, part)| *entry -= factor * part);
        }
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn meeting(engines: [usize; 2], pairs: Pentanomial) -> ([usize; 2], Evidence) {
        (engines, Evidence::of(pairs))
    }

    /// Both games of a pair share their luck, in so many pairs of 100: the opening favours White
    /// (which ties pairs), or it favours one engine (which spreads them).
    fn play(
        lead: f64,
        [favours_white, favours_engine]: [u8; 2],
        random: &mut fastrand::Rng,
    ) -> usize {
        let (luck, kind) = (random.f64(), random.u8(..100));
        let return_luck = match kind {
            _ if kind < favours_white => 1.0 - luck,
            _ if kind < favours_white + favours_engine => luck,
            _ => random.f64(),
        };
        let expected = 1.0 / (1.0 + (-lead / ELO_PER_UNIT).exp());
        let draws = 0.3 * expected.min(1.0 - expected);
        [luck, return_luck]
            .iter()
            .map(|&luck| {
                usize::from(luck < expected - draws) + usize::from(luck < expected + draws)
            })
            .sum()
    }

    #[test]
    fn the_errors_cover_the_truth_about_95_times_in_100() {
        const TOURNAMENTS: usize = 1000;
        let mut random = fastrand::Rng::with_seed(1);
        let fields: [&[f64]; 3] =
            [&[-30.0, 30.0], &[0.0; 4], &[-400.0, -200.0, -50.0, 0.0, 250.0, 400.0]];
        for (truth, rounds) in
            fields.into_iter().flat_map(|truth| [1, 5, 20, 200].map(|rounds| (truth, rounds)))
        {
            for luck in [[0, 0], [70, 0], [0, 50]] {
                let mut covered = 0;
                for _ in 0..TOURNAMENTS {
                    let mut meetings = Vec::new();
                    for (first, second) in (0..truth.len())
                        .flat_map(|second| (0..second).map(move |first| (first, second)))
                    {
                        let mut pairs = [0; 5];
                        (0..rounds).for_each(|_| {
                            pairs[play(truth[first] - truth[second], luck, &mut random)] += 1
                        });
                        meetings.push(meeting([first, second], pairs));
                    }
                    let ratings = rate(truth.len(), &meetings, None).into_iter().flatten();
                    covered += ratings
                        .zip(truth)
                        .filter(|(rating, truth)| (rating.elo - *truth).abs() <= rating.error)
                        .count();
                }
                let share = covered as f64 / (TOURNAMENTS * truth.len()) as f64;
                println!("{} engines, {rounds} rounds, {luck:?}: {share:.3}", truth.len());
                // With few pairs, the errors lean to the safe side.
                let most = 0.97 + 0.4 / f64::from(rounds);
                assert!((0.92..=most).contains(&share), "{share}");
            }
        }
    }

    #[test]
    fn two_engines_are_as_far_apart_as_their_score_says() {
        let ratings = rate(3, &[meeting([0, 2], [34, 54, 63, 64, 75])], Some((2, 1000.0)));
        let [Some(first), None, Some(anchor)] = ratings[..] else { panic!("{ratings:?}") };
        assert!(
            (first.elo - 1055.58).abs() < 0.01 && (first.error - 27.6).abs() < 0.2,
            "{first:?}"
        );
        assert_eq!((anchor.elo, anchor.error), (1000.0, 0.0));
    }

    #[test]
    fn a_clean_sweep_is_rated_as_if_one_game_had_been_drawn() {
        let swept = rate(2, &[meeting([0, 1], [0, 0, 0, 0, 5])], Some((1, 0.0)))[0].unwrap();
        assert!((swept.elo - 400.0 * 19f64.log10()).abs() < 0.01, "{swept:?}");

        let pairings = (0..12).flat_map(|second| (0..second).map(move |first| [first, second]));
        let ladder: Vec<_> =
            pairings.map(|engines| meeting(engines, [0, 0, 0, 0, 50_000])).collect();
        let ratings: Vec<Rating> = rate(12, &ladder, None).into_iter().flatten().collect();
        assert!(ratings.is_sorted_by(|above, below| above.elo > below.elo), "{ratings:?}");
        assert!(ratings.iter().all(|rating| rating.elo.is_finite() && rating.error.is_finite()));
    }
}
