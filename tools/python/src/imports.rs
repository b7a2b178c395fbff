//! What this module takes from Python. `prepare` looks it all up as the package is imported.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyString;

pub struct Imports {
    pub decode: Py<PyAny>,
    pub headers: Py<PyAny>,
    pub legal_moves: Py<PyAny>,
    /// The name of the attribute in which each of those two keeps its board.
    pub board_attribute: Py<PyString>,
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
            random: py.import("random")?.unbind(),
            subclasses: py.import("chessquito._subclasses")?.unbind(),
        })
    })
}
