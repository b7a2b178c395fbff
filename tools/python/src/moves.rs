//! Moves as `chessquito.Move`, which is a `str`. Each is made once, since play-outs need millions.

use chessquito::{Move, Square};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::arguments::{quoted, refusal};

const SQUARES: usize = 16;
/// A move comes from a square, or is the drop of one of six pieces.
const ORIGINS: usize = SQUARES + 6;

pub fn index(square: Square) -> usize {
    usize::from(4 * square.rank() + square.file())
}

pub fn to_python(py: Python<'_>, mv: Move) -> PyResult<&Bound<'_, PyAny>> {
    static MADE: [PyOnceLock<Py<PyAny>>; ORIGINS * SQUARES] =
        [const { PyOnceLock::new() }; ORIGINS * SQUARES];
    let origin = match mv {
        Move::Step { from, .. } => index(from),
        Move::Drop { piece, .. } => SQUARES + piece as usize,
    };
    let make = || py.import("chessquito._move")?.call_method1("Move", (mv.to_string(),));
    let made =
        MADE[origin * SQUARES + index(mv.to())].get_or_try_init(py, || make().map(Bound::unbind));
    Ok(made?.bind(py))
}

pub fn list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    PyList::new(py, moves.iter().map(|&mv| to_python(py, mv)).collect::<PyResult<Vec<_>>>()?)
}

/// A move's spelling, the square that it leaves, the one that it reaches, and the piece that it drops.
#[pyfunction]
pub fn split_move(
    text: &Bound<PyString>,
) -> PyResult<(String, Option<String>, String, Option<&'static str>)> {
    let unreadable = |cause| refusal(format!("{}: {cause}", quoted(text)));
    let mv: Move = text.to_str()?.parse().map_err(unreadable)?;
    let (from, dropped) = match mv {
        Move::Step { from, .. } => (Some(from.to_string()), None),
        Move::Drop { piece, .. } => (None, Some(piece.name())),
    };
    Ok((mv.to_string(), from, mv.to().to_string(), dropped))
}
