//! Searches for White's plan. Every pair of first drops that can always keep the win is tried on a
//! small sample of games, the better ones on larger samples, and the best few on every game.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use chessquito_core::plan::{Exception, Opening, Rule};
use chessquito_core::{Move, Position, WholeTable};
use rayon::prelude::*;

use crate::sample::{Decision, Measured, Sample};
use crate::truth::{Truth, after, mean, next_turns};

const MAX_EXCEPTIONS: usize = 6;
/// An exception is worth learning only if it saves this share of the games that follow its reply.
const LEAST_GAIN: f64 = 0.005;
/// For each round: the third drops in a sample, and how many pairs go on to the next round.
const ROUNDS: [(usize, usize); 3] = [(100, 24), (400, 8), (2000, 3)];
/// In a sample, Black has this many replies to each third drop.
const REPLIES: usize = 4;

pub struct Found {
    pub opening: Opening,
    /// Their shares are with the exceptions.
    pub rules: Measured,
}

/// White's first two drops, and the rules that suit them best so far.
struct Pair {
    first: Move,
    second: Move,
    rules: Vec<Rule>,
    share: f64,
}

pub fn search(table: &Arc<WholeTable>) -> Found {
    let start = Position::new(table.rules());
    let mut pairs = sound_pairs(&mut Truth::new(table), &start);
    for (size, kept) in ROUNDS {
        pairs.par_iter_mut().for_each(|pair| {
            (pair.rules, pair.share) =
                sample(&mut Truth::new(table), &start, pair, size).best_rules();
        });
        pairs.sort_by(|one, other| other.share.total_cmp(&one.share));
        pairs.truncate(kept);
    }
    let plans: Vec<Found> =
        pairs.into_par_iter().map(|pair| complete(&mut Truth::new(table), &start, pair)).collect();
    let share = |plan: &Found| plan.rules.shares[plan.rules.rules.len()];
    plans.into_iter().max_by(|one, other| share(one).total_cmp(&share(other))).expect("White wins")
}

/// The pairs that need no more exceptions than a plan may have, one of each set of mirror images.
fn sound_pairs(truth: &mut Truth, start: &Position) -> Vec<Pair> {
    let (mut pairs, mut seen) = (Vec::new(), HashSet::new());
    for first in start.legal_moves() {
        if !truth.wins(start, first) || !seen.insert(after(start, first).mirror_key()) {
            continue;
        }
        let turns = next_turns(start, first);
        for second in second_drops(&turns) {
            let lost =
                turns.iter().filter(|turn| turn.play(second).is_ok() && !truth.wins(turn, second));
            if lost.map(Position::mirror_key).collect::<HashSet<_>>().len() <= MAX_EXCEPTIONS {
                pairs.push(Pair { first, second, rules: Vec::new(), share: 0.0 });
            }
        }
    }
    pairs
}

/// Each drop that is legal after some reply.
fn second_drops(turns: &[Position]) -> Vec<Move> {
    let mut seen = HashSet::new();
    turns.iter().flat_map(Position::legal_moves).filter(|&drop| seen.insert(drop)).collect()
}

/// Some of White's third drops after a pair, each with some of the fourth.
fn sample(truth: &mut Truth, start: &Position, pair: &Pair, size: usize) -> Sample {
    let candidates = Rule::for_drops(start.rules().variant());
    let mut random = fastrand::Rng::with_seed(1);
    let mut some_of = |mut turns: Vec<Position>, count: usize| {
        // By a `u32`, so that the seed gives the same sample on any machine.
        let count = count.min(turns.len());
        Vec::from_iter(
            (0..count).map(|_| turns.swap_remove(random.u32(..turns.len() as u32) as usize)),
        )
    };
    let mut seconds = next_turns(start, pair.first);
    seconds.retain(|turn| truth.wins(turn, pair.second));
    let thirds = seconds.iter().flat_map(|turn| next_turns(turn, pair.second)).collect();

    let mut decisions = Vec::new();
    for third in some_of(thirds, size) {
        decisions.push(Decision::new(&third, &candidates, |drop| {
            truth.wins(&third, drop).then_some(())?;
            let fourths = some_of(next_turns(&third, drop), REPLIES).into_iter().map(|fourth| {
                Decision::new(&fourth, &candidates, |last| truth.wins(&fourth, last).then(Vec::new))
            });
            Some(fourths.collect())
        }));
    }
    Sample { candidates, decisions }
}

/// Gives a pair its fallback and its exceptions, and measures it on every game.
fn complete(truth: &mut Truth, start: &Position, pair: Pair) -> Found {
    let Pair { first, second, rules, .. } = pair;
    let placed = after(start, first);
    let turns = next_turns(start, first);
    let blocked: Vec<Position> =
        turns.iter().copied().filter(|turn| turn.play(second).is_err()).collect();
    let (fallback, _) = best_drop(second_drops(&blocked), |drop| {
        mean(blocked.iter().map(|turn| truth.share(turn, drop, &rules)))
    });
    let mut opening = Opening { first, second, fallback, exceptions: Vec::new() };

    // Replies that mirror each other are one exception, which has its share and its gain.
    let mut gains: BTreeMap<u64, (Exception, f64, f64)> = BTreeMap::new();
    for (reply, turn) in placed.legal_moves().into_iter().zip(&turns) {
        let usual = opening.drop_for(turn).map_or(0.0, |drop| truth.share(turn, drop, &rules));
        let (_, best, gain) = gains.entry(turn.mirror_key()).or_insert_with(|| {
            let (answer, best) =
                best_drop(turn.legal_moves(), |drop| truth.share(turn, drop, &rules));
            (Exception { reply, answer }, best, 0.0)
        });
        *gain += *best - usual;
    }
    let gains = gains.into_values().map(|(exception, _, gain)| (exception, gain));
    let mut gains: Vec<(Exception, f64)> = gains.filter(|&(_, gain)| gain >= LEAST_GAIN).collect();
    gains.sort_by(|(_, one), (_, other)| other.total_cmp(one));
    opening.exceptions =
        gains.into_iter().take(MAX_EXCEPTIONS).map(|(exception, _)| exception).collect();

    let mut share =
        |rules: &[Rule]| {
            mean(turns.iter().map(|turn| {
                opening.drop_for(turn).map_or(0.0, |drop| truth.share(turn, drop, rules))
            }))
        };
    let shares = (0..=rules.len()).map(|count| share(&rules[..count])).collect();
    Found { opening, rules: Measured { rules, shares } }
}

/// The first of the drops with the highest share.
fn best_drop(drops: Vec<Move>, mut share: impl FnMut(Move) -> f64) -> (Move, f64) {
    let shares = drops.into_iter().map(|drop| (drop, share(drop)));
    shares.min_by(|(_, one), (_, other)| other.total_cmp(one)).expect("there is a drop")
}
