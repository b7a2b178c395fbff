//! Forward search. [`exact`] proves values; [`limited`] looks a fixed distance and then guesses.

mod bounds;
pub(crate) mod clock;
mod eval;
mod exact;
mod flaws;
mod limited;
mod order;
mod race;
mod searcher;
mod table;

pub(crate) use flaws::Flaws;
pub(crate) use limited::{Line, MAX_DEPTH, Score};
pub(crate) use searcher::{Oracle, Searcher, Stopped};
pub(crate) use table::Table;
