//! The book for the engines that would otherwise solve house rules on their clocks.

use anyhow::Result;
use chessquito_core::{Book, Rules};
use chessquito_host::engines::EngineConfig;
use chessquito_host::{BookFile, Books};

/// Gives the book to each admitted engine that wants it. The file must be kept while they play.
pub fn hand_out_book(
    books: &Books,
    rules: Rules,
    engines: &mut [EngineConfig],
) -> Result<Option<BookFile>> {
    if Book::embedded(rules).is_some() || !engines.iter().any(|engine| engine.wants_book) {
        return Ok(None);
    }
    let file = books.file_for(rules)?;
    for engine in engines.iter_mut().filter(|engine| engine.wants_book) {
        engine.book = Some(file.path.clone());
    }
    Ok(Some(file))
}
