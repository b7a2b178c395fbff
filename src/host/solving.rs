//! A solve in a child process, so that the engine stays small, and on time.
//!
//! The child writes the book to its stdout. It exits as soon as its stdin closes, which the system
//! sees to even if the engine is killed.

use std::io::{self, Read, Write};
use std::process::{self, Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use super::books::rule_flags;
use super::program::cores;
use crate::protocol::Solving;
use crate::{Book, Cache, Rules, SolveError, Solver};

/// The hidden subcommand that runs [`solve_for_parent`].
pub const SOLVING_COMMAND: &str = "solve-for-parent";

pub(super) struct SolvingChild {
    child: Child,
    outcome: Receiver<io::Result<Book>>,
}

impl SolvingChild {
    pub fn start(rules: Rules) -> io::Result<Self> {
        let mut command = Command::new(std::env::current_exe()?);
        command.arg(SOLVING_COMMAND).args(rule_flags(rules).split(' '));
        #[cfg(windows)]
        {
            const BELOW_NORMAL_PRIORITY_CLASS: u32 = 0x4000;
            std::os::windows::process::CommandExt::creation_flags(
                &mut command,
                BELOW_NORMAL_PRIORITY_CLASS,
            );
        }
        let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut stdout, (sender, outcome)) = (child.stdout.take(), mpsc::channel());
        let solving = Self { child, outcome };
        thread::Builder::new().spawn(move || {
            let mut bytes = Vec::new();
            let read =
                stdout.iter_mut().try_for_each(|pipe| pipe.read_to_end(&mut bytes).map(drop));
            let _ = sender.send(read.and_then(|()| book_or_cause(bytes)));
        })?;
        Ok(solving)
    }
}

/// A child that fails writes the cause in place of the book.
fn book_or_cause(bytes: Vec<u8>) -> io::Result<Book> {
    match str::from_utf8(&bytes).ok().and_then(|text| text.strip_prefix("error: ")) {
        Some(cause) => Err(io::Error::other(cause.to_owned())),
        None => Book::from_bytes(bytes).map_err(|_| io::Error::other("its process was ended")),
    }
}

impl Solving for SolvingChild {
    fn wait(&mut self, patience: Duration) -> Option<io::Result<Book>> {
        match self.outcome.recv_timeout(patience) {
            Err(RecvTimeoutError::Timeout) => None,
            outcome => Some(outcome.unwrap_or_else(|error| Err(io::Error::other(error)))),
        }
    }
}

impl Drop for SolvingChild {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// All that the child does.
pub fn solve_for_parent(rules: Rules) -> anyhow::Result<()> {
    // An engine that is on the clock comes first.
    #[cfg(unix)]
    let _ = rustix::process::nice(5);
    thread::Builder::new().spawn(|| {
        let _ = io::copy(&mut io::stdin(), &mut io::sink());
        process::exit(1)
    })?;
    let solve = || {
        log::info!("solving {rules}");
        Ok::<_, SolveError>(Solver::new(rules).threads(cores()).run()?.book)
    };
    let mut out = io::stdout().lock();
    match Cache::open().find_or(rules, || false, solve) {
        Ok(book) => out.write_all(book.as_bytes())?,
        Err(error) => write!(out, "error: {error}")?,
    }
    Ok(out.flush()?)
}
