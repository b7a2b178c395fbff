//! Moves as `chessquito.Move`, which is a `str`. Each is made once, since play-outs need millions.

use chessquito::{Game, GameError, Move, Square};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyList, PyString};

use crate::arguments::{piece_types, quoted, value_error};

const SQUARES: usize = 16;

pub fn square_index(square: Square) -> usize {
    usize::from(4 * square.rank() + square.file())
}

/// A move comes from a square, or is the drop of a piece.
fn move_index(mv: Move) -> usize {
    let origin = match mv {
        Move::Step { from, .. } => square_index(from),
        Move::Drop { piece, .. } => SQUARES + piece as usize,
    };
    origin * SQUARES + square_index(mv.to())
}

/// The Python object of every move that can be spelled, in the order of `move_index`.
pub fn all(py: Python) -> PyResult<&'static Vec<Py<PyAny>>> {
    static ALL: PyOnceLock<Vec<Py<PyAny>>> = PyOnceLock::new();
    ALL.get_or_try_init(py, || {
        let class = py.import("chessquito._move")?.getattr("Move")?;
        let mut moves = Vec::new();
        for to in Square::all() {
            moves.extend(Square::all().map(|from| Move::Step { from, to }));
            moves.extend(piece_types().into_iter().map(|piece| Move::Drop { piece, to }));
        }
        moves.sort_by_key(|&mv| move_index(mv));
        moves.iter().map(|mv| Ok(class.call1((mv.to_string(),))?.unbind())).collect()
    })
}

pub fn to_python(py: Python<'_>, mv: Move) -> PyResult<&Bound<'_, PyAny>> {
    Ok(all(py)?[move_index(mv)].bind(py))
}

pub fn list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    let all = all(py)?;
    PyList::new(py, moves.iter().map(|&mv| &all[move_index(mv)]))
}

/// The legal move that `text` names.
pub fn parse(game: &Game, text: &str) -> PyResult<Move> {
    let number = game.moves().len() + 1;
    let error = |cause| value_error(GameError::Move { number, text: text.into(), cause });
    game.position().parse_move(text).map_err(error)
}

/// A move's spelling, the square that it leaves, the one that it reaches, and the piece that it drops.
#[pyfunction]
pub fn split_move(
    text: &Bound<PyString>,
) -> PyResult<(String, Option<String>, String, Option<&'static str>)> {
    let unreadable = |cause| value_error(format!("{}: {cause}", quoted(text)));
    let mv: Move = text.to_str()?.parse().map_err(unreadable)?;
    let (from, dropped) = match mv {
        Move::Step { from, .. } => (Some(from.to_string()), None),
        Move::Drop { piece, .. } => (None, Some(piece.name())),
    };
    Ok((mv.to_string(), from, mv.to().to_string(), dropped))
}
