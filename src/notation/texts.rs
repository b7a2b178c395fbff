//! Reads a whole text, in whichever form it is.

use std::io::BufRead;

use super::form::Form;
use super::pgn::Reader;
use super::{ReadError, ReadErrorKind, Reading, Record};
use crate::text::Lines;

impl Reading {
    /// The games of a PGN text, one at a time and in bounded memory. A bad game costs only itself.
    /// A game's own tags override the house rules.
    ///
    /// ```
    /// use chessquito::Reading;
    ///
    /// let text = "[White \"Zoé\"]\n1. Q@a1 R@d4 *\n\n1. Q@a9 *";
    /// let games: Vec<_> = Reading::default().games(text.as_bytes()).collect();
    /// assert_eq!(games[0].as_ref().unwrap().tag("White"), Some("Zoé"));
    /// assert_eq!(games[1].as_ref().unwrap_err().line, 4);
    /// ```
    pub fn games(self, input: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
        Reader::new(input, self)
    }

    /// The position or the first game that a text holds, such as one that a person has pasted.
    pub fn first(self, text: &str) -> Option<Result<Record, ReadError>> {
        let text = text.trim_start_matches('\u{feff}').trim();
        match Form::of(text) {
            Form::Fen => self.numbered_line(1, text),
            Form::Pgn | Form::Moves => self.games(text.as_bytes()).next(),
        }
    }

    /// The games of a text that is PGN, or else has a FEN or a list of moves on each line.
    pub fn list(mut self, text: &[u8]) -> Box<dyn Iterator<Item = Result<Record, ReadError>> + '_> {
        let is_comment =
            |text: &str| ["#", ";", "%", "//"].iter().any(|mark| text.starts_with(mark));
        let lines = Lines::new(text).map_while(Result::ok);
        let mut lines = lines
            .filter(move |line| {
                !line
                    .text
                    .as_deref()
                    .map(str::trim)
                    .is_ok_and(|text| text.is_empty() || is_comment(text))
            })
            .peekable();
        if lines.peek().is_some_and(|line| line.text.as_deref().map(Form::of) == Ok(Form::Pgn)) {
            return Box::new(self.games(text));
        }
        Box::new(lines.filter_map(move |line| {
            let fail = |kind| Some(Err(ReadError { line: line.number, kind }));
            match line.text {
                Err(error) => fail(ReadErrorKind::LongLine(error)),
                Ok(text) if text.contains('\0') => fail(ReadErrorKind::Binary),
                Ok(text) => Some(self.numbered_line(line.number, &text)?.inspect(|record| {
                    // Later lines need not show their variant.
                    self.variant = Some(record.game.start().rules().variant());
                })),
            }
        }))
    }

    fn numbered_line(self, line: usize, text: &str) -> Option<Result<Record, ReadError>> {
        let game =
            self.line(text)?.map_err(|error| ReadError { line, kind: ReadErrorKind::Game(error) });
        Some(game.map(|game| {
            let mut record = Record::new(game);
            record.line = line;
            record
        }))
    }
}
