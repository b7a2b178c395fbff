//! Books, in and out.

use chessquito::{Book, Rules};

use crate::host;

/// The same text for all the rules that share a book.
pub fn key(rules: Rules) -> String {
    serde_json::to_string(&rules.essential()).expect("every key is a string")
}

pub fn from_input() -> Result<Book, String> {
    Book::from_bytes(host::input()).map_err(|error| error.to_string())
}

/// Checks a book, and replies with the key of its rules.
#[unsafe(no_mangle)]
extern "C" fn identify() -> bool {
    host::reply(from_input().map(|book| key(book.rules())))
}
