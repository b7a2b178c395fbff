//! The solver as programs see it.

use std::sync::Arc;

use super::pass::Passes;
use super::whole::{Kept, WholeTable};
use super::{Census, SolveError};
use crate::book::Book;
use crate::platform::affordable_threads;
use crate::rules::Rules;
use crate::stop::StopHandle;
use crate::vector::Vectors;

/// The memory for the largest variant's stores, for its whole table, and for each thread.
const MOST_BYTES: usize = 750 << 20;
const MOST_KEPT_BYTES: usize = 620 << 20;
const SCRATCH_BYTES: usize = 4 << 20;

/// Solves the game under any rules. It takes a few seconds, and up to 1 GB.
///
/// ```
/// use chessquito::{Rules, Solver, Variant};
///
/// let rules = Rules::new(Variant::King).with_quiet_limit(1)?;
/// let solution = Solver::new(rules).on_progress(|share| assert!(share <= 1.0)).run()?;
/// assert_eq!(solution.book.rules(), rules);
/// assert!(solution.census.white > solution.census.black);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "nothing is solved before `run`"]
pub struct Solver<'a> {
    rules: Rules,
    threads: Option<usize>,
    vectors: Vectors,
    stop: StopHandle,
    on_progress: Box<dyn Fn(f64) + Sync + 'a>,
}

/// All that a solve finds.
#[derive(Debug)]
#[non_exhaustive]
pub struct Solution {
    /// The values to keep.
    pub book: Book,
    /// The results of the eight-piece set-ups.
    pub census: Census,
}

impl<'a> Solver<'a> {
    /// A solver that uses all cores, tells nobody of its progress, and runs to the end.
    pub fn new(rules: Rules) -> Self {
        let (vectors, stop) = (Vectors::widest(), StopHandle::new());
        Self { rules, threads: None, vectors, stop, on_progress: Box::new(|_| ()) }
    }

    /// Uses this many threads, or fewer if memory is short.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// Ends with [`SolveError::Stopped`] soon after `stop` is thrown.
    ///
    /// ```
    /// use chessquito::{Rules, SolveError, Solver, StopHandle};
    ///
    /// let stop = StopHandle::new();
    /// let solver = Solver::new(Rules::default()).stop_with(&stop).on_progress(|_| stop.stop());
    /// assert!(matches!(solver.run(), Err(SolveError::Stopped)));
    /// ```
    pub fn stop_with(self, stop: &StopHandle) -> Self {
        Self { stop: stop.clone(), ..self }
    }

    /// Tells `listener` the share done, from 0 to 1: very often, and from any of the threads.
    pub fn on_progress(self, listener: impl Fn(f64) + Sync + 'a) -> Self {
        Self { on_progress: Box::new(listener), ..self }
    }

    #[cfg(feature = "cli")]
    pub(crate) fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// Solves the game.
    pub fn run(self) -> Result<Solution, SolveError> {
        let (book, census) = self.on_threads(MOST_BYTES, |passes| passes.run(None))?;
        Ok(Solution { book, census })
    }

    /// Solves the game, and keeps all of it. At its peak, that takes 600 MB, or 1.2 GB for `pawn`.
    pub fn whole_table(self) -> Result<WholeTable, SolveError> {
        self.on_threads(MOST_BYTES + MOST_KEPT_BYTES, |passes| {
            let mut kept =
                Kept::new(passes.rules, passes.kept_rows()).map_err(SolveError::Memory)?;
            let (book, _) = passes.run(Some(&mut kept))?;
            Ok(WholeTable { book: Arc::new(book), kept })
        })
    }

    fn on_threads<T: Send>(
        self,
        bytes: usize,
        work: impl FnOnce(&Passes) -> Result<T, SolveError> + Send,
    ) -> Result<T, SolveError> {
        let passes = Passes::new(self.rules, self.vectors, &self.stop, &*self.on_progress);
        let Some(threads) = self.threads else { return work(&passes) };
        let threads = affordable_threads(threads, SCRATCH_BYTES, bytes);
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build();
        pool.map_err(|error| SolveError::Threads(threads, error.to_string()))?
            .install(|| work(&passes))
    }
}

impl Book {
    /// Solves the game under any rules, as a plain [`Solver`] does.
    pub fn solve(rules: Rules) -> Result<Self, SolveError> {
        Ok(Solver::new(rules).run()?.book)
    }
}
