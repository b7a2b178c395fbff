//! The methods of [`Reading`] that read a text. They take the same forms, and differ only in where
//! a game ends.

use std::io::BufRead;

use super::reader::Reader;
use super::splitter::Layout;
use super::{ReadError, ReadErrorKind};
use crate::notation::{Reading, Record};
use crate::rules::Position;
use crate::text::{Lines, lines};

impl Reading {
    /// The one position or game of a text: a FEN, EPD, moves, a FEN and then moves, or PGN.
    /// A blank text is the empty board. A game's own tags override the house rules.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::Reading;
    ///
    /// let record = Reading::default().read("Fen: r3/4/4/Q3 w\n5. ♕×a4!")?;
    /// assert_eq!(record.result(), "1-0");
    ///
    /// let error = Reading::default().read("1. Q@a1 2. R@b2").unwrap_err();
    /// assert_eq!(error.to_string(), "line 1: a move is missing before \"2.\"");
    /// # Ok::<(), chessquito::ReadError>(())
    /// ```
    pub fn read(self, text: &str) -> Result<Record, ReadError> {
        let mut games = self.games_in(text);
        let empty = || {
            let rules = self.rules.with_variant(self.variant.unwrap_or(self.rules.variant()));
            Ok(Record::new(crate::Game::new(Position::new(rules))))
        };
        let record = games.next().unwrap_or_else(empty)?;
        match games.next().transpose()? {
            Some(second) => Err(ReadError { line: second.line, kind: ReadErrorKind::SecondGame }),
            None => Ok(record),
        }
    }

    /// The games of a text, one at a time and in bounded memory. A bad game costs only itself.
    /// A game goes on from line to line, up to its result or the start of the next. The input is in
    /// UTF-8, or in UTF-16 with a byte order mark.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::Reading;
    ///
    /// let text = "[White \"Zoé\"]\n1. Q@a1 R@d4 *\n\n1. Q@a9 *";
    /// let games: Vec<_> = Reading::default().games(text.as_bytes()).collect();
    /// assert_eq!(games[0].as_ref().unwrap().tag("White"), Some("Zoé"));
    /// assert_eq!(games[1].as_ref().unwrap_err().line, 4);
    /// ```
    pub fn games(self, input: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
        Reader::new(lines(input), self, Layout::Flowing)
    }

    /// As [`games`](Self::games), for a string.
    pub fn games_in(self, text: &str) -> impl Iterator<Item = Result<Record, ReadError>> {
        Reader::new(Lines::of_utf8(text.as_bytes()), self, Layout::Flowing)
    }

    /// As [`games`](Self::games), for a list of openings: a game with neither tags nor move numbers
    /// ends with its line, and the first game sets the variant.
    pub fn list(self, input: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
        Reader::new(lines(input), self, Layout::List)
    }

    /// As [`games`](Self::games), for a caller who may send a line and wait: a game with no tags ends
    /// with its line.
    pub fn lines(self, input: impl BufRead) -> impl Iterator<Item = Result<Record, ReadError>> {
        Reader::new(lines(input), self, Layout::Lines)
    }

    /// As [`lines`](Self::lines), in chunks of up to each of the `sizes`. A chunk never waits to be filled.
    pub fn chunks(
        self,
        input: impl BufRead,
        sizes: impl Iterator<Item = usize>,
    ) -> impl Iterator<Item = Vec<Result<Record, ReadError>>> {
        let mut reader = Reader::new(lines(input), self, Layout::Lines);
        sizes.map_while(move |most| reader.next_few(most))
    }
}
