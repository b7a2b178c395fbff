//! Passes arrays to numpy and from it, as plain bytes. numpy is imported only when it is used.

use pyo3::prelude::*;
use pyo3::types::{PyByteArray, PyBytes, PyTuple};

use crate::arguments::{Argument, value_error, wrong_type};

/// The type of an array's items.
#[derive(Clone, Copy)]
pub struct Dtype {
    name: &'static str,
    bytes: usize,
}

pub const BOOL: Dtype = Dtype { name: "bool", bytes: 1 };
pub const INT8: Dtype = Dtype { name: "int8", bytes: 1 };
pub const INT16: Dtype = Dtype { name: "int16", bytes: 2 };
pub const INT64: Dtype = Dtype { name: "int64", bytes: 8 };
pub const FLOAT32: Dtype = Dtype { name: "float32", bytes: 4 };

/// An array of this shape, whose bytes `fill` writes. It starts as zeros.
pub fn array<'py>(
    py: Python<'py>,
    dtype: Dtype,
    shape: &[usize],
    fill: impl FnOnce(&mut [u8]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let bytes = PyByteArray::new_with(py, dtype.bytes * shape.iter().product::<usize>(), fill)?;
    py.import("numpy")?.getattr("ndarray")?.call1((PyTuple::new(py, shape)?, dtype.name, bytes))
}

/// As [`array()`], for two arrays that are written in one pass.
pub fn array_pair<'py>(
    py: Python<'py>,
    (first_dtype, first_shape): (Dtype, &[usize]),
    (second_dtype, second_shape): (Dtype, &[usize]),
    fill: impl FnOnce(&mut [u8], &mut [u8]) -> PyResult<()>,
) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
    let mut second = None;
    let first = array(py, first_dtype, first_shape, |first| {
        second = Some(array(py, second_dtype, second_shape, |second| fill(first, second))?);
        Ok(())
    })?;
    Ok((first, second.expect("it is made as the first is filled")))
}

/// An array with one item for each of `values`, which are already in their bytes.
pub fn vector<'py, const BYTES: usize>(
    py: Python<'py>,
    dtype: Dtype,
    values: impl ExactSizeIterator<Item = [u8; BYTES]>,
) -> PyResult<Bound<'py, PyAny>> {
    array(py, dtype, &[values.len()], |bytes| {
        for (item, value) in bytes.as_chunks_mut().0.iter_mut().zip(values) {
            *item = value;
        }
        Ok(())
    })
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
    let bytes = array.call_method1("astype", (INT64.name,))?.call_method0("tobytes")?;
    let (items, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(items.iter().map(|&item| i64::from_ne_bytes(item)).collect())
}
