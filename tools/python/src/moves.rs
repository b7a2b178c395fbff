//! Moves as `chessquito.Move`, which is a `str`. Each is made once, since play-outs need millions.

use chessquito::{Game, GameError, Move, Square};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::arguments::{Given, piece_types, quoted, refusal};
use crate::imports::imports;

const SQUARES: usize = 16;

pub fn index(square: Square) -> usize {
    usize::from(4 * square.rank() + square.file())
}

/// A move comes from a square, or is the drop of a piece.
fn place_among_all(mv: Move) -> usize {
    let origin = match mv {
        Move::Step { from, .. } => index(from),
        Move::Drop { piece, .. } => SQUARES + piece as usize,
    };
    origin * SQUARES + index(mv.to())
}

/// An instance of `class` for every move that can be spelled.
pub fn make_all(class: Given) -> PyResult<Vec<Py<PyAny>>> {
    let mut all = Vec::new();
    for to in Square::all() {
        all.extend(Square::all().map(|from| Move::Step { from, to }));
        all.extend(piece_types().into_iter().map(|piece| Move::Drop { piece, to }));
    }
    all.sort_by_key(|&mv| place_among_all(mv));
    all.iter().map(|mv| Ok(class.call1((mv.to_string(),))?.unbind())).collect()
}

pub fn to_python(py: Python<'_>, mv: Move) -> PyResult<&Bound<'_, PyAny>> {
    Ok(imports(py)?.moves[place_among_all(mv)].bind(py))
}

pub fn list<'py>(py: Python<'py>, moves: &[Move]) -> PyResult<Bound<'py, PyList>> {
    let all = &imports(py)?.moves;
    PyList::new(py, moves.iter().map(|&mv| &all[place_among_all(mv)]))
}

/// The legal move that `text` names.
pub fn parse(game: &Game, text: &str) -> PyResult<Move> {
    let number = game.moves().len() + 1;
    let error = |cause| refusal(GameError::Move { number, text: text.into(), cause });
    game.position().parse_move(text).map_err(error)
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
