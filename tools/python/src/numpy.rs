//! Passes arrays to numpy and from it, as plain bytes. numpy is imported only when it is used.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyTuple};

use crate::arguments::{Argument, value_error, wrong_type};

/// An array of this shape, whose bytes `fill` writes. It starts as zeros.
pub fn array<'py, T>(
    py: Python<'py>,
    dtype: (&str, usize),
    shape: &[usize],
    fill: impl FnOnce(&mut [u8]) -> PyResult<T>,
) -> PyResult<(Bound<'py, PyAny>, T)> {
    let (name, item_bytes) = dtype;
    let mut filled = None;
    let bytes = PyByteArray::new_with(py, item_bytes * shape.iter().product::<usize>(), |bytes| {
        filled = Some(fill(bytes)?);
        Ok(())
    })?;
    let array =
        py.import("numpy")?.getattr("ndarray")?.call1((PyTuple::new(py, shape)?, name, bytes))?;
    Ok((array, filled.expect("it was called")))
}

pub const BOOL: (&str, usize) = ("bool", 1);
pub const INT8: (&str, usize) = ("int8", 1);
pub const INT16: (&str, usize) = ("int16", 2);
pub const INT64: (&str, usize) = ("int64", 8);
pub const FLOAT32: (&str, usize) = ("float32", 4);

/// An array with one item for each of `values`, which are already in their bytes.
pub fn vector<'py, const BYTES: usize>(
    py: Python<'py>,
    dtype: (&str, usize),
    values: impl ExactSizeIterator<Item = [u8; BYTES]>,
) -> PyResult<Bound<'py, PyAny>> {
    let (array, ()) = array(py, dtype, &[values.len()], |bytes| {
        for (item, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
            *item = value;
        }
        Ok(())
    })?;
    Ok(array)
}

/// The items of anything that numpy reads as `count` whole numbers in a row.
pub fn whole_numbers(name: &str, given: Argument, count: usize) -> PyResult<Vec<i64>> {
    let array = given.py().import("numpy")?.call_method1("asarray", (given,))?;
    let shape = array.getattr("shape")?;
    if shape.extract::<Vec<usize>>()? != [count] {
        return Err(value_error(format!("{name} must have the shape ({count},), not {shape}")));
    }
    if !matches!(array.getattr("dtype")?.getattr("kind")?.extract()?, 'i' | 'u') {
        return Err(wrong_type(name, "whole numbers", &array.getattr("dtype")?));
    }
    let bytes = array.call_method1("astype", (INT64.0,))?.call_method0("tobytes")?;
    let (items, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(items.iter().map(|&item| i64::from_ne_bytes(item)).collect())
}
