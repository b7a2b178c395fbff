//! Answers about one position. Scripts rely on every key.

use chessquito_core::{Move, Position, Reason, Value, Variant};
use serde::Serialize;

/// Whether a game goes on.
#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "status", rename_all = "lowercase")]
pub enum Status {
    /// It does.
    Ongoing,
    /// It is over.
    Finished {
        /// `1-0`, `0-1` or `1/2-1/2`.
        result: &'static str,
        /// The rule that ended it.
        reason: Reason,
    },
}

/// A legal move, and what it is worth to the player who makes it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct ValuedMove {
    /// In coordinates.
    #[serde(rename = "move")]
    pub mv: Move,
    /// In SAN.
    pub san: String,
    /// The distance counts the move itself.
    #[serde(flatten)]
    pub value: Value,
}

impl ValuedMove {
    pub(super) fn new(position: &Position, valued: chessquito_core::MoveValue) -> Self {
        Self { mv: valued.mv, san: position.san_of_legal(valued.mv), value: valued.value }
    }
}

/// A position and its exact value.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Analysis {
    /// The variant.
    pub variant: Variant,
    /// The position.
    pub fen: String,
    /// Whether the game goes on.
    #[serde(flatten)]
    pub status: Status,
    /// Whether the player to move is in check.
    pub check: bool,
    /// For the player to move.
    #[serde(flatten)]
    pub value: Value,
    /// A finished game has none.
    pub bestmove: Option<Move>,
    /// Perfect play to the end. A brief answer leaves it out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub pv: Option<Vec<Move>>,
    /// Every legal move, best first. A brief answer leaves them out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub moves: Option<Vec<ValuedMove>>,
}

impl Analysis {
    /// The value and the best move alone.
    pub fn brief(position: &Position, value: Value, bestmove: Option<Move>) -> Self {
        let status = position.ending().map_or(Status::Ongoing, |ending| Status::Finished {
            result: ending.result(),
            reason: ending.reason,
        });
        let (variant, fen, check) =
            (position.rules().variant(), position.fen(), position.in_check());
        Self { variant, fen, status, check, value, bestmove, pv: None, moves: None }
    }

    /// With the best line, and the value of every move.
    pub fn new(position: &Position, analysis: &chessquito_core::Analysis) -> Self {
        let moves = analysis.moves.iter().map(|&valued| ValuedMove::new(position, valued));
        Self {
            pv: Some(analysis.pv.clone()),
            moves: Some(moves.collect()),
            ..Self::brief(position, analysis.value, analysis.pv.first().copied())
        }
    }
}

/// A position with exactly one winning move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Puzzle {
    /// The position, with the winning move as its `bestmove`.
    #[serde(flatten)]
    pub position: Analysis,
    /// The winning move in SAN.
    pub san: String,
    /// The winning move, then perfect play to the end.
    #[cfg_attr(test, ts(skip))] // `position` declares it.
    pub pv: Vec<Move>,
    /// The start of that line, as far as it takes to make the win plain.
    pub solution: Vec<Move>,
    /// What the solution turns on.
    pub themes: Vec<chessquito_core::Theme>,
    /// From 1 to 5.
    pub difficulty: chessquito_core::Difficulty,
}

impl Puzzle {
    /// A puzzle, with its solution.
    pub fn new(puzzle: &chessquito_core::Puzzle) -> Self {
        let chessquito_core::Puzzle { position, solution, plain_after, themes, difficulty, .. } =
            puzzle;
        Self {
            position: Analysis::brief(
                position,
                Value::Win(solution.len() as u8),
                Some(solution[0]),
            ),
            san: position.san_of_legal(solution[0]),
            pv: solution.clone(),
            solution: solution[..*plain_after].to_vec(),
            themes: themes.clone(),
            difficulty: *difficulty,
        }
    }
}
