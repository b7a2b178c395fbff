//! Games kept in a temporary file, so that a long match takes no more memory than a short one.

use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};

use anyhow::Result;
use chessquito_host::{temporary_file, to_json};

use super::record::GameRecord;

pub struct Spool {
    file: BufWriter<File>,
    length: u64,
}

impl Spool {
    pub fn new() -> Result<Self> {
        Ok(Self { file: BufWriter::new(temporary_file()?), length: 0 })
    }

    /// Returns where the game is. Nothing may be pushed after a read.
    pub fn push(&mut self, record: &GameRecord) -> io::Result<u64> {
        let (line, start) = (to_json(record) + "\n", self.length);
        self.file.write_all(line.as_bytes())?;
        self.length += line.len() as u64;
        Ok(start)
    }

    pub fn get(&mut self, start: u64) -> io::Result<GameRecord> {
        self.file.seek(SeekFrom::Start(start))?;
        let mut line = String::new();
        BufReader::with_capacity(2048, self.file.get_ref()).read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    /// Each record's JSON, from the first.
    pub fn lines(&mut self) -> io::Result<impl Iterator<Item = io::Result<String>> + Send + use<>> {
        self.file.rewind()?;
        Ok(BufReader::new(self.file.get_ref().try_clone()?).lines())
    }

    /// As [`lines`](Self::lines), but parsed.
    pub fn records(
        &mut self,
    ) -> io::Result<impl Iterator<Item = io::Result<GameRecord>> + Send + use<>> {
        Ok(self.lines()?.map(|line| Ok(serde_json::from_str(&line?)?)))
    }
}
