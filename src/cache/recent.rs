//! The books that were found or solved last, kept in memory in front of the [`Cache`](crate::Cache).

use std::process;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::book::Book;
use crate::rules::Rules;

/// How many books are kept, at up to 10 MB each.
const MAX_BOOKS: usize = 8;

/// The last few books. Threads share it, and it stays safe to use after a fork.
#[derive(Default)]
pub struct RecentBooks {
    newest_first: Mutex<Vec<Arc<Book>>>,
    /// The last process that found the list unlocked.
    process_id: AtomicU32,
}

impl RecentBooks {
    /// An empty list.
    pub const fn new() -> Self {
        Self { newest_first: Mutex::new(Vec::new()), process_id: AtomicU32::new(0) }
    }

    /// The book for these rules, if it is in the list.
    pub fn find(&self, rules: Rules) -> Option<Arc<Book>> {
        self.lock()?.iter().find(|book| book.check_rules(rules).is_ok()).cloned()
    }

    /// Adds a book, for which the oldest may have to go, and gives it back.
    pub fn add(&self, book: Arc<Book>) -> Arc<Book> {
        if let Some(mut books) = self.lock() {
            books.insert(0, Arc::clone(&book));
            books.truncate(MAX_BOOKS);
        }
        book
    }

    /// A child that was forked while the list was locked must do without it, since the thread that
    /// would unlock it stayed in the parent. So a process waits only once it has seen it unlocked.
    fn lock(&self) -> Option<MutexGuard<'_, Vec<Arc<Book>>>> {
        let own_id = process::id();
        if self.process_id.load(Ordering::Relaxed) == own_id {
            return Some(self.newest_first.lock().unwrap_or_else(PoisonError::into_inner));
        }
        let books = self.newest_first.try_lock().ok()?;
        self.process_id.store(own_id, Ordering::Relaxed);
        Some(books)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The rules and an empty book, which differ for each limit.
    fn book(quiet_limit: usize) -> (Rules, Arc<Book>) {
        let rules = Rules::default().with_quiet_limit(quiet_limit as u8).unwrap();
        (rules, Arc::new(Book::assemble(rules, &[])))
    }

    #[test]
    fn the_oldest_book_makes_room() {
        let recent = RecentBooks::new();
        for limit in 1..=MAX_BOOKS + 1 {
            recent.add(book(limit).1);
        }
        assert!(recent.find(book(1).0).is_none());
        assert_eq!(recent.find(book(2).0).unwrap().rules(), book(2).0);
    }

    #[test]
    fn a_lock_that_another_process_left_is_not_awaited() {
        let (recent, (rules, book)) = (RecentBooks::new(), book(1));
        let held_in_the_parent = recent.lock();
        recent.process_id.store(process::id() + 1, Ordering::Relaxed);
        assert_eq!(recent.add(book).rules(), rules);
        assert!(recent.find(rules).is_none());
        drop(held_in_the_parent);
    }
}
