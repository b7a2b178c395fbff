//! Lines kept in a temporary file, so that many take no more memory than a few.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{temporary_file, to_json};

const BUFFER_BYTES: usize = 64 << 10;
/// Enough for most single lines.
const LINE_BYTES: usize = 2 << 10;

/// One thread may add lines while others read them. Its clones are the same spool.
#[derive(Clone)]
pub struct Spool(Arc<Mutex<Content>>);

struct Content {
    file: File,
    written: u64,
    /// What follows the written bytes. It is read from here, so a full disk loses nothing.
    pending: Vec<u8>,
}

impl Spool {
    /// An empty one.
    pub fn new() -> Result<Self> {
        let content = Content { file: temporary_file()?, written: 0, pending: Vec::new() };
        Ok(Self(Arc::new(Mutex::new(content))))
    }

    /// Adds a line, and returns where it starts.
    ///
    /// # Errors
    /// If the disk is full. The line has then not been added, and all the others can still be read.
    pub fn add_line(&self, line: &str) -> io::Result<u64> {
        let Content { file, written, pending } = &mut *self.lock();
        if pending.len() >= BUFFER_BYTES {
            file.seek(SeekFrom::Start(*written))?;
            file.write_all(pending)?;
            *written += pending.len() as u64;
            pending.clear();
        }
        let start = *written + pending.len() as u64;
        writeln!(pending, "{line}")?;
        Ok(start)
    }

    /// As [`add_line`](Self::add_line), for a line of JSON.
    pub fn add_json(&self, value: &impl Serialize) -> io::Result<u64> {
        self.add_line(&to_json(value))
    }

    /// The value that [`add_json`](Self::add_json) put at `start`.
    pub fn json_at<T: DeserializeOwned>(&self, start: u64) -> io::Result<T> {
        let reader = Reader { spool: self.clone(), at: start };
        let mut line = String::new();
        BufReader::with_capacity(LINE_BYTES, reader).read_line(&mut line)?;
        Ok(serde_json::from_str(&line)?)
    }

    /// Reads from the first line on.
    pub fn reader(&self) -> impl BufRead + Send + use<> {
        BufReader::with_capacity(BUFFER_BYTES, Reader { spool: self.clone(), at: 0 })
    }

    /// Each value of a spool that holds only JSON.
    pub fn json_values<T: DeserializeOwned>(
        &self,
    ) -> impl Iterator<Item = io::Result<T>> + Send + use<T> {
        self.reader().lines().map(|line| Ok(serde_json::from_str(&line?)?))
    }

    fn lock(&self) -> MutexGuard<'_, Content> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Reader {
    spool: Spool,
    at: u64,
}

impl Read for Reader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let Content { file, written, pending } = &mut *self.spool.lock();
        let count = if self.at < *written {
            file.seek(SeekFrom::Start(self.at))?;
            file.take(*written - self.at).read(buffer)?
        } else {
            let mut rest = &pending[(self.at - *written) as usize..];
            rest.read(buffer)?
        };
        self.at += count as u64;
        Ok(count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_are_read_back_from_disk_and_from_memory_between_additions() {
        let spool = Spool::new().unwrap();
        let values: Vec<String> = (0..100).map(|count| "é".repeat(30 * count)).collect();
        let mut starts = Vec::new();
        for (index, value) in values.iter().enumerate() {
            starts.push(spool.add_json(value).unwrap());
            assert_eq!(spool.json_at::<String>(starts[index / 2]).unwrap(), values[index / 2]);
        }
        assert!(spool.lock().written > 0);
        assert_eq!(spool.json_values().collect::<io::Result<Vec<String>>>().unwrap(), values);
    }
}
