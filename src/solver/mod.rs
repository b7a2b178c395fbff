//! Solves the game backwards, and keeps the values that a search would be slow to find in a [`Book`].
//!
//! The game has no cycles, so every position is computed once, from positions already known.
//! `docs/architecture.md` walks through the method.

mod block;
mod book;
mod captures;
mod cell;
mod census;
mod drops;
mod embedded;
mod layers;
mod layout;
mod packed;
mod pass;
mod schedule;
mod section;
mod store;
mod table;
mod team;
mod vector;

pub use book::{Book, BookError};
pub use census::Census;
pub use vector::Vectors;

use crate::rules::Rules;

/// Why a solve failed.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum SolveError {
    #[error("solving needs up to 1 GB of memory: {0}")]
    Memory(std::io::Error),
    #[error("a forced result is longer than the {} plies that a book can hold", cell::MAX_PLIES - 1)]
    TooLong,
}

/// All that a solve finds.
#[derive(Debug)]
pub struct Solution {
    /// The values to keep.
    pub book: Book,
    /// The results of the eight-piece set-ups.
    pub census: Census,
}

/// Solves `rules` on the current `rayon` pool. `progress` is told the share done, from 0 to 1.
pub fn solve(
    rules: Rules,
    vectors: Vectors,
    progress: &(dyn Fn(f64) + Sync),
) -> Result<Solution, SolveError> {
    pass::Solver::new(rules, vectors, progress).run()
}

impl Book {
    /// Solves the game under any rules. It takes a few seconds on all cores, and up to 1 GB.
    pub fn solve(rules: Rules) -> Result<Self, SolveError> {
        Ok(solve(rules, Vectors::widest(), &|_| ())?.book)
    }
}
