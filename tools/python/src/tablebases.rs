//! `chessquito.set_table_memory`.

use chessquito::Tablebases;
use pyo3::prelude::*;

use crate::arguments::{Argument, number};

/// Sets the most memory, in MB, for the tables that the engines of a busy process make unasked.
///
/// It is 200 at first, and 0 forbids them. They make exact answers quicker, and change none.
#[pyfunction]
pub fn set_table_memory(megabytes: Argument) -> PyResult<()> {
    Tablebases::shared().set_memory(number("megabytes", megabytes, 0..=u32::MAX as usize)?);
    Ok(())
}
