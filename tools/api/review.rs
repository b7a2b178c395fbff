//! The answer about a game that was played. Scripts rely on every key.

use chessquito_core::{Color, Grade, Move, Reason, Record, Termination, Value, Variant, Why};
use serde::Serialize;

use crate::{Sides, ValuedMove};

/// One move of a game, and the best one in its place.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Verdict {
    /// Counted from 1.
    pub ply: usize,
    /// Who played it.
    pub color: Color,
    /// The move played.
    #[serde(flatten)]
    pub played: ValuedMove,
    /// How it compares with the best one.
    pub grade: Grade,
    /// The same move, if none is better.
    pub best: Move,
    /// What that one is worth.
    pub best_value: Value,
    /// The reason, for a mistake or a blunder.
    pub why: Option<Why>,
}

impl Verdict {
    pub(super) fn new(ply: usize, verdict: &chessquito_core::Verdict) -> Self {
        Self {
            ply,
            color: verdict.position.turn(),
            played: ValuedMove::new(&verdict.position, verdict.played),
            grade: verdict.grade(),
            best: verdict.best.mv,
            best_value: verdict.best.value,
            why: verdict.why.clone(),
        }
    }
}

/// A game, with the grade of every move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Review {
    /// White's name.
    pub white: Option<String>,
    /// Black's name.
    pub black: Option<String>,
    /// The variant.
    pub variant: Variant,
    /// The position before the first move.
    pub fen: String,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// The rule that ended the game, if one did.
    pub reason: Option<Reason>,
    /// What ended it, if it has a result that no rule gave.
    pub termination: Option<Termination>,
    /// The first moves, where the players did not choose them. They are not graded.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Move>>", optional))]
    pub opening: Vec<Move>,
    /// The other moves, in order.
    pub moves: Vec<Verdict>,
    /// The last `ply` that changed the outcome.
    pub turning_point: Option<usize>,
    /// The share of each player's moves that kept the exact value, if they made any.
    pub accuracy: Sides<Option<f64>>,
}

impl Review {
    /// The answer for a record, and the review of its game, or of its game after the opening.
    pub fn new(record: &Record, review: &chessquito_core::Review) -> Self {
        let skipped = record.game.moves().len().saturating_sub(review.verdicts.len());
        let moves =
            (skipped + 1..).zip(&review.verdicts).map(|(ply, verdict)| Verdict::new(ply, verdict));
        let start = record.game.start();
        let Sides { white, black } = Sides::names(record);
        Self {
            white,
            black,
            variant: start.rules().variant(),
            fen: start.fen(),
            result: record.result().into(),
            reason: record.game.position().ending().map(|ending| ending.reason),
            termination: record.termination(),
            opening: record.game.moves()[..skipped].to_vec(),
            moves: moves.collect(),
            turning_point: review.turning_point().map(|index| skipped + index + 1),
            accuracy: Sides::each(|color| review.tally(color).accuracy()),
        }
    }
}
