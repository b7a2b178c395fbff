//! The options that an engine declares to `chessquito.serve`, and their current values.

use std::sync::Mutex;

use chessquito::protocol::{OptionKind, check_option_name};
use pyo3::prelude::*;
use pyo3::types::PyMapping;

use crate::arguments::{Argument, quoted, value_error, wrong_type};
use crate::state::lock;

#[derive(Clone, IntoPyObject)]
pub enum OptionValue {
    Spin(i64),
    Check(bool),
    Text(String),
}

struct Declared {
    name: String,
    kind: OptionKind,
    value: Mutex<OptionValue>,
}

/// In the order that they were declared.
pub struct Options(Vec<Declared>);

impl Options {
    pub fn declare(given: Argument) -> PyResult<Self> {
        let mapping =
            given.cast::<PyMapping>().map_err(|_| wrong_type("options", "a dict", given))?;
        let mut options = Self(Vec::new());
        for item in mapping.items()? {
            let (key, default): (Bound<PyAny>, Bound<PyAny>) = item.extract()?;
            let name: String =
                key.extract().map_err(|_| wrong_type("an option's name", "a string", &key))?;
            let subject = format!("the option {}", quoted(&key));
            check_option_name(&name).map_err(|cause| value_error(format!("{subject}: {cause}")))?;
            if options.find(&name).is_some() {
                return Err(value_error(format!(
                    "{subject} differs from another only in letter case"
                )));
            }
            let (kind, value) = read_default(&subject, &default)?;
            options.0.push(Declared { name, kind, value: Mutex::new(value) });
        }
        Ok(options)
    }

    pub fn declared(&self) -> impl Iterator<Item = (&str, OptionKind)> {
        self.0.iter().map(|option| (option.name.as_str(), option.kind.clone()))
    }

    pub fn values(&self) -> Vec<(String, OptionValue)> {
        self.0.iter().map(|option| (option.name.clone(), lock(&option.value).clone())).collect()
    }

    /// It returns `false` if there is no such option. A bad value changes nothing.
    pub fn set(&self, name: &str, text: &str) -> Result<bool, String> {
        let Some(Declared { name, kind, value }) = self.find(name) else { return Ok(false) };
        let new_value = match kind {
            OptionKind::Spin { .. } => kind.number(name, text).map(OptionValue::Spin),
            OptionKind::Check(_) => OptionKind::switch(name, text).map(OptionValue::Check),
            // This is how UCI spells the empty string.
            _ if text == "<empty>" => Ok(OptionValue::Text(String::new())),
            _ => Ok(OptionValue::Text(text.into())),
        };
        *lock(value) = new_value.map_err(|error| error.to_string())?;
        Ok(true)
    }

    fn find(&self, name: &str) -> Option<&Declared> {
        self.0.iter().find(|option| option.name.to_lowercase() == name.to_lowercase())
    }
}

fn read_default(subject: &str, given: Argument) -> PyResult<(OptionKind, OptionValue)> {
    if let Ok(default) = given.extract::<bool>() {
        return Ok((OptionKind::Check(default), OptionValue::Check(default)));
    }
    if let Ok(default) = given.extract::<String>() {
        // Python's `splitlines` ends a line at the two separators too.
        if default.contains(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}')) {
            let cause = format!("its default must be one line of text, not {}", quoted(given));
            return Err(value_error(format!("{subject}: {cause}")));
        }
        return Ok((OptionKind::Text(default.clone()), OptionValue::Text(default)));
    }
    let Ok([default, min, max]) = given.extract::<[i64; 3]>() else {
        let wanted = "three whole numbers of 64 bits (default, least, most), a bool or a string";
        return Err(wrong_type(subject, wanted, given));
    };
    if !(min..=max).contains(&default) {
        return Err(value_error(format!(
            "{subject}: its default, {default}, is not from {min} to {max}; the order is (default, least, most)"
        )));
    }
    Ok((OptionKind::Spin { default, min, max }, OptionValue::Spin(default)))
}
