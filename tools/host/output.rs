//! Writes a file that [`Files`](super::Files) has allowed.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use tempfile::NamedTempFile;

use super::output_kind::OutputKind;
use super::output_lock::OutputLock;
use super::signals::{may_block, uninterrupted};

/// A place to write to. Nothing there has been changed yet.
pub struct Output {
    /// As the user typed it.
    pub(super) name: PathBuf,
    pub(super) target: Target,
    /// The kind of file that it may replace, unless it may replace any.
    pub(super) only_over: Option<&'static OutputKind>,
}

pub(super) enum Target {
    /// A plain file that is replaced whole. It need not exist.
    Whole { path: PathBuf, lock: Option<OutputLock> },
    /// A plain file that is added to, after its old contents if those are kept. It is locked.
    Growing { path: PathBuf, file: File, is_kept: bool },
    /// Stdout or stderr.
    Own(File),
    /// A pipe, a device or a descriptor, and how long to wait for it to open.
    Stream(PathBuf, Option<Duration>),
}

impl Output {
    /// The path as the user typed it.
    pub fn name(&self) -> &Path {
        &self.name
    }

    /// The file, unless this is a stream, which has no old contents to lose.
    pub fn file(&self) -> Option<&Path> {
        match &self.target {
            Target::Whole { path, .. } | Target::Growing { path, .. } => Some(path),
            Target::Own(_) | Target::Stream(..) => None,
        }
    }

    /// Whether it is a file that has something to lose.
    pub fn has_contents(&self) -> bool {
        self.file().is_some_and(|path| path.metadata().is_ok_and(|file| file.len() > 0))
    }

    /// Whether the file's old contents are to be read, or added to.
    pub fn is_kept(&self) -> bool {
        matches!(self.target, Target::Growing { is_kept: true, .. })
    }

    /// Gives up the lock, which takes an open file. It is for one of many files in a folder that
    /// the lock of another guards.
    pub fn unlocked(mut self) -> Self {
        if let Target::Whole { lock, .. } = &mut self.target {
            *lock = None;
        }
        self
    }

    /// Hands over a state as it is, to be read and written under its lock.
    ///
    /// # Errors
    /// If it is not a state or a journal file, or has been handed over already.
    pub fn open(&mut self) -> io::Result<File> {
        let Target::Growing { path, file, .. } = &self.target else {
            return Err(io::Error::other("it is not a file"));
        };
        let file = file.try_clone()?;
        self.target = Target::Whole { path: path.clone(), lock: None };
        Ok(file)
    }

    /// Opens a file or a stream, to be written bit by bit. A file that is not kept is emptied.
    /// In one that is, `separator` parts the old from the new.
    ///
    /// # Errors
    /// If it cannot be opened, as when no reader opens a named pipe in time.
    pub fn begin(&self, separator: &str) -> Result<Box<dyn Write + Send>> {
        let writer = || -> io::Result<Box<dyn Write + Send>> {
            Ok(match &self.target {
                Target::Whole { path, .. } => Box::new(File::create(path)?),
                Target::Growing { file, is_kept, .. } => {
                    if *is_kept {
                        end_with(file, separator)?
                    } else {
                        file.set_len(0)?
                    }
                    Box::new(file.try_clone()?)
                }
                Target::Own(stream) => Box::new(Stream(stream.try_clone()?)),
                Target::Stream(path, timeout) => Box::new(Stream(open_stream(path, *timeout)?)),
            })
        };
        writer().with_context(|| self.refusal())
    }

    /// Writes a file so that it is either whole and new, or just as it was. A stream is simply
    /// written.
    pub fn replace(&self, content: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        // The user may have saved something there since the run began.
        if let Some(kind) = self.only_over
            && let Some(Ok(file)) = self.file().map(File::open)
        {
            check_kind(&file, kind).with_context(|| self.refusal())?;
        }
        self.replace_open(None, content).map(drop)
    }

