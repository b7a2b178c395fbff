//! Books, in and out.

use chessquito::{Book, Rules};

use crate::host;

pub fn from_input() -> Result<Book, String> {
    Book::from_bytes(host::input()).map_err(|error| error.to_string())
}

/// Checks a book, and replies with the key of its rules.
#[unsafe(no_mangle)]
extern "C" fn identify() -> bool {
    host::reply(from_input().map(|book| key(book.rules())))
}

/// JSON that is the same for all the rules that share a book. Browsers store the book under it.
pub fn key(rules: Rules) -> String {
    serde_json::to_string(&rules.essential()).expect("every key is a string")
}
