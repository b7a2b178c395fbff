//! A session over stdin and stdout. Input is read on a thread of its own.

use std::io::{self, BufReader, Write};
use std::thread;

use chessquito_core::protocol::{Host, Session, Solving, State};
use chessquito_core::{Book, BookError, Cache, Engine, Rules};
use chessquito_host::rule_flags;

use super::solving::SolvingChild;

struct Native {
    cache: Cache,
}

impl Host for Native {
    fn say(&self, lines: &str) -> io::Result<()> {
        let mut writer = io::stdout().lock();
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
        self.cache.find(rules)
    }

    fn start_solving(&self, rules: Rules) -> io::Result<Box<dyn Solving>> {
        Ok(Box::new(SolvingChild::start(rules)?))
    }
}

/// Answers commands until `quit` or the end of the input. Fails only if the output does.
pub(super) fn speak(engine: Engine, rules: Rules) -> io::Result<()> {
    let mut session = Session::new(engine, rules, Native { cache: Cache::open() });
    let inbox = session.inbox().clone();
    thread::Builder::new().spawn(move || inbox.read_from(BufReader::new(io::stdin())))?;
    while session.run()? == State::Waiting {
        session.inbox().wait_for_line();
    }
    Ok(())
}
