//! Books, in and out.

use chessquito::Book;
use chessquito::internal::book_key;

use crate::host;

pub fn from_input() -> Result<Book, String> {
    Book::from_bytes(host::input()).map_err(|error| error.to_string())
}

/// Checks a book, and replies with the key of its rules.
#[unsafe(no_mangle)]
extern "C" fn identify() -> bool {
    host::reply(from_input().map(|book| book_key(book.rules())))
}
