//! What the module takes from Python, and all else that is set up once.
//!
//! It is all done as the package is imported. Were a thread still at it during a fork, the child
//! would wait for that thread for ever.

use std::sync::LazyLock;

use chessquito::{Book, Engine, KingPlacement, Limits, Position, Rules, StopHandle, Variant};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{PyString, PyTuple};

use crate::cores::CORES;
use crate::moves;
use crate::piece::Piece;

pub struct Imports {
    pub decode: Py<PyAny>,
    pub headers: Py<PyAny>,
    pub legal_moves: Py<PyAny>,
    /// The name of the attribute in which each of those two keeps its board.
    pub board_attribute: Py<PyString>,
    pub moves: Vec<Py<PyAny>>,
    pub random: Py<PyModule>,
    pub subclasses: Py<PyModule>,
}

pub fn imports(py: Python) -> PyResult<&'static Imports> {
    static IMPORTS: PyOnceLock<Imports> = PyOnceLock::new();
    IMPORTS.get_or_try_init(py, || {
        let import = |module: &str, name: &str| py.import(module)?.getattr(name);
        Ok(Imports {
            decode: import("chessquito._decode", "decode")?.unbind(),
            headers: import("chessquito._headers", "Headers")?.unbind(),
            legal_moves: import("chessquito._legal_moves", "LegalMoves")?.unbind(),
            board_attribute: PyString::intern(py, "_board").unbind(),
            moves: moves::make_all(&import("chessquito._move", "Move")?)?,
            random: py.import("random")?.unbind(),
            subclasses: py.import("chessquito._subclasses")?.unbind(),
        })
    })
}

/// Sets up all that would otherwise be set up at its first use.
#[pyfunction]
pub fn prepare(py: Python) -> PyResult<()> {
    imports(py)?;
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
    let _ = py.get_type::<Piece>().call1(("rook", "no colour", 0));
    Ok(())
}
