//! What a piece of advice holds.

use crate::coach::plan::{Part, Rule};
use crate::rules::{Move, Square};

/// For a mistake with no short reason: a better move, and a rule of thumb that prefers it. Each
/// fact in the text is true on the board, and the outcome is exact. That the one causes the other is
/// not proved.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Reading};
///
/// let game = Reading::default().read("3r/3R/1q2/2B1 b\n7... Qc3")?.game;
/// let why = Engine::new().review(&game).verdicts[0].why.clone().unwrap();
/// assert_eq!(why.advice.unwrap().rule, "count-exchange");
/// # Ok::<(), chessquito::ReadError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Advice {
    /// The name of the rule, as in a [`Plan`](crate::Plan).
    pub rule: &'static str,
    /// It keeps the outcome, though another move may win sooner.
    pub better: Move,
    /// The same as the text of its [`Why`](crate::Why).
    pub text: String,
    /// What the text says of the board after the move played.
    pub played_marks: Marks,
    /// What it says of the board after the better move.
    pub better_marks: Marks,
    #[cfg_attr(feature = "serde", serde(skip))]
    pub(in crate::coach) topic: Topic,
}

/// What to draw on a board, to show a fact.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Marks {
    /// Each goes from a piece to one that it attacks or protects.
    #[cfg_attr(feature = "typescript", ts(as = "Vec<Vec<Square>>"))]
    pub arrows: Vec<[Square; 2]>,
    /// The squares that are counted.
    pub squares: Vec<Square>,
}

/// The part of a plan that prefers the better move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::coach) enum Topic {
    ByHeart(Part),
    Rule(Rule),
}
