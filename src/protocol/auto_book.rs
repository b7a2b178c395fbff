//! The book that a session gets by itself, under house rules that have none.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use super::host::{Activity, Host, Solving};
use crate::{Book, Rules};

/// It follows one set of rules at a time, so there is never more than one solve.
pub(super) struct AutoBook {
    host: Arc<dyn Host>,
    /// The option. Without it, only the books that are usually built in are asked for.
    pub solves: bool,
    rules: Rules,
    stage: Stage,
}

/// How far a search has come that is put off until its book arrives.
#[derive(Clone, Copy)]
pub(super) struct Delay {
    pub start: Duration,
    pub is_announced: bool,
}

enum Stage {
    Unasked,
    Solving(Box<dyn Solving>),
    Ready(Arc<Book>),
    /// Unless it was only interrupted, it is not tried again, since that would slow every move.
    Failed(io::Error),
}

impl AutoBook {
    pub fn new(host: Arc<dyn Host>, solves: bool) -> Self {
        Self { host, solves, rules: Rules::default(), stage: Stage::Unasked }
    }

    pub fn serves(&self, rules: Rules) -> bool {
        self.solves || Book::built_in_index(rules).is_some()
    }

    /// Turns to these rules, and takes their book from the host if it is at hand.
    pub fn turn_to(&mut self, rules: Rules) {
        if std::mem::replace(&mut self.rules, rules.essential()) != self.rules {
            self.stage = Stage::Unasked;
        }
        if matches!(self.stage, Stage::Unasked | Stage::Failed(_))
            && let Some(book) = self.host.stored_book(rules)
        {
            self.stage = Stage::Ready(Arc::new(book));
        }
        self.is_awaited(Duration::ZERO);
    }

    /// Lets the next order try again, if the last one was only interrupted.
    pub fn forget_interruption(&mut self) {
        self.is_awaited(Duration::ZERO);
        if self.was_interrupted() {
            self.stage = Stage::Unasked;
        }
    }

    pub fn was_interrupted(&self) -> bool {
        self.failure().is_some_and(|error| error.kind() == io::ErrorKind::Interrupted)
    }

    /// Starts the solve, unless that has been done.
    pub fn order(&mut self) {
        if matches!(self.stage, Stage::Unasked) {
            self.stage =
                self.host.start_solving(self.rules).map_or_else(Stage::Failed, Stage::Solving);
        }
    }

    /// Whether the solve is still running after `timeout`.
    pub fn is_awaited(&mut self, timeout: Duration) -> bool {
        let Stage::Solving(solving) = &mut self.stage else { return false };
        let Some(outcome) = solving.wait(timeout) else { return true };
        self.stage = outcome.map_or_else(Stage::Failed, |book| Stage::Ready(Arc::new(book)));
        false
    }

    /// It is `None` if no book is on its way.
    pub fn activity(&self) -> Option<Activity> {
        if let Stage::Solving(solving) = &self.stage { Some(solving.activity()) } else { None }
    }

    pub fn book(&self) -> Option<Arc<Book>> {
        if let Stage::Ready(book) = &self.stage { Some(Arc::clone(book)) } else { None }
    }

    pub fn failure(&self) -> Option<&io::Error> {
        if let Stage::Failed(error) = &self.stage { Some(error) } else { None }
    }
}
