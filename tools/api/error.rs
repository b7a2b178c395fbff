//! Errors as data, so that a front end can say them in its own words.

use crate::Details;
use chessquito_core::text::excerpt;
use chessquito_core::{ErrorCode, GameError, IllegalMove, ReadError, RuleError, Rules, SetupError};
use serde::Serialize;

/// Why a request has no answer. Its JSON is `{"error": "…", "code": "…", "details": {…}}`.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Refusal"))]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// The cause, in English.
    #[serde(rename = "error")]
    pub message: String,
    /// The kind of cause, such as `occupied`. Later versions may add more.
    pub code: &'static str,
    /// A finer kind, for `bad-fen` and `bad-pgn`, such as `ranks`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub fault: Option<&'static str>,
    /// What the cause is about.
    pub details: Box<Details>,
}

impl Error {
    /// An error with no details, for a front end's own refusals.
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { message: message.to_string(), code, fault: None, details: Box::default() }
    }

    pub(super) fn bad_json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        Self::new("bad-request", format!("bad JSON: {}", with_excerpt(&message).unwrap_or(message)))
    }

    pub(super) fn needs_book(rules: Rules) -> Self {
        let mut error = Self::new("needs-book", format!("this needs the book for {rules}"));
        error.details.rules = Some(rules);
        error
    }
}

/// Cuts the input that serde quotes whole, as in ``unknown field `INPUT`, expected `fen` ``.
fn with_excerpt(message: &str) -> Option<String> {
    let (found, expected) = message.rsplit_once(", expected ")?;
    let mark = found.chars().find(|c| matches!(c, '`' | '"'))?;
    let (cause, input) = found.strip_suffix(mark)?.split_once(mark)?;
    Some(format!("{cause}{mark}{}{mark}, expected {expected}", excerpt(input)))
}

macro_rules! from_coded {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                let mut details = Box::<Details>::default();
                let whole = error.code(&mut details);
                details.text = details.text.as_deref().map(excerpt);
                let (code, fault) = whole.split_once('/').unzip();
                Self { message: error.to_string(), code: code.unwrap_or(whole), fault, details }
            }
        }
    )*};
}

from_coded!(RuleError, IllegalMove, SetupError, GameError, ReadError);
