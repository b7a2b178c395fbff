//! Forward search. [`exact`] proves values; [`limited`] looks a fixed distance and then guesses.

mod bounds;
mod eval;
mod exact;
mod flaws;
mod horizon;
mod limited;
mod order;
mod probe;
mod race;
mod score;
mod searcher;
mod transposition;

pub(crate) use bounds::{may_end_within, soonest_end_by_points};
pub(crate) use flaws::Flaws;
pub use score::Score;
pub(crate) use score::{Line, MAX_DEPTH};
pub(crate) use searcher::{Searcher, Stopped};
pub(crate) use transposition::TranspositionTable;
