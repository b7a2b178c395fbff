//! Opens input files.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;

use super::progress_bar;

const BUFFER: usize = 64 << 10;

/// A file or stdin, with a bar that follows the reading of a file.
pub struct Input {
    /// The text.
    pub reader: BufReader<Box<dyn Read + Send>>,
    /// Hidden for stdin, whose length is unknown.
    pub bar: ProgressBar,
}

impl Input {
    /// Opens a file, or stdin for `-`.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self {
                reader: BufReader::with_capacity(BUFFER, Box::new(io::stdin())),
                bar: ProgressBar::hidden(),
            });
        }
        ensure!(!path.is_dir(), "cannot read {path:?}: it is a folder");
        let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
        let bar = progress_bar(file.metadata()?.len());
        Ok(Self { reader: BufReader::with_capacity(BUFFER, Box::new(bar.wrap_read(file))), bar })
    }

    /// All of a file that may have so many MiB.
    pub fn read(path: &Path, mebibytes: u64) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        Self::open(path)?.reader.take((mebibytes << 20) + 1).read_to_end(&mut bytes)?;
        ensure!(bytes.len() as u64 <= mebibytes << 20, "the file is larger than {mebibytes} MiB");
        Ok(bytes)
    }
}
