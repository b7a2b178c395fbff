//! Makes sense of a line that an engine printed.

use std::time::Duration;

use super::info::Claim;

/// A line that is not mere search output.
pub struct Heard {
    pub text: String,
    /// When it was read, so that a busy referee costs the engine no time.
    pub at: Duration,
    /// From the `info` lines since the last `bestmove` or `readyok`.
    pub claim: Claim,
}

impl Heard {
    /// What follows the first word, if that is `keyword`.
    pub fn after(&self, keyword: &str) -> Option<&str> {
        after(&self.text, keyword)
    }
}

/// The rest of a line that starts with these words, however they are spaced.
pub fn after<'a>(line: &'a str, words: &str) -> Option<&'a str> {
    words.split(' ').try_fold(line.trim(), |line, wanted| {
        let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (first == wanted).then(|| rest.trim_start())
    })
}

/// The line without a terminal's codes for colours and titles.
pub fn without_escapes(line: String) -> String {
    const ESCAPE: char = '\x1b';
    if !line.contains(ESCAPE) {
        return line;
    }
    let mut parts = line.split(ESCAPE);
    let first = parts.next().unwrap_or_default();
    let rests = parts.map(|part| {
        let mut chars = part.chars();
        match chars.next() {
            Some('[') => drop(chars.find(|c| ('@'..='~').contains(c))),
            Some(']') => drop(chars.find(|&c| c == '\x07')),
            Some('(' | ')') => drop(chars.next()),
            _ => {}
        }
        chars.as_str()
    });
    std::iter::once(first).chain(rests).collect()
}
