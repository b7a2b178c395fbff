//! `chessquito.random_positions`.

use std::collections::TryReserveError;

use chessquito::{Position, RandomGames, try_random_positions};
use pyo3::prelude::*;
use pyo3::types::PyList;

use crate::arguments::{self, Argument, Kwargs, memory_error, number, value_error};
use crate::board::Board;
use crate::waiting::interruptibly;

/// Unfinished positions after so many plies of random play, no two of them mirror images.
///
/// There are fewer than count if a long search finds no more. A seed gives the same on any machine.
#[pyfunction]
#[pyo3(signature = (variant="queen", *, plies, count, seed=None, **house_rules))]
pub fn random_positions<'py>(
    variant: &str,
    plies: Argument<'_, 'py>,
    count: Argument,
    seed: Option<Argument>,
    house_rules: Option<Kwargs>,
) -> PyResult<Bound<'py, PyList>> {
    let (py, rules) = (plies.py(), arguments::rules(variant, house_rules)?);
    let plies = number("plies", plies, 0..=u8::MAX)?;
    let count = number("count", count, 1..=RandomGames::MAX_POSITIONS as usize)?;
    let found = try_random_positions(rules, plies.into(), arguments::seed(py, seed)?).take(count);
    let positions =
        interruptibly(py, |stop| Some(try_collect(found.take_while(|_| !stop.is_stopped()))))?;
    let positions = positions.map_err(|_| memory_error(count, "position"))?;
    if positions.is_empty() {
        return Err(value_error(format!("no random game of {rules} goes on after {plies} plies")));
    }
    // A new board takes memory only from Python, which raises an error when there is none.
    let boards = PyList::empty(py);
    for position in positions {
        boards.append(Board::starting_at(position))?;
        py.check_signals()?;
    }
    Ok(boards)
}

/// Where `Iterator::collect` would abort the process for lack of memory, this gives an error.
fn try_collect(
    found: impl Iterator<Item = Result<Position, TryReserveError>>,
) -> Result<Vec<Position>, TryReserveError> {
    let mut positions = Vec::new();
    for position in found {
        positions.try_reserve(1)?;
        positions.push(position?);
    }
    Ok(positions)
}
