//! Undoes what word processors and web pages do to a move or a FEN.

use std::borrow::Cow;

use crate::text::is_invisible;

pub(super) const QUOTES: [char; 7] = ['"', '“', '”', '„', '«', '»', '″'];

/// `text` with plain dashes, quotes, spaces and signs, and without what cannot be seen.
pub(super) fn plain(text: &str) -> Cow<'_, str> {
    if text.is_ascii() {
        return text.into();
    }
    let mut plain = String::with_capacity(text.len());
    for c in text.chars().filter(|&c| !is_invisible(c)) {
        match c {
            '…' => plain += "...",
            '‼' => plain += "!!",
            '⁇' => plain += "??",
            '⁉' => plain += "!?",
            '⁈' => plain += "?!",
            '½' => plain += "1/2",
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '×' | '✕' => plain.push('x'),
            '⁄' | '∕' => plain.push('/'),
            '†' => plain.push('+'),
            '‡' => plain.push('#'),
            // The wide forms of East Asian keyboards.
            '！'..='～' => plain.extend(char::from_u32(c as u32 - '！' as u32 + '!' as u32)),
            _ if QUOTES.contains(&c) => plain.push('"'),
            _ if c.is_whitespace() => plain.push(' '),
            _ => plain.push(c),
        }
    }
    plain.into()
}

/// The rest of `text`, if it starts with `word` in any letter case.
pub(super) fn strip_word<'a>(text: &'a str, word: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(word.len())?;
    (start.eq_ignore_ascii_case(word) && !rest.starts_with(char::is_alphanumeric)).then_some(rest)
}
