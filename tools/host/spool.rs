//! A temporary file that one thread adds to while others read it.

use std::fs::File;
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::Result;

use crate::temporary_file;

const WRITE_BYTES: usize = 64 << 10;

/// Lines of text in a temporary file.
pub struct Spool(Mutex<Content>);

struct Content {
    file: File,
    written: u64,
    /// What follows the written bytes. It is read from here, so a full disk loses nothing.
    pending: Vec<u8>,
}

impl Spool {
    /// An empty one.
    pub fn new() -> Result<Self> {
        Ok(Self(Mutex::new(Content { file: temporary_file()?, written: 0, pending: Vec::new() })))
    }

    /// Adds a line, and returns where it starts. After an error, the line has not been added.
    pub fn add_line(&self, line: &str) -> io::Result<u64> {
        let Content { file, written, pending } = &mut *self.lock();
        if pending.len() >= WRITE_BYTES {
            file.seek(SeekFrom::Start(*written))?;
            file.write_all(pending)?;
            *written += pending.len() as u64;
            pending.clear();
        }
        let start = *written + pending.len() as u64;
        writeln!(pending, "{line}")?;
        Ok(start)
    }

    /// Reads from `start`, which is where some line starts.
    pub fn read_from(&self, start: u64) -> impl Read {
        Reader { spool: self, at: start }
    }

    fn lock(&self) -> MutexGuard<'_, Content> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

struct Reader<'a> {
    spool: &'a Spool,
    at: u64,
}

impl Read for Reader<'_> {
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
