//! The folder where solved books are kept. Nothing that goes wrong here costs more than time.
//!
//! An entry is an ordinary book file, named after its rules. It is written as a draft and renamed, and
//! its checksum is tested whenever it is read. Whoever solves holds the lock of the whole folder.

use std::env;
use std::fs::{self, File, TryLockError};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use crate::book::Book;
use crate::rules::Rules;

/// The entries that were used longest ago make room.
const MAX_BYTES: u64 = 200_000_000;
/// A process that holds the lock for longer has probably been suspended.
const LOCK_TIMEOUT: Duration = Duration::from_secs(120);
const POLL_INTERVAL: Duration = Duration::from_millis(20);
/// The folder may hold other files too, which are never touched.
const PREFIX: &str = "chessquito-cache-1-";

/// The books that any of our programs has solved. The default is a cache that keeps nothing.
///
/// ```no_run
/// # use chessquito_core as chessquito;
/// use chessquito::{Book, Cache, Rules};
///
/// let rules = Rules::default().with_quiet_limit(10)?;
/// let book = Cache::open().find_or(rules, || false, || Book::solve(rules))?;
/// assert_eq!(book.rules(), rules);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Cache {
    /// With none, nothing is kept.
    folder: Option<PathBuf>,
    on_wait: Option<fn(&str)>,
}

/// The folder's lock, whether or not it has been taken yet.
struct Lock {
    file: File,
    path: PathBuf,
}

impl Lock {
    fn open(folder: &Path) -> Option<Self> {
        let path = folder.join(format!("{PREFIX}lock"));
        fs::create_dir_all(folder).ok().filter(|()| path.is_file() || !path.exists())?;
        // Windows cannot lock a file that is open only for appending.
        let own = File::options().read(true).append(true).create(true).open(&path);
        // Another user's lock can still be taken, through a file that is open only for reading.
        let file = own.or_else(|_| File::open(&path)).ok()?;
        Some(Self { file, path })
    }

    /// Takes the lock, unless another has it. Where locks do not work, it is always our turn.
    fn try_take(&self) -> bool {
        !matches!(self.file.try_lock(), Err(TryLockError::WouldBlock))
    }
}

impl Drop for Lock {
    /// Closing the file is not enough, since a process that was forked meanwhile has it open too.
    fn drop(&mut self) {
        let _ = self.file.unlock();
    }
}

impl Cache {
    /// The folder that `CHESSQUITO_CACHE` names, or else the system's usual one.
    pub fn open() -> Self {
        let folder = match env::var_os("CHESSQUITO_CACHE") {
            Some(folder) => std::path::absolute(folder).ok(),
            None => usual_folder().map(|folder| folder.join("chessquito")),
        };
        Self { folder, on_wait: None }
    }

    /// The same cache, which gives `tell` a line for people whenever it starts to wait for its turn.
    #[must_use]
    pub fn on_wait(self, tell: fn(&str)) -> Self {
        Self { on_wait: Some(tell), ..self }
    }

    /// Where the book for these rules is, or would be.
    pub fn path(&self, rules: Rules) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(file_name(rules)))
    }

    /// The book for these rules, if a sound one is there.
    pub fn find(&self, rules: Rules) -> Option<Book> {
        let path = self.path(rules).filter(|path| path.is_file())?;
        let book = Book::load(&path).ok().filter(|book| book.check_rules(rules).is_ok())?;
        let file = File::options().append(true).open(path);
        let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        Some(book)
    }

    /// The book from the cache, or else from `solve`, which only one process at a time runs.
    /// It waits for its turn for two minutes at most, or until `gives_up`.
    pub fn find_or<E>(
        &self,
        rules: Rules,
        gives_up: impl Fn() -> bool,
        solve: impl FnOnce() -> Result<Book, E>,
    ) -> Result<Book, E> {
        if let Some(book) = self.find(rules) {
            return Ok(book);
        }
        let (lock, start) = (self.folder.as_deref().and_then(Lock::open), Instant::now());
        let mut on_wait = self.on_wait;
        loop {
            let awaited = lock.as_ref().filter(|lock| !lock.try_take());
            if let Some(book) = self.find(rules) {
                return Ok(book);
            }
            let Some(Lock { path, .. }) = awaited else { break };
            if start.elapsed() > LOCK_TIMEOUT || gives_up() {
                break;
            }
            if let Some(tell) = on_wait.take() {
                tell(&format!(
                    "waiting for another solve, for two minutes at most: it has locked {path:?}"
                ));
            }
            thread::sleep(POLL_INTERVAL);
        }
        solve().inspect(|book| self.keep(book))
    }

    /// Keeps a book, unless it is built in.
    pub fn keep(&self, book: &Book) {
        if Book::embedded(book.rules()).is_none()
            && let Some(path) = self.path(book.rules())
            && let Err(error) = write_entry(&path, book.as_bytes())
        {
            log::warn!("the book cannot be kept in {:?}: {error}", self.folder);
        }
    }
}

