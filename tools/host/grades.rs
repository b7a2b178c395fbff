//! A tally as JSON, for a review's summary and for a match.

use chessquito_core::{Grade, Tally};
use serde::Serialize;

/// The moves of each grade, and their accuracy.
#[derive(Serialize)]
pub struct Grades {
    moves: u64,
    accuracy: Option<f64>,
    best: u64,
    slower: u64,
    mistakes: u64,
    blunders: u64,
}

impl From<Tally> for Grades {
    fn from(tally: Tally) -> Self {
        let [best, slower, mistakes, blunders] = Grade::ALL.map(|grade| tally.count(grade));
        Self { moves: tally.moves(), accuracy: tally.accuracy(), best, slower, mistakes, blunders }
    }
}
