//! What callers use in place of the search and the books: exact values, and moves under limits or at a level.

mod analysis;
pub mod arrays;
mod level;
mod limits;
pub(crate) mod perfect;
mod replies;
mod resistance;
mod state;
mod think;

pub use analysis::{Analysis, MoveValue};
pub use level::Level;
pub use limits::{Limits, Report};
pub use replies::Replies;
pub use state::{Engine, HashError};
