//! Why a solve fails.

use crate::book::cell;

/// Why a solve failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum SolveError {
    #[error("solving needs up to 1 GB of memory, or 1.4 GB for a whole table: {0}")]
    Memory(std::io::Error),
    #[error("a whole table for these rules needs at least {needed} MB, not {given}")]
    TooLittleMemory { given: usize, needed: usize },
    #[error("a forced result is longer than the {} plies that a book can hold", cell::MAX_PLIES - 1)]
    TooLong,
    #[error("cannot start {0} threads: {1}")]
    Threads(usize, String),
    #[error("the solve was stopped")]
    Stopped,
}
