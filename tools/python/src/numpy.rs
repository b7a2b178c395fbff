//! Passes arrays to numpy and from it, as plain bytes. numpy is imported only when it is used.

use pyo3::buffer::PyUntypedBuffer;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyTuple};

use crate::arguments::{Argument, value_error, wrong_type};

pub const BOOL: &str = "bool";
pub const INT8: &str = "int8";
pub const INT16: &str = "int16";
pub const INT64: &str = "int64";
pub const FLOAT32: &str = "float32";

/// An array of this shape, whose bytes `fill` writes. It starts as zeros.
///
/// numpy owns the memory. Over a `bytearray`, it would be freed by `array.base.clear()`.
#[allow(unsafe_code)]
pub fn array<'py>(
    py: Python<'py>,
    dtype: &str,
    shape: &[usize],
    fill: impl FnOnce(&mut [u8]) -> PyResult<()>,
) -> PyResult<Bound<'py, PyAny>> {
    let array = py.import("numpy")?.call_method1("zeros", (PyTuple::new(py, shape)?, dtype))?;
    let buffer = PyUntypedBuffer::get(&array)?;
    assert!(buffer.is_c_contiguous() && !buffer.readonly(), "numpy.zeros gave an odd array");
    // SAFETY: the buffer keeps these bytes alive, and the array is new, so nobody else can reach them.
    fill(unsafe { std::slice::from_raw_parts_mut(buffer.buf_ptr().cast(), buffer.len_bytes()) })?;
    buffer.release(py);
    Ok(array)
}

/// As [`array()`], for two arrays that are written in one pass.
pub fn array_pair<'py>(
    py: Python<'py>,
    (first_dtype, first_shape): (&str, &[usize]),
    (second_dtype, second_shape): (&str, &[usize]),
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
    dtype: &str,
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
    let bytes = array.call_method1("astype", (INT64,))?.call_method0("tobytes")?;
    let (items, _) = bytes.cast::<PyBytes>()?.as_bytes().as_chunks();
    Ok(items.iter().map(|&item| i64::from_ne_bytes(item)).collect())
}
