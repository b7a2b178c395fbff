//! Starts each engine once, so that one that cannot play is an error, and not a hundred losses.

use std::sync::Arc;
use std::time::Duration;

use anyhow::Result;
use chessquito_core::platform::cores;
use chessquito_core::{Book, Rules};
use chessquito_host::engines::{EngineConfig, ProtocolLog, Readiness, engines_that_fit};
use chessquito_host::{BookFile, Books, map_in_order};

#[derive(Clone)]
pub struct Precheck {
    pub rules: Rules,
    pub timeout: Duration,
    pub log: Option<Arc<ProtocolLog>>,
    /// Whether an engine must also get as far as starting a game.
    pub is_strict: bool,
}

impl Precheck {
    /// The readiness of each engine. Warnings go to stderr.
    pub fn run(&self, engines: &[EngineConfig]) -> Result<Vec<Readiness>> {
        let new_worker = || {
            let precheck = self.clone();
            move |engine| precheck.try_out(&engine)
        };
        let queue = Vec::from(engines).into_iter();
        let at_once = engines_that_fit(cores().min(engines.len()), 1)?;
        // All are awaited, so that no engine outlives an error.
        let prechecked: Vec<_> = map_in_order(queue, at_once, new_worker)?.collect();
        let prechecked = prechecked.into_iter().collect::<Result<Vec<Readiness>>>()?;
        for (engine, readiness) in engines.iter().zip(&prechecked) {
            readiness.print_warnings(&engine.name);
        }
        Ok(prechecked)
    }

    /// An error is the runner's own.
    fn try_out(&self, engine: &EngineConfig) -> Result<Readiness> {
        let listener = self.log.as_ref().map(|log| log.listener(&engine.name));
        Readiness::try_out(engine, self.rules, self.timeout, listener, self.is_strict)
    }
}

/// Has the book ready before any clock starts, for the engines that would solve it.
pub fn hand_out_book(
    books: &Books,
    rules: Rules,
    wants_book: &[bool],
    engines: &mut [EngineConfig],
) -> Result<Option<BookFile>> {
    if Book::embedded(rules).is_some() || !wants_book.contains(&true) {
        return Ok(None);
    }
    let file = books.file_for(rules)?;
    for (engine, &wants_book) in engines.iter_mut().zip(wants_book) {
        engine.book = wants_book.then(|| file.path.clone());
    }
    Ok(Some(file))
}
