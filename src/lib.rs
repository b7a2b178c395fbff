//! The library of ChessQuito: rules, notation, books, solver, search, engine, protocols and coach.
//!
//! Programs depend on the crate `chessquito`, which offers all of this under the same names, and says
//! where to start.

mod book;
#[cfg(feature = "cache")]
mod cache;
mod coach;
mod deadline;
mod engine;
mod notation;
pub mod platform;
#[cfg(feature = "protocol")]
pub mod protocol;
mod rules;
mod search;
mod solver;
mod sort;
mod stop;
mod tablebases;
pub mod text;
mod vector;

pub use book::{Book, BookError};
#[cfg(feature = "cache")]
pub use cache::{Cache, RecentBooks};
pub use coach::{
    Advice, Difficulty, Grade, Marks, Material, Pattern, Plan, PlanStep, Puzzle, PuzzleError,
    Puzzles, Question, Questions, RandomGames, Retry, Review, Tally, Theme, Verdict, Why, WhyKind,
    all_positions, comparison, first_lessons as lessons, grammar as french, plan, random_positions,
    try_random_positions,
};
pub use engine::{Analysis, Engine, HashError, Level, Limits, MoveValue, Replies, Report, arrays};
pub use notation::{
    ErrorCode, ErrorDetails, FenError, FenErrorKind, GameError, Language, MoveError, ReadError,
    ReadErrorKind, Reading, Record, Termination, TextBoard, svg,
};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use platform::set_clock;
pub use rules::{
    Color, Ending, Game, HouseRule, IllegalMove, KingPlacement, Move, Outcome, Piece, Position,
    Reason, RuleError, Rules, Setup, SetupError, Square, Value, Variant,
};
pub use search::Score;
pub use solver::{Census, Solution, SolveError, Solver, WholeTable};
pub use stop::StopHandle;
pub use tablebases::Tablebases;
pub use text::LineTooLong;
pub use vector::Vectors;
