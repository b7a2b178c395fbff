//! What an engine keeps between searches: its table, its books and its settings.

use std::sync::Arc;

use crate::book::Book;
use crate::platform::affordable_threads;
use crate::rules::Rules;
use crate::search::{Searcher, TranspositionTable};
use crate::solver::WholeTable;
use crate::tablebases::{Tablebases, Wait};

/// Plays and analyses. It has a book built in for each variant, and answers from it at once.
///
/// Under other house rules it needs a [`Book`] of them. With none it is still exact, but the first
/// few drops can take minutes.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Position, Rules, Value};
///
/// let start = Position::new(Rules::default());
/// let mut engine = Engine::new();
/// engine.set_threads(2);
/// engine.set_hash(64)?;
/// assert!(engine.has_book(start.rules()));
/// assert_eq!(engine.value(&start), Value::Win(20));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Engine {
    table: TranspositionTable,
    /// The rules under which the table's entries hold. A flawed player's hold under none.
    table_rules: Option<Rules>,
    books: Books,
    tablebases: Option<Arc<Tablebases>>,
    threads: usize,
}

/// The system has refused the memory for a table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the system refuses {megabytes} MB for Hash")]
#[non_exhaustive]
pub struct HashError {
    /// The size that was asked for.
    pub megabytes: usize,
}

/// The books that an engine may use.
struct Books {
    built_in: fn(Rules) -> Option<&'static Book>,
    given: Option<Arc<Book>>,
    /// One that a session has found by itself, which never displaces the user's.
    found: Option<Arc<Book>>,
    whole_table: Option<Arc<WholeTable>>,
    are_used: bool,
}

impl Books {
    fn book_for(&self, rules: Rules) -> Option<&Book> {
        let of_table = self.whole_table.as_ref().map(|table| table.book());
        let mut books = self.given.iter().chain(&self.found).chain(of_table).map(Arc::as_ref);
        let own = books.find(|book| book.check_rules(rules).is_ok());
        own.or_else(|| (self.built_in)(rules)).filter(|_| self.are_used)
    }

    fn whole_table_for(&self, rules: Rules) -> Option<&WholeTable> {
        self.whole_table
            .as_deref()
            .filter(|table| self.are_used && table.rules() == rules.essential())
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    /// The size to which a new engine's table may grow.
    pub const DEFAULT_HASH_MEGABYTES: usize = 16;

    /// An engine with one thread, a table of up to 16 MB, and the [shared](Tablebases::shared)
    /// tablebases. It is cheap to make.
    pub fn new() -> Self {
        let tablebases = Some(Arc::clone(Tablebases::shared()));
        Self { tablebases, ..Self::with_built_in(Book::embedded) }
    }

    /// An engine that has only the books and the tablebases that it is given. A program that makes
    /// no other engine is 8 MB smaller, which suits a web page.
    pub fn without_built_in_books() -> Self {
        Self::with_built_in(|_| None)
    }

    fn with_built_in(built_in: fn(Rules) -> Option<&'static Book>) -> Self {
        // Where memory is short, a small table gives the same values.
        let table = TranspositionTable::new(Self::DEFAULT_HASH_MEGABYTES)
            .or_else(|| TranspositionTable::new(1));
        Self {
            table: table.expect("out of memory"),
            table_rules: None,
            books: Books { built_in, given: None, found: None, whole_table: None, are_used: true },
            tablebases: None,
            threads: 1,
        }
    }

    /// Gives the engine a book, which it uses for positions under that book's rules.
    pub fn set_book(&mut self, book: Option<Arc<Book>>) {
        self.books.given = book;
    }

    /// Gives the engine the whole table of some rules. It serves as a book, and is far quicker.
    pub fn set_whole_table(&mut self, table: Option<Arc<WholeTable>>) {
        self.books.whole_table = table;
    }

    /// Sets the tablebases that the engine uses and adds to, wherever it has a book.
    pub fn set_tablebases(&mut self, tablebases: Option<Arc<Tablebases>>) {
        self.tablebases = tablebases;
    }

    /// The tablebases that it uses.
    pub fn tablebases(&self) -> Option<&Arc<Tablebases>> {
        self.tablebases.as_ref()
    }

    #[cfg(feature = "protocol")]
    pub(crate) fn set_found_book(&mut self, book: Option<Arc<Book>>) {
        self.books.found = book;
    }

    /// Whether the engine has a book for these rules, and so answers at once.
    pub fn has_book(&self, rules: Rules) -> bool {
        self.books.book_for(rules).is_some()
    }

    /// With `false`, the engine searches as if it had no book and no tablebase at all.
    pub fn set_uses_books(&mut self, uses_books: bool) {
        self.books.are_used = uses_books;
    }

    /// Sets the threads for long searches. With a book, one is enough.
    /// Fewer are used if memory is short.
    pub fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Replaces the table with one that may grow to this size, rounded down to a power of two.
    /// If the system refuses the memory, the old one stays.
    pub fn set_hash(&mut self, megabytes: usize) -> Result<(), HashError> {
        self.table = TranspositionTable::new(megabytes).ok_or(HashError { megabytes })?;
        Ok(())
    }

    /// Forgets all that was searched.
    pub fn clear(&mut self) {
        self.table.clear();
    }

    /// Lets `work` have a searcher for exact values, and counts its nodes towards the tablebases.
    pub(super) fn with_exact_searcher<T>(
        &mut self,
        rules: Rules,
        should_stop: &(dyn Fn() -> bool + Sync),
        wait: Wait,
        work: impl FnOnce(&mut Searcher) -> T,
    ) -> T {
        let (book, whole_table) = (self.books.book_for(rules), self.books.whole_table_for(rules));
        let tablebases =
            self.tablebases.as_ref().filter(|_| book.is_some() && whole_table.is_none());
        let endings = tablebases.and_then(|tablebases| tablebases.get(rules));
        let tablebase = whole_table.map(|table| &table.tablebase).or(endings.as_deref());
        // With a book, searches are short, and quickest in a small table. With none, each builds on
        // the last. So it does with a tablebase, where clearing would take much of the time.
        let starts_afresh =
            if tablebase.is_some() { self.table.has_grown() } else { book.is_some() };
        if starts_afresh || self.table_rules != Some(rules) {
            self.table.clear();
        }
        self.table_rules = Some(rules);
        let mut searcher = Searcher::new(rules, self.table.share(), should_stop);
        searcher.threads = affordable_threads(self.threads, 0, 0);
        (searcher.book, searcher.tablebase) = (book, tablebase);
        let result = work(&mut searcher);
        if let Some(tablebases) = tablebases {
            tablebases.after_search(rules, searcher.nodes, wait);
        }
        result
    }

    /// A searcher with no book and no memory of earlier searches.
    pub(super) fn limited_searcher<'a>(
        &'a mut self,
        rules: Rules,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Searcher<'a> {
        self.clear();
        self.table_rules = None;
        let mut searcher = Searcher::new(rules, self.table.share(), should_stop);
        searcher.threads = affordable_threads(self.threads, 0, 0);
        searcher
    }
}
