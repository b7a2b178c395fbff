//! The answers for a learner: the plan, the moves to try again, first lessons and sheets.

use chessquito_core::lessons::{Exercise, Progress};
use chessquito_core::text::quote;
use chessquito_core::{GameError, Language, Move, Plan, PlanStep, Rules, Square};
use serde::Serialize;

use crate::print::guide::{self, Share};
use crate::print::plan_page;
use crate::{Error, Piece, Position, Request, Verdict};

/// What the plan says in a position.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Planned {
    /// Every drop that the plan allows. After placement there are none, and `steps` has the moves.
    pub drops: Vec<Move>,
    /// The last rule that ruled a move out, or else the first. A finished game has none.
    pub rule: Option<&'static str>,
    /// Each rule in turn, with the moves that are left after it.
    pub steps: Vec<PlanStep>,
}

fn plan_of(rules: Rules) -> Result<Plan, Error> {
    let message =
        || format!("there is no plan for {rules}: only the games with a built-in book have one");
    Plan::of(rules).ok_or_else(|| Error::new("no-plan", message()))
}

impl Planned {
    /// The error's code is `no-plan` for rules that have none.
    pub fn new(position: &chessquito_core::Position, language: Language) -> Result<Self, Error> {
        let steps = plan_of(position.rules())?.steps(position, language);
        let allowed = steps.last().map_or(Vec::new(), |step| step.moves.clone());
        Ok(Self {
            rule: steps.iter().find(|step| step.moves == allowed).map(|step| step.rule),
            drops: if position.is_placing() { allowed } else { Vec::new() },
            steps,
        })
    }
}

/// The whole plan, in words and diagrams.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Guide {
    /// It names the game.
    pub title: String,
    /// In the order of reading.
    pub sections: Vec<Section>,
    /// All of it, as a page to print.
    pub html: String,
}

/// One part of a guide.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Section {
    /// Its title.
    pub heading: String,
    /// What comes before the figures and the rules.
    pub text: String,
    /// The drops to learn.
    pub figures: Vec<Figure>,
    /// The rules in order, each with the share that it reaches together with those before it.
    pub rules: Vec<Share>,
    /// What the shares mean.
    pub note: Option<String>,
}

/// A drop to learn.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Figure {
    /// All eight pieces, after the drop.
    pub pieces: Vec<Piece>,
    /// Where the drop goes.
    pub square: Square,
    /// The drop in words.
    pub caption: String,
}

impl Guide {
    /// The error's code is `no-plan` for rules that have none.
    pub fn new(rules: Rules, language: Language) -> Result<Self, Error> {
        let guide = guide::Guide::new(&plan_of(rules)?, rules, language);
        let html = plan_page::html(&guide);
        let figure = |figure: guide::Figure| Figure {
            pieces: Position::new(&figure.after()).pieces,
            square: figure.drop.to(),
            caption: figure.caption,
        };
        let sections = guide.sections.into_iter().map(
            |guide::Section { heading, text, figures, rules, note }| Section {
                heading,
                text,
                figures: figures.into_iter().map(figure).collect(),
                rules,
                note,
            },
        );
        Ok(Self { title: guide.title, sections: sections.collect(), html })
    }
}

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
