//! Counts lines of play, which tests a move generator.

use super::{Board, Position, Rules};
use crate::stop::StopHandle;

/// Deep enough to be efficient, and shallow enough to take milliseconds.
const UNINTERRUPTED_DEPTH: u32 = 4;

impl Position {
    /// The number of legal lines of `depth` plies, which tests a move generator.
    pub fn perft(&self, depth: u32) -> u64 {
        count(self.board, self.rules, depth)
    }

    /// As [`perft`](Self::perft), or `None` if it is stopped first.
    pub fn perft_until(&self, depth: u32, stop: &StopHandle) -> Option<u64> {
        count_until(self.board, self.rules, depth, stop)
    }
}

/// A finished game has no moves.
fn count(board: Board, rules: Rules, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => board.actions(rules).len() as u64,
        2 => board.children(rules).map(|child| child.actions(rules).len() as u64).sum(),
        _ => board.children(rules).map(|child| count(child, rules, depth - 1)).sum(),
    }
}

fn count_until(board: Board, rules: Rules, depth: u32, stop: &StopHandle) -> Option<u64> {
    if depth <= UNINTERRUPTED_DEPTH {
        Some(count(board, rules, depth))
    } else if stop.is_stopped() {
        None
    } else {
        board.children(rules).map(|child| count_until(child, rules, depth - 1, stop)).sum()
    }
}
