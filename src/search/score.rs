//! The scores and the lines of the limited search.

use super::transposition::MAX_WEIGHT;
use crate::rules::{Action, Board, Outcome, Rules, Value};

/// The table keeps a depth as an entry's weight.
pub(crate) const MAX_DEPTH: u32 = MAX_WEIGHT;

/// Scores are estimates up to [`MAX_ESTIMATE`]. Beyond it, they are ±([`WON`] − plies from the root).
pub(super) const WON: i32 = 8000;
pub(super) const MAX_ESTIMATE: i32 = 4000;
pub(super) const INFINITE: i32 = WON + 1;

/// What a search says a move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The value under perfect play.
    Exact(Value),
    /// A guess, in hundredths of a point of material. It is never 0.
    Estimate(i32),
}

impl Score {
    /// The moves to the end of a won game, or negated, of a lost one. 1 is a move that wins at once.
    pub fn mate_in(self) -> Option<i32> {
        match self {
            Self::Exact(Value::Win(plies)) => Some(i32::from(plies) / 2 + 1),
            Self::Exact(Value::Loss(plies)) => Some(-(i32::from(plies) + 1) / 2),
            _ => None,
        }
    }

    /// This score, without the claim to be exact.
    pub(crate) fn as_estimate(self) -> Self {
        match self {
            Self::Exact(Value::Draw) => Self::Estimate(1),
            Self::Exact(value) => Self::Estimate(value.rank().signum() * MAX_ESTIMATE),
            estimate => estimate,
        }
    }
}

/// A move, its score, and the play that is expected to follow it.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub score: Score,
    pub actions: Vec<Action>,
}

/// A line that fits on the stack.
#[derive(Clone, Copy)]
pub(super) struct Path {
    /// The last action first, so that a parent adds its own at the end.
    pub reversed: [Action; MAX_DEPTH as usize],
    pub len: u8,
}

impl Path {
    pub const EMPTY: Self = Self { reversed: [Action(0); MAX_DEPTH as usize], len: 0 };

    pub fn preceded_by(mut self, action: Action) -> Self {
        self.reversed[usize::from(self.len)] = action;
        self.len += 1;
        self
    }
}

/// A score with any distance in it made `plies` longer.
#[inline(always)]
pub(super) fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_ESTIMATE { score - score.signum() * plies } else { score }
}

/// The score of a finished game.
#[inline(always)]
pub(super) fn final_score(board: Board, rules: Rules, ply: usize) -> i32 {
    (board.final_outcome(rules) as i32 - Outcome::Draw as i32) * (WON - ply as i32)
}
