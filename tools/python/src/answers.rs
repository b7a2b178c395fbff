//! The library's answers reach Python as their JSON, so that no shape is written twice.

use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use serde::Serialize;

/// An instance of the `class` of this name in `chessquito.answers`.
pub fn answer(py: Python, class: &str, data: &impl Serialize) -> PyResult<Py<PyAny>> {
    static DECODE: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let json = serde_json::to_string(data).expect("every key is a string");
    Ok(DECODE.import(py, "chessquito._decode", "decode")?.call1((class, json))?.unbind())
}
