//! How much each of White's turns in the placement matters.

use chessquito_core::{Color, Move, Position};

use crate::truth::{Defence, Truth, after};

/// A defence that drops at random counts for this much, beside the strong one.
const WEIGHT_OF_RANDOM: f64 = 0.1;
/// A sample has so many of Black's second drops, and so many third drops after each.
const SAMPLE: [usize; 2] = [12, 4];

#[derive(Clone, Copy)]
pub struct Reach {
    /// The share of games against the strong defence that come here.
    pub strong: f64,
    random: f64,
    /// Whether a perfect defence may come here.
    is_best_play: bool,
    is_to_be_proved: bool,
    is_sample: bool,
}

pub struct Turn {
    /// Black's drop that leads here.
    pub reply: Move,
    pub position: Position,
    pub reach: Reach,
}

impl Reach {
    pub fn start(is_to_be_proved: bool) -> Self {
        Self { strong: 1.0, random: 1.0, is_best_play: true, is_to_be_proved, is_sample: false }
    }

    /// Whether no hole at all may be left here.
    pub fn must_hold(self) -> bool {
        self.is_best_play || self.is_to_be_proved
    }

    pub fn weight(self) -> f64 {
        self.strong + WEIGHT_OF_RANDOM * self.random
    }

    pub fn matters(self) -> bool {
        self.must_hold() || self.weight() > 0.0
    }

    /// Without the games that only a random defence leads to, unless there is to be a proof.
    pub fn narrowed(self) -> Self {
        Self { random: 0.0, ..self }
    }

    /// For a quick estimate of the share of games that are given away. A proof is about any defence.
    pub fn sampled(self) -> Self {
        let (strong, random) =
            if self.is_to_be_proved { (0.0, self.random) } else { (self.strong, 0.0) };
        Self { strong, random, is_best_play: false, is_to_be_proved: false, is_sample: true }
    }

    /// For this share of the games that come here.
    pub fn times(self, share: f64) -> Self {
        Self { strong: self.strong * share, random: self.random * share, ..self }
    }

    /// For a position that is reached in either way.
    pub fn plus(self, other: Self) -> Self {
        Self {
            strong: self.strong + other.strong,
            random: self.random + other.random,
            is_best_play: self.is_best_play || other.is_best_play,
            ..self
        }
    }
}

/// White's turns after a drop, as far as they matter.
pub fn next_turns(truth: &mut Truth, position: &Position, drop: Move, reach: Reach) -> Vec<Turn> {
    let position = after(position, drop);
    let defences = if reach.strong > 0.0 || reach.is_best_play {
        truth.defences(&position)
    } else {
        // No good defence comes here, so the values would change nothing.
        let unranked = |drop| Defence { drop, chance: 0.0, is_best: false };
        position.legal_moves().into_iter().map(unranked).collect()
    };
    let turns = defences.iter().map(|defence| Turn {
        reply: defence.drop,
        position: after(&position, defence.drop),
        reach: Reach {
            strong: reach.strong * defence.chance,
            random: reach.random / defences.len() as f64,
            is_best_play: reach.is_best_play && defence.is_best,
            ..reach
        },
    });
    let turns = turns.filter(|turn| turn.reach.matters());
    if !reach.is_sample {
        return turns.collect();
    }
    let size = if position.hand(Color::Black).len() > 2 { SAMPLE[0] } else { SAMPLE[1] };
    sample_of(turns, size, reach, position.mirror_key())
}

/// So many turns, at equal steps along their weights. They share the reach of them all.
fn sample_of(turns: impl Iterator<Item = Turn>, size: usize, all: Reach, seed: u64) -> Vec<Turn> {
    let step = all.weight() / size as f64;
    let mut to_next = step * fastrand::Rng::with_seed(seed).f64();
    let mut sample = Vec::new();
    for turn in turns {
        to_next -= turn.reach.weight();
        let hits = (-to_next / step).ceil();
        if hits > 0.0 {
            to_next += hits * step;
            sample.push(Turn { reach: all.times(hits / size as f64), ..turn });
        }
    }
    sample
}