    /// As [`replace`](Self::replace), where `old` is the file that [`open`](Self::open) gave.
    /// Returns the new one open and locked, so that no other program can come between.
    pub fn replace_open(
        &self,
        old: Option<File>,
        content: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> Result<Option<File>> {
        let fill = |out: &mut dyn Write| {
            let mut writer = BufWriter::new(out);
            content(&mut writer).and_then(|()| writer.flush())
        };
        let Some(path) = self.file() else {
            return fill(&mut self.begin("")?).map(|()| None).with_context(|| self.refusal());
        };
        let replace = || -> io::Result<File> {
            let mut draft = draft_beside(path)?;
            if let Ok(old) = fs::metadata(path) {
                copy_access(&old, draft.as_file());
            }
            fill(draft.as_file_mut())?;
            draft.as_file().sync_all()?;
            // Some file systems have no locks.
            let _ = draft.as_file().try_lock();
            // Windows cannot replace a file that is open. Elsewhere, its lock is kept to the end.
            if cfg!(windows) {
                drop(old);
            }
            draft.persist(path).map_err(|error| error.error)
        };
        uninterrupted(replace).map(Some).with_context(|| self.refusal())
    }

    /// The start of an error about it.
    pub fn refusal(&self) -> String {
        format!("cannot write {:?}", self.name)
    }
}

/// One error that tells of each failure, on a line of its own.
pub fn join_errors(results: impl IntoIterator<Item = Result<()>>) -> Result<()> {
    let mut errors: Vec<anyhow::Error> = results.into_iter().filter_map(Result::err).collect();
    if errors.len() > 1 {
        let lines: Vec<String> = errors.iter().map(|error| format!("{error:#}")).collect();
        bail!("{}", lines.join("\nerror: "));
    }
    errors.pop().map_or(Ok(()), Err)
}

pub(super) fn check_kind(file: &File, kind: &OutputKind) -> Result<()> {
    ensure!(kind.fits(file)?, "it is not {}. Add --overwrite to replace it", kind.name);
    Ok(())
}

/// Goes to the end of a file, and adds `ending` unless the file is empty or has it.
fn end_with(mut file: &File, ending: &str) -> io::Result<()> {
    file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(ending.len() as u64)))?;
    let mut end = Vec::new();
    file.read_to_end(&mut end)?;
    if end.is_empty() || end == ending.as_bytes() {
        Ok(())
    } else {
        file.write_all(ending.as_bytes())
    }
}

/// A writer whose reader may stall, which must not make the program deaf to signals.
struct Stream(File);

impl Write for Stream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        may_block(|| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Opening a named pipe waits for its reader, so it is done on a thread that can be left behind.
fn open_stream(path: &Path, timeout: Option<Duration>) -> io::Result<File> {
    let ((sender, opened), path) = (mpsc::channel(), path.to_owned());
    thread::Builder::new().spawn(move || sender.send(File::options().append(true).open(path)))?;
    let timeout = timeout.unwrap_or(Duration::MAX);
    let unread = |_| {
        io::Error::other(format!(
            "no program opened it for reading within {} ms",
            timeout.as_millis()
        ))
    };
    may_block(|| opened.recv_timeout(timeout)).map_err(unread)?
}

/// Not every file system has modes and owners, and only root may give a file away.
fn copy_access(old: &fs::Metadata, new: &File) {
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        let _ = fchown(new, Some(old.uid()), Some(old.gid()))
            .or_else(|_| fchown(new, None, Some(old.gid())));
    }
    let _ = new.set_permissions(old.permissions());
}

pub(super) fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
}

fn draft_beside(path: &Path) -> io::Result<NamedTempFile> {
    // Made like any other file, where a temporary one would be private.
    tempfile::Builder::new()
        .prefix(".chessquito-")
        .make_in(folder_of(path), |path| File::create_new(path))
}

/// A file with no name, which the system removes when the program ends.
pub fn temporary_file() -> Result<File> {
    tempfile::tempfile()
        .with_context(|| format!("cannot make a temporary file in {:?}", std::env::temp_dir()))
}
