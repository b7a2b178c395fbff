//! The answers for a learner: the moves to try again, first lessons and sheets.

use chessquito_core::lessons::{Exercise, Progress};
use chessquito_core::text::quote;
use chessquito_core::{GameError, Move, Square};
use serde::Serialize;

use crate::{Error, Position, Request, Verdict};

/// The moves of a game that are worth trying again.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Retries {
    /// Those of both players, the clearest first.
    pub retries: Vec<Retry>,
}

/// A move to try again. It always has a `why`.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Retry {
    /// The move, as in a review.
    #[serde(flatten)]
    pub verdict: Verdict,
    /// The move to show in its place: the one that the reason speaks of, or else the best.
    pub better: Move,
    /// If the player was already lost: the moves that put up a better fight. Otherwise, any move
    /// that keeps the outcome is right.
    pub right: Option<Vec<Move>>,
}

impl Retries {
    pub(super) fn new(retries: Vec<chessquito_core::Retry>) -> Self {
        let retry = |chessquito_core::Retry { ply, verdict, right, .. }| Retry {
            better: verdict
                .why
                .as_ref()
                .and_then(|why| why.better_move())
                .unwrap_or(verdict.best.mv),
            verdict: Verdict::new(ply, &verdict),
            right,
        };
        Self { retries: retries.into_iter().map(retry).collect() }
    }
}

/// Why one move is better than another.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Comparison {
    /// There is none if it is not better, or if no rule of thumb prefers it.
    pub text: Option<String>,
}

/// An exercise of a first lesson, after the moves so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Lesson {
    /// Its `pieces` are only those that the exercise starts with.
    pub position: Position,
    /// The quiet limit.
    pub quiet_limit: u8,
    /// The square to reach, if that is the goal.
    pub star: Option<Square>,
    /// How it stands.
    pub progress: Progress,
    /// A threat, a check, or Black's way out, each from a square to a square.
    pub arrows: Vec<[Square; 2]>,
    /// The next move of a shortest way to the goal.
    pub hint: Option<Move>,
}

impl Lesson {
    pub(super) fn new(request: &Request) -> Result<Self, Error> {
        let (name, number) =
            (request.lesson.as_deref().unwrap_or_default(), request.exercise.unwrap_or(1));
        let unknown = || {
            Error::new(
                "no-lesson",
                format!("there is no exercise {number} of a lesson {}", quote(name)),
            )
        };
        let start = Exercise::named(name, number).ok_or_else(unknown)?;
        let mut exercise = start;
        for (index, text) in request.moves.iter().enumerate() {
            if exercise.progress != Progress::Going {
                return Err(Error::new(
                    "game-over",
                    format!("the exercise is over before {}", quote(text)),
                ));
            }
            let mv = exercise.position.parse_move(text);
            let number = index + 1;
            exercise = exercise.play(mv.map_err(|cause| GameError::Move {
                number,
                text: text.clone(),
                cause,
            })?);
        }
        let mut position = Position::new(&exercise.position);
        position
            .pieces
            .retain(|piece| start.position.square_of(piece.color, piece.piece).is_some());
        Ok(Self {
            position,
            quiet_limit: start.position.rules().quiet_limit(),
            star: exercise.star,
            progress: exercise.progress,
            arrows: exercise.arrows(),
            hint: exercise.hint(),
        })
    }
}

/// Puzzles to print.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Sheet {
    /// A page that needs no other file.
    pub html: String,
}
