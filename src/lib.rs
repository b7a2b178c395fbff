//! ChessQuito, the 4×4 chess teaching game: its rules, and an engine that plays it perfectly.
//!
//! ```
//! use chessquito::{Engine, Position, Rules, Value, Variant};
//!
//! let start = Position::new(Rules::new(Variant::King));
//! assert_eq!(Engine::new().value(&start), Value::Win(16));
//! ```
//!
//! | For | Start at |
//! |---|---|
//! | The rules and the notation | [`Position`], [`Game`], [`Setup`], [`Rules`] |
//! | PGN, and other text from people | [`Reading`], [`Record`] |
//! | Values and moves | [`Engine`], [`Limits`], [`StopHandle`] |
//! | Reviews, the plan and puzzles | [`Engine::review`], [`Why`], [`Plan`], [`Puzzles`], [`Questions`] |
//! | House rules | [`HouseRule`], [`Solver`], [`Book`] |
//! | Many positions | [`Tablebases`], [`WholeTable`], [`random_positions`], [`all_positions`] |
//!
//! The library prints nothing, and opens no file except through [`Book::load`] and `Cache`. It runs
//! on `wasm32-unknown-unknown` too. With `default-features = false`, it is built without the
//! programs and their dependencies, and these features add to it:
//!
//! | Feature | Adds |
//! |---|---|
//! | `serde` | `Serialize` and `Deserialize` for moves, positions, rules, values and grades. |
//! | `api` | The module `api`: requests and answers as JSON. |
//! | `protocol` | The module `protocol`: the engine's text protocols, as lines in and lines out. |
//! | `cache` | `Cache`: the folder where our programs keep the books that they solve. |

#[cfg(feature = "api")]
pub mod api;
mod book;
#[cfg(feature = "cache")]
mod cache;
#[cfg(feature = "cli")]
mod cli;
mod coach;
mod engine;
#[cfg(feature = "cli")]
mod host;
mod notation;
mod platform;
#[cfg(feature = "api")]
mod print;
#[cfg(feature = "protocol")]
pub mod protocol;
mod rules;
mod search;
mod solver;
mod sort;
mod stop;
mod tablebases;
mod text;
mod vector;

pub use book::{Book, BookError};
#[cfg(feature = "cache")]
pub use cache::Cache;
pub use coach::{
    Advice, Difficulty, Grade, Marks, Pattern, Plan, PlanStep, Puzzle, PuzzleError, Puzzles,
    Question, Questions, RandomGames, Review, Tally, Theme, Verdict, Why, WhyKind, all_positions,
    random_positions, try_random_positions,
};
pub use engine::{Analysis, Engine, HashError, Level, Limits, MoveValue, Report};
pub use notation::{
    FenError, FenErrorKind, GameError, Language, MoveError, ReadError, ReadErrorKind, Reading,
    Record, Termination, Warning,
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

/// The `chessquito` program, for `src/main.rs` alone. It lives in the library because it uses private
/// parts of the solver and the reader. It is not part of the API.
#[cfg(feature = "cli")]
#[doc(hidden)]
pub use cli::main as run_chessquito;

/// What this package's programs share: flags, the terminal, the rules for writing files, the driving
/// of other engines, and the parts of a printed page. The Python module and the WebAssembly share a
/// little of it. It is not part of the API, and may change at any time.
#[doc(hidden)]
pub mod internal {
    #[cfg(feature = "cache")]
    pub use crate::cache::RecentBooks;
    pub use crate::coach::plan::{Exception, Opening, Rule, Sight, preferred};
    #[cfg(feature = "api")]
    pub use crate::engine::arrays;
    #[cfg(feature = "cli")]
    pub use crate::host::*;
    pub use crate::platform::cores;
    #[cfg(feature = "protocol")]
    pub use crate::protocol::{
        options::{Kind as OptionKind, check_option_name},
        player::Progress,
    };
    #[cfg(feature = "cli")]
    pub use crate::text::{Lines, counted, excerpt, printable, quote, spaced};
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct ReadmeExamples;