/// Such as `chessquito-cache-1-pawn-10-1-free.book`.
fn file_name(rules: Rules) -> String {
    let mut parts = vec![rules.variant().to_string()];
    parts.extend(rules.essential().house_values().map(|(rule, value)| rule.spell(value)));
    format!("{PREFIX}{}.book", parts.join("-"))
}

/// A relative `HOME` is not used, since it would name another folder from each working directory.
fn usual_folder() -> Option<PathBuf> {
    dirs::cache_dir().filter(|folder| folder.is_absolute())
}

fn write_entry(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let (folder, draft) = (path.parent().unwrap_or(path), path.with_extension("draft"));
    fs::create_dir_all(folder)?;
    make_room(folder, bytes.len() as u64)?;
    let _ = fs::remove_file(&draft);
    let written = File::create_new(&draft)?.write_all(bytes);
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| _ = fs::remove_file(&draft))
}

/// Drafts that a killed process left count too, and so go in their turn.
fn make_room(folder: &Path, wanted: u64) -> io::Result<()> {
    let ours = |entry: fs::DirEntry| {
        let name = entry.file_name().into_string().ok()?;
        let is_ours =
            name.starts_with(PREFIX) && (name.ends_with(".book") || name.ends_with(".draft"));
        let metadata = entry.metadata().ok().filter(|_| is_ours)?;
        Some((metadata.modified().ok()?, metadata.len(), entry.path()))
    };
    let mut entries: Vec<_> = fs::read_dir(folder)?.flatten().filter_map(ours).collect();
    entries.sort();
    let mut total = wanted;
    for (_, bytes, path) in entries.into_iter().rev() {
        total = total.saturating_add(bytes);
        if total > MAX_BYTES {
            // Another process may have been quicker.
            let _ = fs::remove_file(path);
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{HouseRule, Variant};

    #[test]
    fn the_names_are_those_of_the_first_release() {
        let rules = Rules::new(Variant::Pawn).with_quiet_limit(10).unwrap();
        assert_eq!(file_name(rules), "chessquito-cache-1-pawn-10-1-free.book");
        let rules =
            rules.with_pawn_value(3).unwrap().with_house_rule("KingPlacement", "safe").unwrap();
        assert_eq!(file_name(rules), "chessquito-cache-1-pawn-10-3-free.book");
        assert_eq!(
            file_name(rules.with_variant(Variant::King)),
            "chessquito-cache-1-king-10-1-safe.book"
        );
    }

    #[test]
    fn only_the_same_game_has_the_same_name() {
        let mut all = Vec::new();
        for rule in HouseRule::ALL {
            for value in rule.range() {
                let rules =
                    Rules::default().with_house_rule(rule.name, &rule.spell(value)).unwrap();
                all.extend(Variant::ALL.map(|variant| rules.with_variant(variant)));
            }
        }
        for &one in &all {
            for &other in &all {
                let is_same_game = one.essential() == other.essential();
                assert_eq!(file_name(one) == file_name(other), is_same_game, "{one}; {other}");
            }
        }
    }
}
