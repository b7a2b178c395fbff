//! A single board as arrays, for the PettingZoo environment.

use chessquito::arrays::{self, ACTIONS, PLANES};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::board::Board;
use crate::numpy::{self, INT8};
use crate::rows::Row;
use crate::{arguments, moves};

/// The observation and the mask of one player, who need not be the one to move.
#[pyfunction]
pub fn observe<'py>(
    board: &Bound<'py, Board>,
    color: bool,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let (py, position, color) = (board.py(), board.get().position(), arguments::color(color));
    let (mut planes, mut mask) = ([[0; PLANES]; 16], [0; ACTIONS]);
    arrays::observe(&position, color, &mut planes);
    if position.turn() == color {
        arrays::write_mask(arrays::legal_actions(&position), &mut mask);
    }
    let planes = int8_array(py, &[4, 4, PLANES], planes.as_flattened())?;
    Ok((planes, int8_array(py, &[ACTIONS], &mask)?))
}

fn int8_array<'py>(py: Python<'py>, shape: &[usize], items: &[u8]) -> PyResult<Bound<'py, PyAny>> {
    numpy::array(py, INT8, shape, |bytes| {
        bytes.copy_from_slice(items);
        Ok(())
    })
}

/// The move of each legal action.
#[pyfunction]
pub fn action_moves<'py>(board: &Bound<'py, Board>) -> PyResult<Bound<'py, PyDict>> {
    let (py, row) = (board.py(), Row::new(board.get().position()));
    let moves = PyDict::new(py);
    for action in row.actions() {
        moves.set_item(action, moves::to_python(py, arrays::move_of(&row.position, action))?)?;
    }
    Ok(moves)
}
