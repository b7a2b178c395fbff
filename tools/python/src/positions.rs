//! `chessquito.random_positions`.

use pyo3::prelude::*;

use crate::arguments::{self, Given, Keywords, number, refusal};
use crate::board::Board;
use crate::waiting::interruptibly;

const MAX_POSITIONS: usize = 50_000_000;

/// Unfinished positions after so many plies of random play, no two of them mirror images.
///
/// There are fewer than count if a long search finds no more. A seed gives the same on any machine.
#[pyfunction]
#[pyo3(signature = (variant="queen", *, plies, count, seed=None, **house_rules))]
pub fn random_positions(
    variant: &str,
    plies: Given,
    count: Given,
    seed: Option<Given>,
    house_rules: Option<Keywords>,
) -> PyResult<Vec<Board>> {
    let (py, rules) = (plies.py(), arguments::rules(variant, house_rules)?);
    let (plies, count) =
        (number("plies", plies, 0..=u8::MAX)?, number("count", count, 1..=MAX_POSITIONS)?);
    let positions = chessquito::random_positions(rules, plies.into(), arguments::seed(py, seed)?);
    let boards: Vec<Board> = interruptibly(py, move |stop| {
        let positions = positions.take(count).take_while(|_| !stop.is_stopped());
        Some(positions.map(Board::starting_at).collect())
    })?;
    match boards.is_empty() {
        true => Err(refusal(format!("no random game of {rules} goes on after {plies} plies"))),
        false => Ok(boards),
    }
}
