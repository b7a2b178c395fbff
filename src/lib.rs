//! ChessQuito, the 4×4 chess teaching game: its rules, and an engine that plays it perfectly.
//!
//! ```
//! use chessquito::{Engine, Position, Rules, Value, Variant};
//!
//! let start = Position::new(Rules::new(Variant::King));
//! assert_eq!(Engine::new().value(&start), Value::Win(16));
//! ```
//!
//! [`Position`] has the rules and the notation, and [`Engine`] the answers. With
//! `default-features = false`, the library is built without the programs and their dependencies.

// Parts of the engine are used only by the programs.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

#[cfg(feature = "cli")]
mod cli;
mod engine;
mod notation;
#[cfg(feature = "cli")]
mod protocol;
mod rules;
mod search;
mod solver;
mod text;

pub use engine::{Analysis, Engine, Level, MoveValue};
pub use notation::{FenError, MoveError};
pub use rules::{
    Color, Ending, Game, IllegalMove, KingPlacement, Move, Outcome, Piece, Position, Reason,
    RuleError, Rules, Square, Value, Variant,
};
pub use solver::{Book, BookError, SolveError};

/// What the programs of this package share. It is not part of the API, and may change at any time.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod internal {
    pub use crate::cli::{main, shared};
    pub use crate::engine::{puzzle, review};
    pub use crate::notation::{GameError, Language, Reading, pgn};
    pub use crate::protocol::run as run_protocol;
    pub use crate::text::{LineTooLong, Lines, printable, quote, spaced};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
