//! Keeps two runs from writing one file.
//!
//! A file that grows is locked itself. One that is replaced whole need not exist until the end of
//! the run, so an empty, hidden file beside it is locked in its place.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Result, ensure};

use super::signals::uninterrupted;

/// With its prefix, a lock's name still fits in the 255 bytes of a file's name.
const MAX_NAME_BYTES: usize = 240;
const BUSY: &str = "another match is using it";

static HELD: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

/// The lock beside a file. One that a killed run has left is simply taken over.
pub(super) struct OutputLock {
    path: PathBuf,
    _file: File,
}

impl OutputLock {
    pub fn take(output: &Path) -> Result<Self> {
        let mut name = output.file_name().unwrap_or_default().to_string_lossy().into_owned();
        while name.len() > MAX_NAME_BYTES {
            name.pop();
        }
        let path = output.with_file_name(format!(".chessquito-{name}"));
        uninterrupted(|| {
            // Nothing is written, so a link that was planted here leads to no harm.
            let file = match File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => File::open(&path)?,
                made => made?,
            };
            lock(&file)?;
            // Its last holder may have removed it since it was opened.
            ensure!(path.exists(), BUSY);
            held().push(path.clone());
            Ok(Self { path, _file: file })
        })
    }

    /// Fails if another run is going to replace `output`.
    pub fn check(output: &Path) -> Result<()> {
        match Self::take(output) {
            // A file may be written in a folder where none can be made.
            Err(error) if !error.is::<io::Error>() => Err(error),
            _ => Ok(()),
        }
    }
}

impl Drop for OutputLock {
    fn drop(&mut self) {
        held().retain(|path| {
            if *path == self.path {
                let _ = fs::remove_file(path);
            }
            *path != self.path
        });
    }
}

/// For an exit that drops nothing.
pub(super) fn remove_locks() {
    for path in held().drain(..) {
        let _ = fs::remove_file(path);
    }
}

/// Opens a file, or makes it, so that no other program of ours can write it meanwhile.
pub(super) fn open_locked(path: &Path) -> Result<File> {
    let file = File::options().read(true).write(true).create(true).truncate(false).open(path)?;
    lock(&file)?;
    Ok(file)
}

fn lock(file: &File) -> Result<()> {
    // Some file systems have no locks, which is no reason to refuse.
    ensure!(!matches!(file.try_lock(), Err(TryLockError::WouldBlock)), BUSY);
    Ok(())
}

fn held() -> MutexGuard<'static, Vec<PathBuf>> {
    HELD.lock().unwrap_or_else(PoisonError::into_inner)
}
