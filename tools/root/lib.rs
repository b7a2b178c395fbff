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
//! | Front ends of your own | [`text`], [`svg`], [`TextBoard`], [`ErrorCode`] |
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
#[doc(inline)]
pub use chessquito_api as api;
#[doc(inline)]
pub use chessquito_core::*;

#[cfg(doctest)]
#[doc = include_str!("../../README.md")]
struct ReadmeExamples;
