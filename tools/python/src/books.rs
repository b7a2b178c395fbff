//! Books for house rules: from memory, from the cache that the programs use too, or from a solve.

use std::sync::{Arc, Mutex};

use chessquito::{Book, Cache, Rules, SolveError, Solver, StopHandle};
use pyo3::PyErr;
use pyo3::exceptions::{PyMemoryError, PyRuntimeError};

use crate::waiting::{cores, lock};

/// How many books stay in memory, at up to 10 MB each.
const MAX_KEPT: usize = 8;

static KEPT: Mutex<Vec<Arc<Book>>> = Mutex::new(Vec::new());

pub fn book_for(rules: Rules, stop: &StopHandle) -> Result<Arc<Book>, SolveError> {
    if let Some(book) = lock(&KEPT).iter().find(|book| book.check_rules(rules).is_ok()) {
        return Ok(Arc::clone(book));
    }
    let solve = || solver(rules, stop).run().map(|solution| solution.book);
    let book = Arc::new(Cache::open().find_or(rules, || stop.is_stopped(), solve)?);
    let mut kept = lock(&KEPT);
    kept.insert(0, Arc::clone(&book));
    kept.truncate(MAX_KEPT);
    Ok(book)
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
