//! The JSON form of a value.

use serde::Serialize;

use crate::rules::Value;

/// `"outcome": "win", "plies": 20`, with `null` plies for a draw.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ValueJson {
    outcome: &'static str,
    plies: Option<u8>,
}

impl From<Value> for ValueJson {
    fn from(value: Value) -> Self {
        Self { outcome: value.outcome().name(), plies: value.plies() }
    }
}
