//! The one door for every front end: analyse a position, or choose a move at a level.

mod analysis;
mod level;
mod perfect;
pub mod puzzle;
mod resistance;
pub mod review;
mod think;

use std::sync::Arc;

pub use analysis::{Analysis, MoveValue};
pub use level::Level;
pub(crate) use think::{Report, Request};

use crate::rules::Rules;
use crate::search::{Searcher, Table};
use crate::solver::Book;

/// Plays and analyses. It has a book built in for each variant, and answers from it at once.
///
/// Under other house rules it needs a [`Book`] of them. With none it is still exact, but the first
/// few drops can take minutes.
pub struct Engine {
    table: Table,
    /// The rules under which the table's entries hold. A flawed player's hold under none.
    table_rules: Option<Rules>,
    shelf: Shelf,
    threads: usize,
}

/// The books that an engine may use.
struct Shelf {
    given: Option<Arc<Book>>,
    is_open: bool,
}

impl Shelf {
    fn book_for(&self, rules: Rules) -> Option<&Book> {
        let given = self.given.as_deref().filter(|book| book.check_rules(rules).is_ok());
        given.or_else(|| Book::embedded(rules)).filter(|_| self.is_open)
    }
}

impl Default for Engine {
    fn default() -> Self {
        Self::new()
    }
}

impl Engine {
    pub(crate) const DEFAULT_HASH_MEGABYTES: usize = 16;

    /// An engine with one thread and a table of up to 16 MB. It is cheap to make.
    pub fn new() -> Self {
        Self {
            table: Table::new(Self::DEFAULT_HASH_MEGABYTES).expect("out of memory"),
            table_rules: None,
            shelf: Shelf { given: None, is_open: true },
            threads: 1,
        }
    }

    /// Gives the engine a book, which it uses for positions under that book's rules.
    pub fn set_book(&mut self, book: Option<Arc<Book>>) {
        self.shelf.given = book;
    }

    /// Whether the engine has a book for these rules, and so answers at once.
    pub fn has_book(&self, rules: Rules) -> bool {
        self.shelf.book_for(rules).is_some()
    }

    pub(crate) fn set_uses_books(&mut self, uses_books: bool) {
        self.shelf.is_open = uses_books;
    }

    pub(crate) fn set_threads(&mut self, threads: usize) {
        self.threads = threads.max(1);
    }

    /// Replaces the table. If the system refuses the memory, the old one stays.
    pub(crate) fn try_set_hash(&mut self, megabytes: usize) -> bool {
        Table::new(megabytes).map(|table| self.table = table).is_some()
    }

    /// Forgets all that was searched.
    pub(crate) fn clear(&mut self) {
        self.table.clear();
    }

    /// A searcher for exact values. With a book, searches are short, and each starts afresh so that
    /// its answer depends on nothing before it. With none, each builds on the last.
    fn exact_searcher<'a>(
        &'a mut self,
        rules: Rules,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Searcher<'a> {
        if self.has_book(rules) || self.table_rules != Some(rules) {
            self.clear();
        }
        self.table_rules = Some(rules);
        let mut searcher = Searcher::new(rules, self.table.share(), should_stop);
        searcher.threads = self.threads;
        searcher.oracle = self.shelf.book_for(rules).map(|book| book as _);
        searcher
    }

    /// A searcher with no book and no memory of earlier searches.
    fn limited_searcher<'a>(
        &'a mut self,
        rules: Rules,
        should_stop: &'a (dyn Fn() -> bool + Sync),
    ) -> Searcher<'a> {
        self.clear();
        self.table_rules = None;
        let mut searcher = Searcher::new(rules, self.table.share(), should_stop);
        searcher.threads = self.threads;
        searcher
    }
}
