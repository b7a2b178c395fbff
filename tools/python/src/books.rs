//! Books for house rules: from memory, from the cache that the programs use too, or from a solve.

use std::io::{self, Write};
use std::sync::Arc;

use chessquito::platform::cores;
use chessquito::{Book, Cache, RecentBooks, Rules, SolveError, Solver, StopHandle};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError, PyValueError};

static RECENT: RecentBooks = RecentBooks::new();

pub fn book_for(rules: Rules, stop: &StopHandle) -> Result<Arc<Book>, SolveError> {
    if let Some(book) = RECENT.find(rules) {
        return Ok(book);
    }
    let cache = Cache::open().on_wait(|line| _ = writeln!(io::stderr(), "chessquito: {line}"));
    let solve = || solver(rules, stop).run().map(|solution| solution.book);
    let book = cache.find_or(rules, || stop.is_stopped(), solve)?;
    Ok(RECENT.add(Arc::new(book)))
}

/// With threads of its own: a shared pool would not survive a fork.
pub fn solver(rules: Rules, stop: &StopHandle) -> Solver<'static> {
    Solver::new(rules).threads(cores()).stop_with(stop)
}

pub fn solve_error(error: SolveError) -> PyErr {
    match error {
        SolveError::Memory(_) => PyMemoryError::new_err(error.to_string()),
        SolveError::TooLittleMemory { .. } => PyValueError::new_err(error.to_string()),
        _ => PyRuntimeError::new_err(error.to_string()),
    }
}
