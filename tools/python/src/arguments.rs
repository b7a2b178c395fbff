//! Checks what callers pass. A wrong value is a `ValueError`, and a wrong type a `TypeError`.

use std::fmt::Display;
use std::ops::RangeInclusive;

use chessquito::text::{counted, excerpt};
use chessquito::{Color, HouseRule, Piece, Reading, Rules, Square, Variant};
use pyo3::exceptions::{PyMemoryError, PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyIterator, PyString};

use crate::imports::imports;

/// An argument that is checked here, for a better message than its conversion would give.
pub type Argument<'a, 'py> = &'a Bound<'py, PyAny>;
pub type Kwargs<'a, 'py> = &'a Bound<'py, PyDict>;

pub fn value_error(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

pub fn memory_error(count: usize, noun: &str) -> PyErr {
    let wanted = counted(count as u64, noun);
    PyMemoryError::new_err(format!("there is too little memory for {wanted}"))
}

/// The start of an object's `repr`. Every error that quotes what it was given goes through here.
#[pyfunction]
pub fn quoted(given: Argument) -> String {
    given.repr().map_or_else(|_| "that".into(), |text| excerpt(&text.to_string()))
}

/// As [`quoted`], for a text that has been taken out of its object.
pub fn quoted_text(text: &str) -> String {
    Python::attach(|py| quoted(&PyString::new(py, text)))
}

pub fn wrong_type(name: &str, wanted: &str, given: Argument) -> PyErr {
    PyTypeError::new_err(format!("{name} must be {wanted}, not {}", quoted(given)))
}

/// A text is refused, since its letters would be taken for the items.
pub fn items<'py>(name: &str, given: Argument<'_, 'py>) -> PyResult<Bound<'py, PyIterator>> {
    if given.is_instance_of::<PyString>() {
        return Err(wrong_type(name, "a list or another iterable", given));
    }
    given.try_iter()
}

pub fn number<T>(name: &str, given: Argument, range: RangeInclusive<T>) -> PyResult<T>
where
    T: TryFrom<u64> + PartialOrd + Display,
{
    let whole = match given.extract::<u64>() {
        Ok(whole) => T::try_from(whole).ok(),
        Err(error) if error.is_instance_of::<PyOverflowError>(given.py()) => None,
        Err(_) => return Err(wrong_type(name, "a whole number", given)),
    };
    whole.filter(|whole| range.contains(whole)).ok_or_else(|| {
        let (least, most) = (range.start(), range.end());
        value_error(format!("{name} must be from {least} to {most}, not {}", quoted(given)))
    })
}

/// With none, it comes from Python's `random`, which `random.seed` fixes and a fork renews.
pub fn seed(py: Python, given: Option<Argument>) -> PyResult<u64> {
    match given {
        Some(given) => number("seed", given, 0..=u64::MAX),
        None => imports(py)?.random.bind(py).call_method1("getrandbits", (u64::BITS,))?.extract(),
    }
}

/// As in python-chess, White is `True`.
pub fn color(is_white: bool) -> Color {
    if is_white { Color::White } else { Color::Black }
}

pub fn square(name: &str) -> PyResult<Square> {
    let unknown = |_| value_error(format!("{} is not a square from a1 to d4", quoted_text(name)));
    name.parse().map_err(unknown)
}

/// Each kind of piece that any variant has.
pub fn piece_types() -> Vec<Piece> {
    let mut pieces = Variant::ALL.map(Variant::pieces).concat();
    pieces.sort_by_key(|&piece| piece as usize);
    pieces.dedup();
    pieces
}

pub fn piece_type(name: &str) -> PyResult<Piece> {
    piece_types().into_iter().find(|piece| piece.name() == name).ok_or_else(|| {
        let names = Vec::from_iter(piece_types().into_iter().map(Piece::name)).join(", ");
        value_error(format!("piece_type must be one of {names}, not {}", quoted_text(name)))
    })
}

/// With no variant, the pieces decide.
pub fn reading(variant: Option<&str>, house_rules: Option<Kwargs>) -> PyResult<Reading> {
    let mut reading = Reading::default();
    reading.variant = variant.map(read_variant).transpose()?;
    reading.rules = with_house_rules(Rules::new(reading.variant.unwrap_or_default()), house_rules)?;
    Ok(reading)
}

/// `rules`, with those changed that the keywords name.
pub fn with_house_rules(mut rules: Rules, house_rules: Option<Kwargs>) -> PyResult<Rules> {
    for (keyword, value) in house_rules.into_iter().flatten() {
        let key: &str = keyword.extract()?;
        let Some(rule) = HouseRule::ALL.iter().find(|rule| rule.key == key) else {
            let unknown = format!("unexpected keyword argument {}", quoted(&keyword));
            return Err(PyTypeError::new_err(unknown));
        };
        rules = rules.with_house_rule(rule.name, value.str()?.to_str()?).map_err(value_error)?;
    }
    Ok(rules)
}

pub fn rules(variant: &str, house_rules: Option<Kwargs>) -> PyResult<Rules> {
    Ok(reading(Some(variant), house_rules)?.rules)
}

fn read_variant(text: &str) -> PyResult<Variant> {
    // In python-chess, a board's first argument is its FEN.
    let advice = if text.contains('/') { "; give a position as fen=" } else { "" };
    text.parse().map_err(|error| value_error(format!("{error}{advice}")))
}
