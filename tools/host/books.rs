//! Finds a book for any rules: the one given, a built-in one, one from the cache, or a new one.

use std::io::Write;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use anyhow::{Context, Result};
use chessquito_core::platform::cores;
use chessquito_core::{
    Book, Cache, Engine, RecentBooks, Rules, Solution, SolveError, Solver, StopHandle, Tablebases,
};
use tempfile::{NamedTempFile, TempPath};

use super::{progress_bar, warn, was_interrupted};

/// The flags `--book` and `--table-memory`.
#[derive(Clone, Debug, clap::Args)]
pub struct BookArgs {
    /// A book for house rules, written by "chessquito solve --out"
    #[arg(long, value_name = "FILE")]
    pub book: Option<PathBuf>,
    /// The most memory for the tables that speed up a long run, or 0 for none [default: 200]
    #[arg(long, value_name = "MB")]
    pub table_memory: Option<u32>,
}

impl BookArgs {
    /// Loads the book, if one was named, and sets the memory for this process's tablebases.
    pub fn open(&self) -> Result<Books> {
        if let Some(megabytes) = self.table_memory {
            Tablebases::shared().set_memory(megabytes as usize);
        }
        let load = |path: &PathBuf| {
            let refusal = format!("cannot use the book {path:?}");
            Book::load(path).context(refusal.clone()).map(|book| (Arc::new(book), refusal))
        };
        let given = self.book.as_ref().map(load).transpose()?;
        Ok(Books { given, cache: Cache::open().on_wait(|line| warn(line)), ..Books::default() })
    }
}

/// A file that lasts at least as long as this does.
pub struct BookFile {
    /// An absolute path.
    pub path: PathBuf,
    _temporary: Option<TempPath>,
}

/// The books of one run of a program. Threads share it.
#[derive(Default)]
pub struct Books {
    /// With the words that introduce a fault in it.
    given: Option<(Arc<Book>, String)>,
    cache: Cache,
    recent: RecentBooks,
    /// Held during a solve, so that only one takes its memory at a time.
    solving: Mutex<()>,
}

impl Books {
    /// Makes `engine` exact and quick under `rules`.
    ///
    /// # Errors
    /// If the named book is for other rules, or if house rules need a solve and that fails.
    pub fn equip(&self, engine: &mut Engine, rules: Rules) -> Result<()> {
        let given = self.given_for(rules)?;
        let is_built_in = Book::embedded(rules).is_some();
        engine.set_book(if given.is_some() || is_built_in {
            given
        } else {
            Some(self.solved_for(rules)?)
        });
        Ok(())
    }

    /// A new engine, after [`equip`](Self::equip).
    pub fn engine(&self, rules: Rules) -> Result<Engine> {
        let mut engine = Engine::new();
        self.equip(&mut engine, rules)?;
        Ok(engine)
    }

    /// The rules of the book that the user named.
    pub fn given_rules(&self) -> Option<Rules> {
        self.given.as_ref().map(|(book, _)| book.rules())
    }

    /// The same books, except that the one named is used where it fits, and is no error elsewhere.
    pub fn lenient(self) -> Self {
        let recent = RecentBooks::new();
        if let Some((book, _)) = self.given {
            recent.add(book);
        }
        Self { recent, cache: self.cache, ..Self::default() }
    }

    /// The book for house rules, in a file that other programs can open.
    pub fn file_for(&self, rules: Rules) -> Result<BookFile> {
        let book = self.given_for(rules)?.map_or_else(|| self.solved_for(rules), Ok)?;
        if let Some(path) = self.cache.find(rules).and(self.cache.path(rules)) {
            return Ok(BookFile { path, _temporary: None });
        }
        let write = || {
            let mut file = NamedTempFile::with_prefix("chessquito-")?;
            file.write_all(book.as_bytes()).map(|()| file.into_temp_path())
        };
        let temporary = write().context("cannot write the book to a temporary file")?;
        Ok(BookFile { path: temporary.to_path_buf(), _temporary: Some(temporary) })
    }

    /// The book that the user named, which must fit `rules`.
    pub fn given_for(&self, rules: Rules) -> Result<Option<Arc<Book>>> {
        let Some((book, refusal)) = &self.given else { return Ok(None) };
        book.check_rules(rules).with_context(|| refusal.clone())?;
        Ok(Some(Arc::clone(book)))
    }

    fn solved_for(&self, rules: Rules) -> Result<Arc<Book>> {
        self.kept_or(rules, || with_progress(rules, cores(), |solver| solver.run()))
    }

    /// The book for house rules, if that takes neither a solve nor a wait for one.
    pub fn kept(&self, rules: Rules) -> Option<Arc<Book>> {
        if let Some(book) = self.recent.find(rules) {
            return Some(book);
        }
        let book = self.cache.find(rules)?;
        Some(self.recent.add(Arc::new(book)))
    }

    /// The book that is kept, or else the one that `solve` gives.
    pub fn kept_or(
        &self,
        rules: Rules,
        solve: impl FnOnce() -> Result<Solution, SolveError>,
    ) -> Result<Arc<Book>> {
        if let Some(book) = self.kept(rules) {
            return Ok(book);
        }
        let _turn = self.solving.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(book) = self.kept(rules) {
            return Ok(book);
        }
        let book = self.cache.find_or(rules, was_interrupted, || {
            warn(format_args!("No book for {rules}: solving in memory first."));
            solve().map(|solution| solution.book)
        })?;
        Ok(self.recent.add(Arc::new(book)))
    }
}

/// For a program that someone waits on: has the tablebases made by a thread that gives way to others.
pub fn make_tablebases_in_background() {
    Tablebases::shared().make_in_background(|| {
        // Elsewhere, this would slow the whole process.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::nice(10);
    });
}

/// Lets `run` have a solver that shows a bar on the terminal, and stops at a signal.
pub fn with_progress<T>(
    rules: Rules,
    threads: usize,
    run: impl FnOnce(Solver) -> Result<T, SolveError>,
) -> Result<T, SolveError> {
    const STEPS: f64 = 1000.0;
    let bar = progress_bar(STEPS as u64).with_message(format!("solving {rules}"));
    let stop = StopHandle::new();
    run(Solver::new(rules).threads(threads).stop_with(&stop).on_progress(|share| {
        bar.set_position((share * STEPS) as u64);
        if was_interrupted() {
            stop.stop();
        }
    }))
}
