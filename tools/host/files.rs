//! The one place that decides whether a file may be written. Deciding changes no file that
//! was there.

use std::fs::{self, File, Metadata, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::{Book, BookError};

use super::output::{Output, Target, draft_beside, folder_of};

/// The name that the first line of a match's state gives its format. Every program must
/// know it, so that none writes over a state.
pub const STATE_FORMAT: &str = "chessquito-match state";

/// No program of ours writes a file with one of these endings.
const SOURCE_ENDINGS: &str =
    "c cc cpp cs go h hpp hs jar java js kt lua mjs ml php pl py rb rs sh toml ts zig";
/// How scripts begin, and programs for Linux, Windows and macOS.
const PROGRAM_MARKS: [&[u8]; 5] = [b"#!", b"\x7fELF", b"MZ\x90", b"MZx", b"\xcf\xfa\xed\xfe"];

/// What is to be written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    /// A book, which is replaced whole.
    Book,
    /// The state of a match, which is read too.
    State,
    /// Any other file that is replaced whole.
    Report,
    /// A file that grows while the program runs.
    Journal,
}

/// What makes a file the same one, however its path is spelled.
#[derive(PartialEq)]
enum Identity {
    #[cfg(unix)]
    Inode(u64, u64),
    Path(PathBuf),
}

impl Identity {
    /// `path` must be free of links.
    fn of(path: &Path) -> Self {
        fs::metadata(path)
            .ok()
            .as_ref()
            .and_then(Self::of_open)
            .unwrap_or_else(|| Self::Path(path.into()))
    }

    #[cfg(unix)]
    fn of_open(metadata: &Metadata) -> Option<Self> {
        use std::os::unix::fs::MetadataExt;
        Some(Self::Inode(metadata.dev(), metadata.ino()))
    }

    #[cfg(unix)]
    fn of_stdin() -> Option<Self> {
        use std::os::fd::AsFd;
        let stdin = File::from(io::stdin().as_fd().try_clone_to_owned().ok()?);
        Self::of_open(&stdin.metadata().ok().filter(Metadata::is_file)?)
    }

    #[cfg(not(unix))]
    fn of_stdin() -> Option<Self> {
        None
    }

    #[cfg(not(unix))]
    fn of_open(_: &Metadata) -> Option<Self> {
        None
    }
}

/// The files of one run, each with its purpose.
#[derive(Default)]
pub struct Files {
    used: Vec<(Identity, String)>,
    /// Those that were made only to be locked. Any that is still empty goes with this.
    made: Vec<PathBuf>,
    /// How long a named pipe may go without a reader.
    pipe_timeout: Option<Duration>,
}

impl Files {
    /// As the default, but a named pipe that nobody opens within `timeout` is an error.
    pub fn with_pipe_timeout(timeout: Duration) -> Self {
        Self { used: Vec::new(), made: Vec::new(), pipe_timeout: Some(timeout) }
    }

    /// Keeps `path` from being written, if it is a file. `-` also stands for the file on stdin.
    /// Name these before any output.
    pub fn protect(&mut self, path: &Path, purpose: impl ToString) {
        if path == Path::new("-") {
            self.used.extend(Identity::of_stdin().map(|identity| (identity, purpose.to_string())));
        }
        if let Some(path) = fs::canonicalize(path).ok().filter(|path| path.is_file()) {
            self.used.push((Identity::of(&path), purpose.to_string()));
        }
    }

    /// Checks at once that `flag` may write `path`, so that no long work is done in vain.
    ///
    /// # Errors
    /// If the file has another purpose in this run, is locked or read-only, or is a program, or a
    /// book or a state where `writing` is not.
    pub fn output(&mut self, path: &Path, flag: &str, writing: Writing) -> Result<Output> {
        let target =
            self.target(path, flag, writing).with_context(|| format!("cannot write {path:?}"))?;
        Ok(Output { name: path.into(), target })
    }

