//! Reads the games of a text line by line, in bounded memory. A bad game costs only itself.

use std::io::BufRead;

use super::error::{ReadError, ReadErrorKind as Kind};
use super::scanner::Scanner;
use super::splitter::{Layout, Splitter};
use crate::notation::{Reading, Record};
use crate::text::Lines;

/// Only this depends on the type of the input, so that the rest is compiled once.
pub(super) struct Reader<R> {
    /// `None` once the text has ended.
    lines: Option<Lines<R>>,
    scanner: Scanner,
}

impl<R: BufRead> Reader<R> {
    pub fn new(lines: Lines<R>, reading: Reading, layout: Layout) -> Self {
        let scanner = Scanner::new(Splitter::new(reading, layout));
        Self { lines: Some(lines), scanner }
    }

    /// The next game, and then up to `most` in all, as long as they take no waiting for input.
    pub fn next_few(&mut self, most: usize) -> Option<Vec<Result<Record, ReadError>>> {
        let mut games = Vec::with_capacity(most);
        games.push(self.next()?);
        games.extend(std::iter::from_fn(|| self.read(false)).take(most - 1));
        Some(games)
    }

    fn read(&mut self, may_wait: bool) -> Option<Result<Record, ReadError>> {
        while self.scanner.splitter.ready.is_empty() {
            let lines = self.lines.as_mut()?;
            let line = if may_wait { lines.next() } else { Some(Ok(lines.next_at_hand()?)) };
            let outcome = match line {
                Some(line) => line.map_err(Kind::Io).and_then(|line| self.scanner.read_line(line)),
                None => {
                    self.lines = None;
                    self.scanner.splitter.end_game();
                    Ok(())
                }
            };
            if let Err(kind) = outcome {
                self.lines = None;
                let splitter = &mut self.scanner.splitter;
                splitter.ready.push_back(Err(ReadError { line: splitter.line, kind }));
            }
        }
        self.scanner.splitter.ready.pop_front()
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}
