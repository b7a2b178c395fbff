//! The library's answers reach Python as their JSON, so that no shape is written twice.

use pyo3::prelude::*;
use serde::Serialize;

use crate::imports::imports;

/// An instance of the `class` of this name in `chessquito.answers`.
pub fn answer(py: Python, class: &str, data: &impl Serialize) -> PyResult<Py<PyAny>> {
    let json = serde_json::to_string(data).expect("every key is a string");
    imports(py)?.decode.call1(py, (class, json))
}
