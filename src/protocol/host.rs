//! What a session needs from the program around it.

use std::fmt::Display;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::player::Player;
use crate::{Book, BookError, Rules};

/// The world outside a [`Session`](super::Session).
pub trait Host: Send + Sync + 'static {
    /// Passes on one or more whole lines, the last without its ending. An error ends the session.
    /// It is called from the thread that runs the session, and from any that sends it lines.
    fn say(&self, lines: &str) -> io::Result<()>;

    /// A seed for one search, when the `Seed` option gives none.
    fn random_seed(&self) -> u64;

    /// The book that the `BookFile` option names. By default there are no files.
    fn load_book(&self, _path: &str) -> Result<Book, BookError> {
        Err(io::Error::from(io::ErrorKind::Unsupported).into())
    }

    /// How a user can get the book that these rules lack, if there is a way.
    fn book_advice(&self, _rules: Rules) -> Option<String> {
        None
    }

    /// For `AutoBook`: a book for these rules, if the host has one at hand.
    fn stored_book(&self, _rules: Rules) -> Option<Book> {
        None
    }

    /// For `AutoBook`, or for an engine without its built-in books: starts to get a book for these
    /// rules, and does not wait for it.
    fn start_solving(&self, _rules: Rules) -> io::Result<Box<dyn Solving>> {
        Err(io::ErrorKind::Unsupported.into())
    }

    /// Whether lines and books can come only between runs, as in a web page's Worker.
    ///
    /// A search that awaits a book is then put off, and the host runs the session every few
    /// milliseconds until its [`Solving`] has ended. A search that only `stop` could end rests after
    /// two seconds.
    fn has_one_thread(&self) -> bool {
        false
    }

    /// What chooses the moves, if our engine does not. The session then offers only the options
    /// for the rules, `Move Overhead`, `Seed` and `ClaimResult`.
    fn player(&self) -> Option<&dyn Player> {
        None
    }
}

/// A book that is on its way. Dropping this ends the work.
pub trait Solving: Send {
    /// The book, or why there is none, if that is known within `timeout`. After an error of the
    /// kind [`Interrupted`](io::ErrorKind::Interrupted), the next search asks for the book again.
    fn wait(&mut self, timeout: Duration) -> Option<io::Result<Book>>;

    /// What the work was doing at the last [`wait`](Self::wait), for the session to tell people.
    fn activity(&self) -> Activity {
        Activity::Solving
    }
}

/// What is being done about a book that is on its way.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Activity {
    /// It is too soon to say.
    Starting,
    /// Something else must happen first, which this line tells.
    Waiting(String),
    /// The solve is running.
    Solving,
}

/// The host, as a place to print to.
#[derive(Clone)]
pub(super) struct Output(pub Arc<dyn Host>);

impl Output {
    pub fn say(&self, lines: impl Display) -> io::Result<()> {
        let text = lines.to_string();
        log::debug!("> {text}");
        self.0.say(&text)
    }
}
