//! The one place that decides whether a file may be written: we replace only what is empty, or
//! what we wrote as that same kind of output. Deciding changes no file that was there.

use std::fs::{self, File, Metadata};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};

use super::output::{Output, Target, check_kind, folder_of};
use super::output_kind::OutputKind;
use super::output_lock::{OutputLock, open_locked};

/// The flag of every command that writes a file.
#[derive(clap::Args)]
pub struct FileArgs {
    /// Replace a file even if it is not an earlier output of the same kind
    #[arg(long)]
    overwrite: bool,
}

impl FileArgs {
    /// The files of a run, of which none has been named yet.
    pub fn files(&self) -> Files {
        let mut files = Files::default();
        files.overwrites = self.overwrite;
        files
    }
}

/// How a file is written.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Writing {
    /// It is replaced whole.
    Whole,
    /// It is emptied, and grows while the program runs.
    Journal,
    /// It keeps what it has, and grows.
    Appending,
    /// It is read too, so it cannot be a stream.
    State,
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
    overwrites: bool,
}

impl Files {
    /// Makes it an error if nobody opens a named pipe within `timeout`.
    pub fn with_pipe_timeout(mut self, timeout: Duration) -> Self {
        self.pipe_timeout = Some(timeout);
        self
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

    /// Checks at once that `flag` may write `path`, so that no long work is done in vain. No other
    /// run can write it until the output is dropped.
    ///
    /// # Errors
    /// If the file has another purpose in this run, is locked or read-only, or is not of `kind`.
    pub fn output(
        &mut self,
        path: &Path,
        flag: &str,
        kind: &'static OutputKind,
        writing: Writing,
    ) -> Result<Output> {
        let mut target = || {
            ensure!(
                !path.is_dir() && !path.to_string_lossy().ends_with(std::path::is_separator),
                "it is a folder"
            );
            let Some(stream) = self.stream(path, flag)? else {
                return self.file(&resolve(path)?, flag, kind, writing);
            };
            ensure!(writing != Writing::State, "a state must be a file of its own, not a stream");
            Ok(stream)
        };
        let target = target().with_context(|| format!("cannot write {path:?}"))?;
        Ok(Output { name: path.into(), target, only_over: (!self.overwrites).then_some(kind) })
    }

    /// As [`output`](Self::output), for a file that is replaced whole, if its flag was given.
    pub fn report(
        &mut self,
        path: Option<&PathBuf>,
        flag: &str,
        kind: &'static OutputKind,
    ) -> Result<Option<Output>> {
        path.map(|path| self.output(path, flag, kind, Writing::Whole)).transpose()
    }

    /// The stream that `path` names, if it names one. Outputs may share it, since each adds to its end.
    fn stream(&self, path: &Path, flag: &str) -> Result<Option<Target>> {
        let own = own_stream(path);
        let metadata = own.as_ref().map_or_else(|| fs::metadata(path), File::metadata).ok();
        let is_special = metadata.as_ref().is_some_and(|metadata| !metadata.is_file());
        let is_descriptor =
            ["/dev/fd", "/proc/self/fd"].iter().any(|folder| path.starts_with(folder));
        if own.is_none() && !is_special && !is_descriptor {
            return Ok(None);
        }
        ensure!(own.is_some() || metadata.is_some(), "that descriptor is not open");
        if let Some(identity) = metadata.as_ref().and_then(Identity::of_open) {
            self.check_unused(&identity, flag)?;
        }
        Ok(Some(own.map_or(Target::Stream(path.into(), self.pipe_timeout), Target::Own)))
    }

    fn file(
        &mut self,
        path: &Path,
        flag: &str,
        kind: &OutputKind,
        writing: Writing,
    ) -> Result<Target> {
        self.check_unused(&Identity::of(path), flag)?;
        let metadata = fs::metadata(path).ok();
        let is_read_only = metadata.as_ref().is_some_and(|old| old.permissions().readonly());
        ensure!(!is_read_only, "it is read-only");

        let target = if writing == Writing::Whole {
            let lock = OutputLock::take(path)?;
            if metadata.is_some() {
                let file = open_locked(path)?;
                if !self.overwrites {
                    check_kind(&file, kind)?;
                }
            }
            Target::Whole { path: path.into(), lock: Some(lock) }
        } else {
            OutputLock::check(path)?;
            let file = open_locked(path)?;
            if metadata.is_none() {
                self.made.push(path.into());
            }
            if !self.overwrites {
                check_kind(&file, kind)?;
            }
            let is_kept = writing != Writing::Journal && (!self.overwrites || kind.fits(&file)?);
            Target::Growing { path: path.into(), file, is_kept }
        };
        self.used.push((Identity::of(path), flag.into()));
        Ok(target)
    }

    fn check_unused(&self, identity: &Identity, flag: &str) -> Result<()> {
        match self.used.iter().find(|(other, _)| other == identity) {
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

/// Stdout or stderr, if `path` names it or its file. Opened again, that would be written from its
/// start. The names come first: on macOS they have inodes of their own, and Windows has no such files.
fn own_stream(path: &Path) -> Option<File> {
    const NAMES: [[&str; 2]; 2] = [["/dev/stdout", "/dev/fd/1"], ["/dev/stderr", "/dev/fd/2"]];
    let mut streams = own_streams();
    if let Some(index) = NAMES.iter().position(|names| names.map(Path::new).contains(&path)) {
        return streams[index].take();
    }
    let identity = Identity::of_open(&fs::metadata(path).ok()?);
    let is_same = |own: &File| own.metadata().is_ok_and(|own| Identity::of_open(&own) == identity);
    streams.into_iter().flatten().find(|own| identity.is_some() && is_same(own))
}

/// Stdout and stderr.
#[cfg(unix)]
fn own_streams() -> [Option<File>; 2] {
    use std::os::fd::AsFd;
    [io::stdout().as_fd().try_clone_to_owned(), io::stderr().as_fd().try_clone_to_owned()]
        .map(|stream| stream.ok().map(File::from))
}

#[cfg(windows)]
fn own_streams() -> [Option<File>; 2] {
    use std::os::windows::io::AsHandle;
    [io::stdout().as_handle().try_clone_to_owned(), io::stderr().as_handle().try_clone_to_owned()]
        .map(|stream| stream.ok().map(File::from))
}
