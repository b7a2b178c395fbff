//! A line that an engine printed.

use std::time::Duration;

use super::claim::Claim;

/// A line that is not mere search output.
pub struct OutputLine {
    pub text: String,
    /// When it was read, so that a busy referee costs the engine no time.
    pub at: Duration,
    /// For a `bestmove` or `readyok`, what the `info` lines have said since the last of those.
    pub claim: Claim,
}

impl OutputLine {
    /// What follows the first word, if that is `keyword`.
    pub fn after(&self, keyword: &str) -> Option<&str> {
        after(&self.text, keyword)
    }

    /// The error that it reports: as our protocol does, or as chess engines refuse an option.
    pub fn error(&self) -> Option<&str> {
        let remark = self.after("info string");
        if let Some(error) = remark.and_then(|text| text.strip_prefix("error")) {
            return Some(error.trim_start_matches([':', ' ']));
        }
        let text = remark.unwrap_or(self.text.trim());
        let starts_with = |start: &&str| {
            text.get(..start.len()).is_some_and(|own| own.eq_ignore_ascii_case(start))
        };
        ["no such option", "unknown option", "error: "].iter().any(starts_with).then_some(text)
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
    if line.contains('\x1b') { anstream::adapter::strip_str(&line).to_string() } else { line }
}
