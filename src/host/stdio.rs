//! A session over a pair of streams. Input is read on a thread of its own.

use std::io::{self, BufRead, Write};
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::books::rule_flags;
use super::solving::SolvingChild;
use crate::protocol::{Host, Session, Solving, State};
use crate::{Book, BookError, Cache, Engine, Rules};

struct Native<W> {
    output: Mutex<W>,
    cache: Option<Cache>,
}

impl<W: Write + Send + 'static> Host for Native<W> {
    fn say(&self, lines: &str) -> io::Result<()> {
        let mut writer = self.output.lock().unwrap_or_else(PoisonError::into_inner);
        writer.write_all(format!("{lines}\n").as_bytes())?;
        writer.flush()
    }

    fn random_seed(&self) -> u64 {
        fastrand::u64(..)
    }

    fn load_book(&self, path: &str) -> Result<Book, BookError> {
        // A pipe could keep the engine waiting for ever, and deaf to `quit`.
        if !std::fs::metadata(path)?.is_file() {
            return Err(io::Error::other("it is not a regular file").into());
        }
        Book::load(path)
    }

    fn book_advice(&self, rules: Rules) -> Option<String> {
        let command = format!("chessquito solve {} --out FILE", rule_flags(rules));
        Some(format!("for perfect play, run \"{command}\" and set BookFile"))
    }

    fn stored_book(&self, rules: Rules) -> Option<Book> {
        self.cache.as_ref()?.find(rules)
    }

    fn start_solving(&self, rules: Rules) -> io::Result<Box<dyn Solving>> {
        self.cache.as_ref().ok_or(io::ErrorKind::Unsupported)?;
        Ok(Box::new(SolvingChild::start(rules)?))
    }
}

/// Answers commands until `quit` or the end of the input. Fails only if the output does.
/// Only `chessquito` itself may give a `cache`: with one, this program is run again to solve.
pub fn speak(
    engine: Engine,
    rules: Rules,
    cache: Option<Cache>,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let mut session = Session::new(engine, rules, Native { output: Mutex::new(output), cache });
    let inbox = session.inbox().clone();
    thread::Builder::new().spawn(move || inbox.read_from(input))?;
    while session.run()? == State::Waiting {
        session.inbox().wait_for_line();
    }
    Ok(())
}
