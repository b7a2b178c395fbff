//! A line of input, split for each protocol.

use crate::text::{LineError, is_invisible};

#[rustfmt::skip]
const UCI_COMMANDS: [&str; 18] = [
    "uci", "debug", "isready", "setoption", "register", "ucinewgame", "newgame", "position", "go",
    "stop", "ponderhit", "fen", "legal", "status", "d", "xboard", "help", "quit",
];

/// A line that is not blank.
pub(super) struct Message {
    /// The first word, in lower case.
    pub keyword: String,
    pub text: String,
    /// If this is set, `text` is only what could be read of the line.
    pub error: Option<LineError>,
    /// UCI skips the words that it does not know. This is the first that it does, and where it starts.
    uci_command: Option<(&'static str, usize)>,
}

/// A line, as UCI reads it.
pub(super) struct UciCommand<'a> {
    pub skipped: &'a str,
    /// Empty if the line has no command at all.
    pub name: &'static str,
    pub arguments: &'a str,
}

impl Message {
    pub fn new(line: Result<String, LineError>) -> Option<Self> {
        let (text, error) = match line {
            Ok(text) => {
                (text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c)).to_owned(), None)
            }
            Err(error) => (error.text().to_owned(), Some(error)),
        };
        let keyword =
            text.split_whitespace().next().or(error.as_ref().map(|_| ""))?.to_ascii_lowercase();
        let mut at = 0;
        let uci_command = text.split_inclusive(char::is_whitespace).find_map(|word| {
            let start = at;
            at += word.len();
            Some((
                *UCI_COMMANDS.iter().find(|own| own.eq_ignore_ascii_case(word.trim_end()))?,
                start,
            ))
        });
        // A comment in a script may well have the word "go" in it.
        let uci_command =
            uci_command.filter(|&(_, at)| at == 0 || error.is_none() && !text.starts_with('#'));
        Some(Self { keyword, text, error, uci_command })
    }

    /// What follows the first word.
    pub fn arguments(&self) -> &str {
        self.text[self.keyword.len()..].trim()
    }

    pub fn as_uci(&self) -> UciCommand<'_> {
        let (name, at) = self.uci_command.unwrap_or(("", self.text.len()));
        UciCommand {
            skipped: self.text[..at].trim_end(),
            name,
            arguments: self.text[at + name.len()..].trim(),
        }
    }

    /// The UCI command that will be carried out, or nothing.
    pub fn uci_name(&self) -> &'static str {
        self.uci_command.filter(|_| self.error.is_none()).map_or("", |(name, _)| name)
    }
}
