//! Opens input files, and replaces output files whole.

use std::fs::{self, File};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use indicatif::ProgressBar;
use tempfile::NamedTempFile;

use super::progress_bar;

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
                reader: BufReader::new(Box::new(io::stdin())),
                bar: ProgressBar::hidden(),
            });
        }
        ensure!(!path.is_dir(), "cannot read {path:?}: it is a folder");
        let file = File::open(path).with_context(|| format!("cannot read {path:?}"))?;
        let bar = progress_bar(file.metadata()?.len());
        Ok(Self { reader: BufReader::new(Box::new(bar.wrap_read(file))), bar })
    }
}

/// The way to write a file so that it is either whole and new, or just as it was.
pub struct Replacement {
    path: PathBuf,
}

impl Replacement {
    /// Checks at once that the file can be written, so that no long work is done in vain.
    pub fn new(path: &Path) -> Result<Self> {
        ensure!(!path.is_dir(), "cannot write {path:?}: it is a folder");
        // Through a link, it is the file at the other end that is replaced.
        let replacement = Self { path: fs::canonicalize(path).unwrap_or_else(|_| path.to_owned()) };
        if !replacement.is_device() {
            replacement.draft().with_context(|| format!("cannot write {path:?}"))?;
        }
        Ok(replacement)
    }

    /// Writes a draft beside the file, and then renames it.
    pub fn write(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        let fill = |file: &File| {
            let mut writer = BufWriter::new(file);
            content(&mut writer).and_then(|()| writer.flush())
        };
        let replace = || {
            if self.is_device() {
                return fill(&File::create(&self.path)?);
            }
            let draft = self.draft()?;
            fill(draft.as_file())?;
            draft.as_file().sync_all()?;
            draft.persist(&self.path).map(drop).map_err(|error| error.error)
        };
        replace().with_context(|| format!("cannot write {:?}", self.path))
    }

    /// A rename would destroy a device or a pipe, such as `/dev/stdout`.
    fn is_device(&self) -> bool {
        self.path.exists() && !self.path.is_file()
    }

    fn draft(&self) -> io::Result<NamedTempFile> {
        let folder =
            self.path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
        // Made like any other file, where a temporary one would be private.
        tempfile::Builder::new()
            .prefix(".chessquito-")
            .make_in(folder, |path| File::create_new(path))
    }
}
