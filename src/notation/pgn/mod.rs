//! Game records in PGN.

mod draft;
mod read;
mod write;

pub use read::{PgnError, Reader};

use crate::rules::Game;

/// A game with its tags and notes. `Display` writes it as PGN.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Record {
    /// The tags, in order. The writer supplies those that give the rules and the starting position.
    pub tags: Vec<(String, String)>,
    /// The main line.
    pub game: Game,
    /// Comments, glyphs and variations, as PGN text: entry `n` follows the first `n` moves.
    pub notes: Vec<String>,
    /// The line on which the game starts, if it was read from a text.
    pub line: usize,
}

impl Record {
    /// A record with no tags or notes.
    pub fn new(game: Game) -> Self {
        Self { tags: Vec::new(), game, notes: Vec::new(), line: 0 }
    }

    /// The value of a tag, whatever the case of its name. PGN writes an unknown one as `?`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name).filter(|&value| value != "?")
    }

    /// Adds a tag.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds a comment after the first `moves` moves.
    pub fn add_comment(&mut self, moves: usize, comment: &str) {
        self.add_note(moves, &format!("{{{}}}", comment.replace('}', ")")));
    }

    /// Adds PGN text, such as a glyph, after the first `moves` moves.
    pub fn add_note(&mut self, moves: usize, note: &str) {
        append_note(&mut self.notes, moves, &format!(" {note}"));
    }

    /// The result by the rules; failing that, the one in the tags; failing that, `*`.
    pub fn result(&self) -> &str {
        let by_rules = self.game.position().ending().map(|ending| ending.result());
        by_rules.or_else(|| self.tag("Result").and_then(read_result)).unwrap_or("*")
    }
}

fn find_tag<'a>(tags: &'a [(String, String)], name: &str) -> Option<&'a str> {
    tags.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)).map(|(_, value)| value.as_str())
}

fn append_note(notes: &mut Vec<String>, moves: usize, text: &str) {
    notes.resize(notes.len().max(moves + 1), String::new());
    notes[moves].push_str(text);
}

/// The standard spelling of a result, as typed or as a word processor changed it.
fn read_result(word: &str) -> Option<&'static str> {
    match word.replace(['–', '—', '−', ':'], "-").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "½-½" | "1/2" | "0.5-0.5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
