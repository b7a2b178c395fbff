//! The games of a PGN file, copied to disk as they are read, so that any number take the same memory.
//!
//! A copy serves where offsets into the file would not: for a pipe, for any encoding, and for a file
//! that is changed or removed.

use std::io::{self, BufRead};

use anyhow::Result;
use chessquito_api::Error;
use chessquito_core::text::excerpt;
use chessquito_core::{ReadError, Record};
use chessquito_host::Spool;
use serde_json::{Value as Json, json};

pub struct PgnIndex {
    /// A line of JSON for each game: its PGN, or its error.
    contents: Spool,
    /// A short line for each game, which is all that a filter reads.
    entries: Spool,
}

/// A line of the index.
pub struct Entry<'a> {
    /// Where the game is among the contents.
    pub start: u64,
    /// A game that cannot be read has none.
    pub summary: Option<Summary<'a>>,
}

pub struct Summary<'a> {
    /// White's and Black's. An unknown one is empty.
    pub names: [&'a str; 2],
    pub result: &'a str,
    pub plies: usize,
    /// As JSON.
    pub termination: &'a str,
}

/// The players' names, as the index has them. They are bounded, and have no tab.
pub fn names(record: &Record) -> [String; 2] {
    ["White", "Black"].map(|tag| excerpt(record.tag(tag).unwrap_or_default().trim()))
}

impl PgnIndex {
    pub fn new() -> Result<Self> {
        Ok(Self { contents: Spool::new()?, entries: Spool::new()? })
    }

    pub fn add(&self, game: Result<Record, ReadError>) -> io::Result<()> {
        let entry = match game {
            Ok(record) => {
                let start = self.contents.add_json(&json!({"pgn": record.to_string()}))?;
                let [white, black] = names(&record);
                let (result, plies) = (record.result(), record.game.moves().len());
                let termination = json!(record.termination());
                format!("{start}\t{white}\t{black}\t{result}\t{plies}\t{termination}")
            }
            Err(error) => self.contents.add_json(&Error::from(error))?.to_string(),
        };
        self.entries.add_line(&entry).map(drop)
    }

    /// Shows `visit` each of the first `count` games, with its number from 1.
    pub fn scan(
        &self,
        count: usize,
        mut visit: impl FnMut(usize, Entry) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut reader = self.entries.reader();
        let mut line = String::new();
        for number in 1..=count {
            line.clear();
            reader.read_line(&mut line)?;
            visit(number, Entry::parse(line.trim_end()).ok_or(io::ErrorKind::InvalidData)?)?;
        }
        Ok(())
    }

    /// The [`content`](Self::content) of a game that has been added, by its number from 1.
    pub fn content_of_game(&self, number: usize) -> io::Result<Json> {
        let mut start = 0;
        self.scan(number, |_, entry| {
            start = entry.start;
            Ok(())
        })?;
        self.content(start)
    }

    /// The `pgn` of a game, or else its error.
    pub fn content(&self, start: u64) -> io::Result<Json> {
        self.contents.json_at(start)
    }
}

impl<'a> Entry<'a> {
    fn parse(line: &'a str) -> Option<Self> {
        let mut fields = line.split('\t');
        let start = fields.next()?.parse().ok()?;
        let Some(white) = fields.next() else { return Some(Self { start, summary: None }) };
        let summary = Summary {
            names: [white, fields.next()?],
            result: fields.next()?,
            plies: fields.next()?.parse().ok()?,
            termination: fields.next()?,
        };
        Some(Self { start, summary: Some(summary) })
    }
}
