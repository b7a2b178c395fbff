//! Forward search. [`exact`] proves values; [`limited`] looks a fixed distance and then guesses.

mod bounds;
mod eval;
mod exact;
mod flaws;
mod limited;
mod order;
mod race;
mod searcher;
mod table;

pub(crate) use flaws::Flaws;
pub use limited::Score;
pub(crate) use limited::{Line, MAX_DEPTH};
pub(crate) use searcher::{Searcher, Stopped};
pub(crate) use table::Table;
