//! Books for house rules: from memory, from the cache that the programs use too, or from a solve.

use std::io::{self, Write};
use std::process;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use chessquito::{Book, Cache, Rules, SolveError, Solver, StopHandle};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};

use crate::waiting::{cores, lock};

/// How many books stay in memory, at up to 10 MB each.
const MAX_KEPT: usize = 8;

static KEPT: Mutex<Vec<Arc<Book>>> = Mutex::new(Vec::new());
/// The last process that found `KEPT` unlocked.
static KEEPER: AtomicU32 = AtomicU32::new(0);

pub fn book_for(rules: Rules, stop: &StopHandle) -> Result<Arc<Book>, SolveError> {
    if let Some(kept) = kept()
        && let Some(book) = kept.iter().find(|book| book.check_rules(rules).is_ok())
    {
        return Ok(Arc::clone(book));
    }
    let cache = Cache::open().on_wait(|line| _ = writeln!(io::stderr(), "chessquito: {line}"));
    let solve = || solver(rules, stop).run().map(|solution| solution.book);
    let book = Arc::new(cache.find_or(rules, || stop.is_stopped(), solve)?);
    if let Some(mut kept) = kept() {
        kept.insert(0, Arc::clone(&book));
        kept.truncate(MAX_KEPT);
    }
    Ok(book)
}

/// The books in memory. A child that was forked while they were locked must do without them, since
/// the thread that would unlock them stayed in the parent.
fn kept() -> Option<MutexGuard<'static, Vec<Arc<Book>>>> {
    if KEEPER.load(Ordering::Relaxed) == process::id() {
        return Some(lock(&KEPT));
    }
    let kept = KEPT.try_lock().ok()?;
    KEEPER.store(process::id(), Ordering::Relaxed);
    Some(kept)
}

/// With threads of its own: a shared pool would not survive a fork.
pub fn solver(rules: Rules, stop: &StopHandle) -> Solver<'static> {
    Solver::new(rules).threads(cores()).stop_with(stop)
}

pub fn failure(error: SolveError) -> PyErr {
    match error {
        SolveError::Memory(_) => PyMemoryError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
