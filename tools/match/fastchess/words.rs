//! Tells fastchess's flags, which have one dash, from our own words.

use std::ffi::OsString;

use anyhow::{Context, Result, anyhow, bail};
use chessquito_core::text::quote;

pub enum Part {
    Ours(OsString),
    Theirs(Flag),
}

/// A flag, with every word up to the next one.
pub struct Flag {
    pub name: String,
    pub values: Vec<String>,
}

impl Flag {
    pub fn value(&self) -> Result<&str> {
        match &self.values[..] {
            [value] => Ok(value),
            [] => bail!("it needs a value"),
            [_, extra, ..] => bail!("it takes one value, and {} is a second", quote(extra)),
        }
    }

    pub fn number<T: std::str::FromStr>(&self) -> Result<T> {
        let value = self.value()?;
        value.parse().ok().with_context(|| format!("it needs a whole number, not {}", quote(value)))
    }

    /// Each `KEY=VALUE`. A bare word is a key with an empty value.
    pub fn settings(&self) -> impl Iterator<Item = (&str, &str)> {
        self.values.iter().map(|word| word.split_once('=').unwrap_or((word, "")))
    }
}

pub fn split(words: impl IntoIterator<Item = OsString>) -> Result<Vec<Part>> {
    let (mut words, mut parts) = (words.into_iter(), Vec::new());
    while let Some(word) = words.next() {
        let text = word.to_string_lossy();
        // A negative number is a value, and `-h` is ours.
        let is_flag = text.strip_prefix('-').is_some_and(|rest| {
            rest.starts_with(|first: char| first == '-' || first.is_ascii_alphabetic())
        });
        if text == "--" {
            parts.extend([word].into_iter().chain(words.by_ref()).map(Part::Ours));
        } else if is_flag && !text.starts_with("--") && text.len() > 2 {
            parts.push(Part::Theirs(Flag { name: text.into(), values: Vec::new() }));
        } else if !is_flag && let Some(Part::Theirs(flag)) = parts.last_mut() {
            let value = word.into_string();
            flag.values.push(value.map_err(|_| anyhow!("{}: its value is not UTF-8", flag.name))?);
        } else {
            parts.push(Part::Ours(word));
        }
    }
    Ok(parts)
}
