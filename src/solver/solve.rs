//! The solver as programs see it.

use std::sync::Arc;

use super::budget::{Budget, MEGABYTE, default_megabytes};
use super::kept::Kept;
use super::pass::{Passes, SCRATCH_BYTES};
use super::whole::WholeTable;
use super::{Census, SolveError};
use crate::book::Book;
use crate::platform::affordable_threads;
use crate::rules::{Position, Rules};
use crate::stop::StopHandle;
use crate::vector::Vectors;

/// The memory for the largest variant's stores.
const MOST_BYTES: usize = 750 << 20;

/// Solves the game under any rules. It takes a few seconds, and up to 1 GB.
///
/// ```
/// # use chessquito_core as chessquito;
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
    table_megabytes: usize,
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
    /// A set-up with the longest forced result of the census. It is the same at every solve.
    pub longest_setup: Position,
}

impl<'a> Solver<'a> {
    /// A solver that uses all cores, tells nobody of its progress, and runs to the end.
    pub fn new(rules: Rules) -> Self {
        let (vectors, stop) = (Vectors::widest(), StopHandle::new());
        let table_megabytes = default_megabytes(rules);
        Self { rules, threads: None, table_megabytes, vectors, stop, on_progress: Box::new(|_| ()) }
    }

    /// Uses this many threads, or fewer if memory is short.
    pub fn threads(self, threads: usize) -> Self {
        Self { threads: Some(threads.max(1)), ..self }
    }

    /// The most memory that [`whole_table`](Self::whole_table) may take at its peak, in millions of
    /// bytes. With more, the table keeps more quiet counts, and so answers sooner. The answers are
    /// the same. The default is 600, or 1,200 for `pawn`.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Rules, SolveError, Solver};
    ///
    /// let refusal = Solver::new(Rules::default()).table_memory(100).whole_table();
    /// assert!(matches!(refusal, Err(SolveError::TooLittleMemory { given: 100, .. })));
    /// ```
    pub fn table_memory(self, megabytes: usize) -> Self {
        Self { table_megabytes: megabytes, ..self }
    }

    /// Ends with [`SolveError::Stopped`] soon after `stop` is thrown.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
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

    /// Uses these instructions, and not the widest. The book is the same.
    pub fn vectors(self, vectors: Vectors) -> Self {
        Self { vectors, ..self }
    }

    /// Solves the game.
    pub fn run(self) -> Result<Solution, SolveError> {
        self.on_threads(MOST_BYTES, |passes| passes.run(passes.stores()?, None))
    }

    /// Solves the game, and keeps as much of it as [`table_memory`](Self::table_memory) allows. If
    /// the system refuses that much, the table [is smaller](WholeTable::was_cut_short).
    pub fn whole_table(self) -> Result<WholeTable, SolveError> {
        let (rules, given) = (self.rules, self.table_megabytes);
        let sizes = Passes::new(rules, self.vectors, &self.stop, &|_| ()).sizes();
        let least = Budget::least(rules, sizes);
        let wanted = Budget::within(given.saturating_mul(MEGABYTE), rules, sizes);
        let needed = least.peak_bytes.div_ceil(MEGABYTE);
        if given < needed {
            return Err(SolveError::TooLittleMemory { given, needed });
        }
        self.on_threads(least.peak_bytes, |passes| {
            let mut budget = wanted;
            let (mut kept, stores) = loop {
                let kept = Kept::new(rules, budget, sizes).map_err(SolveError::Memory);
                match kept.and_then(|kept| Ok((kept, passes.stores()?))) {
                    Err(_) if budget != least => {
                        budget = Budget::within(budget.peak_bytes / 10 * 9, rules, sizes);
                    }
                    memory => break memory?,
                }
            };
            let book = passes.run(stores, Some(&mut kept))?.book;
            let (book, tablebase) = (Arc::new(book), kept.into_tablebase());
            Ok(WholeTable { book, tablebase, was_cut_short: budget != wanted })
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
