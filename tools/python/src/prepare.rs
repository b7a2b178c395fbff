//! All that is set up once.
//!
//! It is done as the package is imported. Were a thread still at it during a fork, the child would
//! wait for that thread for ever.

use std::sync::LazyLock;

use chessquito::{Book, Engine, KingPlacement, Limits, Position, Rules, StopHandle, Variant};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::imports::imports;
use crate::moves;
use crate::parallel::CORES;
use crate::piece::PyPiece;

/// Sets up all that would otherwise be set up at its first use.
#[pyfunction]
pub fn prepare(py: Python) -> PyResult<()> {
    imports(py)?;
    moves::all(py)?;
    LazyLock::force(&CORES);
    prepare_library();
    prepare_bindings(py)
}

/// Its built-in books, and the clock and the choice of instructions that any search needs.
fn prepare_library() {
    for variant in Variant::ALL {
        for placement in KingPlacement::ALL {
            Book::embedded(Rules::new(variant).with_king_placement(placement));
        }
    }
    let mut limits = Limits::default();
    limits.depth = Some(1);
    Engine::new().search(&Position::new(Rules::default()), &limits, &StopHandle::new(), |_| ());
}

/// PyO3 looks up a few names when it first sizes an iterator, and first refuses an argument.
fn prepare_bindings(py: Python) -> PyResult<()> {
    let _ = PyTuple::empty(py).try_iter()?.size_hint();
    let _ = py.get_type::<PyPiece>().call1(("rook", "no colour", 0));
    Ok(())
}
