//! A game as it is collected from the text, before its moves are checked.

use super::error::{ReadError, ReadErrorKind as Kind};
use super::record::{Record, append_note, find_tag};
use crate::notation::{GameError, Reading};
use crate::rules::{Rules, Variant};

#[derive(Default)]
pub(super) struct Draft {
    tags: Vec<(String, String)>,
    tag_lines: Vec<usize>,
    /// Each word of the main line, with its line number.
    moves: Vec<(String, usize)>,
    notes: Vec<String>,
    pub bytes: usize,
    /// Whether the tags are over.
    pub in_movetext: bool,
    /// Whether an error was reported, so that the rest of the game is only skipped.
    pub failed: bool,
}

impl Draft {
    pub fn has_tag(&self, name: &str) -> bool {
        find_tag(&self.tags, name).is_some()
    }

    pub fn move_count(&self) -> usize {
        self.moves.len()
    }

    pub fn add_tag(&mut self, name: &str, value: String, line: usize) {
        if !self.failed {
            self.tags.push((name.to_owned(), value));
            self.tag_lines.push(line);
        }
    }

    pub fn add_move(&mut self, word: &str, line: usize) {
        self.in_movetext = true;
        if !self.failed {
            self.moves.push((word.to_owned(), line));
        }
    }

    pub fn add_note(&mut self, text: &str) {
        if !self.failed {
            append_note(&mut self.notes, self.moves.len(), text);
        }
    }

    /// Checks the game. There is none if only comments were read, or if it has failed already.
    pub fn finish(self, reading: Reading) -> Option<Result<Record, ReadError>> {
        let is_blank = self.tags.is_empty() && self.moves.is_empty();
        (!is_blank && !self.failed).then(|| self.into_record(reading))
    }

    fn into_record(self, mut reading: Reading) -> Result<Record, ReadError> {
        let mut fen = None;
        for ((name, value), &line) in self.tags.iter().zip(&self.tag_lines) {
            let at_line = |cause| ReadError { line, kind: cause };
            if name.eq_ignore_ascii_case("FEN") {
                fen = Some((value.as_str(), line));
            } else if name.eq_ignore_ascii_case("Variant") {
                let tagged: Variant = value.parse().map_err(|error| at_line(Kind::Rule(error)))?;
                if let Some(asked) = reading.variant.replace(tagged).filter(|&own| own != tagged) {
                    return Err(at_line(Kind::OtherVariant { tagged, asked }));
                }
            } else if Rules::is_house_rule(name) {
                let rules = reading.rules.with_house_rule(name, value);
                reading.rules = rules.map_err(|error| at_line(Kind::Rule(error)))?;
            }
        }
        let words: Vec<&str> = self.moves.iter().map(|(word, _)| word.as_str()).collect();
        let game = reading.game(fen.map(|(fen, _)| fen), &words).map_err(|error| {
            let line = match error {
                GameError::Fen(_) => fen.map_or(0, |(_, line)| line),
                GameError::Move { number, .. } | GameError::French { number, .. } => {
                    self.moves[number - 1].1
                }
            };
            ReadError { line, kind: Kind::Game(error) }
        })?;
        let lines = self.tag_lines.into_iter().chain(self.moves.first().map(|(_, line)| *line));
        Ok(Record { tags: self.tags, game, notes: self.notes, line: lines.min().unwrap_or(1) })
    }
}