    fn target(&mut self, path: &Path, flag: &str, writing: Writing) -> Result<Target> {
        let metadata = fs::metadata(path).ok();
        ensure!(
            !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator),
            "it is a folder"
        );
        let own_stream = metadata.as_ref().and_then(own_stream);
        let is_special = metadata.as_ref().is_some_and(|metadata| !metadata.is_file());
        let is_descriptor =
            ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
        if own_stream.is_some() || is_special || is_descriptor {
            ensure!(writing != Writing::State, "a state must be a file of its own, not a stream");
            // Streams may be shared, since each writer adds to the end.
            if !is_special {
                self.check_unused(&resolve(path)?, flag)?;
            }
            return Ok(
                own_stream.map_or(Target::Stream(path.into(), self.pipe_timeout), Target::Own)
            );
        }

        let file = resolve(path)?;
        self.check_unused(&file, flag)?;
        if let Some(metadata) = &metadata {
            ensure!(!metadata.permissions().readonly(), "it is read-only");
            check_contents(&file, writing)?;
        }
        let target = if matches!(writing, Writing::State | Writing::Journal) {
            let locked = open_locked(&file)?;
            if metadata.is_none() {
                self.made.push(file.clone());
            }
            Target::Growing(file.clone(), locked)
        } else {
            if metadata.is_some() {
                open_locked(&file)?;
            }
            super::signals::uninterrupted(|| draft_beside(&file).map(drop))?;
            Target::Whole(file.clone())
        };
        self.used.push((Identity::of(&file), flag.into()));
        Ok(target)
    }

    fn check_unused(&self, file: &Path, flag: &str) -> Result<()> {
        let identity = Identity::of(file);
        match self.used.iter().find(|(other, _)| *other == identity) {
            Some((_, purpose)) => {
                bail!("one file is named for two purposes: {purpose}, and {flag}")
            }
            None => Ok(()),
        }
    }
}

impl Drop for Files {
    fn drop(&mut self) {
        for path in &self.made {
            if fs::metadata(path).is_ok_and(|metadata| metadata.len() == 0) {
                // If it stays, it is empty, and in no later run's way.
                let _ = fs::remove_file(path);
            }
        }
    }
}

/// Opens a file, or makes it, so that no other program of ours can write it meanwhile.
fn open_locked(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    // Some file systems have no locks, which is no reason to refuse.
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), "another match is using it");
    Ok(file)
}

/// The path with no link in it. Through a link, it is the file at the other end that is written.
fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    loop {
        match fs::canonicalize(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            found => return found,
        }
        match (fs::read_link(&path), path.file_name()) {
            (Ok(target), _) => path = folder_of(&path).join(target),
            (_, Some(name)) => return Ok(fs::canonicalize(folder_of(&path))?.join(name)),
            (Err(error), None) => return Err(error),
        }
    }
}

/// Refuses to replace what only a mistyped path would name.
fn check_contents(file: &Path, writing: Writing) -> Result<()> {
    let mut start = Vec::new();
    // A file that cannot be read is none of these.
    let _ = File::open(file).and_then(|file| file.take(100).read_to_end(&mut start));
    let ending = file.extension().unwrap_or_default();
    let is_source = SOURCE_ENDINGS.split(' ').any(|own| ending.eq_ignore_ascii_case(own));
    let is_book =
        start.len() > 8 && !matches!(Book::from_bytes(start.clone()), Err(BookError::NotABook));
    let what = if is_book && writing != Writing::Book {
        "a book"
    } else if String::from_utf8_lossy(&start).contains(&format!("\"{STATE_FORMAT}\""))
        && writing != Writing::State
    {
        "the state of a match"
    } else if is_source || PROGRAM_MARKS.iter().any(|mark| start.starts_with(mark)) {
        "a program or its source"
    } else {
        return Ok(());
    };
    bail!("it is {what}. To replace it, delete it first")
}

/// Stdout or stderr, if that is this very file. Opened again, it would be written from its start.
#[cfg(unix)]
fn own_stream(metadata: &Metadata) -> Option<File> {
    use std::os::fd::AsFd;
    let streams =
        [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()];
    let is_same = |own: &File| {
        own.metadata().is_ok_and(|own| Identity::of_open(&own) == Identity::of_open(metadata))
    };
    streams.into_iter().flatten().map(File::from).find(is_same)
}

#[cfg(not(unix))]
fn own_stream(_: &Metadata) -> Option<File> {
    None
}
