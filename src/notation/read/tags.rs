//! What stands in square brackets: a tag, or a remark such as `[#]`.

use crate::notation::plain::QUOTES;
use crate::text::is_invisible;

/// The tags that a game has once, so that another of them can only be the next game's.
const ROSTER: [&str; 7] = ["Event", "Site", "Date", "Round", "White", "Black", "Result"];

pub(super) struct Tag<'a> {
    pub name: String,
    pub value: String,
    /// Whether its value was in quotes, as a remark's words would not be.
    pub is_quoted: bool,
    /// Whether it has its closing bracket. If not, it may go on in the next line.
    pub is_closed: bool,
    /// The text after it.
    pub rest: &'a str,
}

pub(super) fn is_in_roster(name: &str) -> bool {
    ROSTER.iter().any(|own| own.eq_ignore_ascii_case(name))
}

impl<'a> Tag<'a> {
    /// The tag that `text` starts with, however loosely it is written.
    pub fn split(text: &'a str) -> Option<Self> {
        let inside = text
            .strip_prefix('[')?
            .trim_start_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let is_in_name = |c: char| {
            c.is_alphanumeric() || " _-:=".contains(c) || c.is_whitespace() || is_invisible(c)
        };
        let (words, after) =
            inside.split_at(inside.find(|c| !is_in_name(c)).unwrap_or(inside.len()));
        if !words.starts_with(char::is_alphabetic) {
            return None;
        }
        let name =
            |words: &str| words.chars().filter(|&c| c.is_alphanumeric() || c == '_').collect();
        if let Some(quoted) = after.strip_prefix(QUOTES) {
            let (value, rest) =
                quoted_value(quoted, true).or_else(|| quoted_value(quoted, false)).unzip();
            let value = value.unwrap_or_else(|| loose_value(quoted));
            let is_closed = rest.is_some() || quoted.ends_with(']');
            return Some(Self {
                name: name(words),
                value,
                is_quoted: true,
                is_closed,
                rest: rest.unwrap_or_default(),
            });
        }
        let (first, value) = inside.split_at(words.find(char::is_whitespace)?);
        // A FEN has brackets of its own.
        let mut depth = 1;
        let end = value.find(|c| {
            depth += i32::from(c == '[') - i32::from(c == ']');
            depth == 0
        });
        let (value, rest) = value.split_at(end.map_or(value.len(), |end| end + 1));
        Some(Self {
            name: name(first),
            value: loose_value(value),
            is_quoted: false,
            is_closed: end.is_some(),
            rest,
        })
    }
}

/// People leave quotes and backslashes unescaped, so only a quote before the bracket ends the value.
fn quoted_value(text: &str, has_escapes: bool) -> Option<(String, &str)> {
    let (mut value, mut chars) = (String::new(), text.chars());
    loop {
        let c = chars.next()?;
        if QUOTES.contains(&c)
            && let Some(after) = chars.as_str().trim_start().strip_prefix(']')
        {
            return Some((value, after));
        }
        let escapes = has_escapes && c == '\\' && chars.as_str().starts_with(['"', '\\']);
        value.push(if escapes { chars.next()? } else { c });
    }
}

/// A value without whatever it has of its bracket and its quotes.
pub(super) fn loose_value(text: &str) -> String {
    let text = text.trim();
    let is_quote = |c| QUOTES.contains(&c) || "'‘’".contains(c);
    text.strip_suffix(']').unwrap_or(text).trim().trim_matches(is_quote).into()
}
