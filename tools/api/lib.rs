//! Questions and answers as JSON, for front ends in other languages.
//!
//! [`call`] does no I/O and keeps no games, so a server, a Worker or a binding can pass requests
//! straight to it. `docs/api.md` lists the routes. The answers are plain structs, which the
//! shell's `--json` prints too.

mod analysis;
mod call;
mod error;
mod game;
mod plan;
pub mod print;
mod ranges;
mod records;
mod request;
mod review;
mod setup;
mod teaching;
#[cfg(test)]
mod typescript;

pub use analysis::{Analysis, Puzzle, Status, ValuedMove};
pub use call::{Choice, Context, ROUTES, call};
pub use chessquito_core::ErrorDetails as Details;
pub use error::Error;
pub use game::{Ending, Game, LegalMove, Piece, Position, Sides};
pub use plan::{Chart, Figure, Guide, Planned, Section};
pub use ranges::Ranges;
pub use records::{Export, Listed, Listing};
pub use request::Request;
pub use review::{Review, Verdict};
pub use setup::{Placed, Setup};
pub use teaching::{Comparison, Lesson, Retries, Retry, Sheet};

pub use chessquito_core::lessons::Progress;
pub use print::guide::{Answer, RuleInWords};
