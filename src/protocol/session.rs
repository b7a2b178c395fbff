//! One conversation, in whichever protocol it has come to speak.

use std::io;
use std::sync::Arc;

use super::host::{Host, Output};
use super::inbox::Inbox;
use super::settings::Settings;
use super::{uci, xboard};
use crate::{Engine, Rules};

/// A conversation with a GUI or a script.
///
/// ```
/// # use chessquito_core as chessquito;
/// use std::sync::mpsc::{Sender, channel};
///
/// use chessquito::protocol::{Host, Session, State};
/// use chessquito::{Engine, Rules};
///
/// struct Listener(Sender<String>);
///
/// impl Host for Listener {
///     fn say(&self, lines: &str) -> std::io::Result<()> {
///         self.0.send(lines.into()).map_err(std::io::Error::other)
///     }
///
///     fn random_seed(&self) -> u64 {
///         7
///     }
/// }
///
/// let (sender, answers) = channel();
/// let mut session = Session::new(Engine::new(), Rules::default(), Listener(sender));
/// session.inbox().send("go depth 20");
/// assert_eq!(session.run()?, State::Waiting);
/// assert_eq!(answers.try_iter().last().unwrap(), "bestmove R@a1");
/// # Ok::<(), std::io::Error>(())
/// ```
pub struct Session {
    inbox: Inbox,
    output: Output,
    settings: Settings,
    dialect: Dialect,
}

enum Dialect {
    Uci(uci::Talk),
    Xboard(xboard::Talk),
    Ended,
}

/// Why [`Session::run`] returned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    /// Nothing more can be done before the next line.
    Waiting,
    /// The session was told to quit.
    Ended,
}

impl Session {
    /// A session that starts with these rules, in the protocol of `protocol.md`.
    pub fn new(engine: Engine, rules: Rules, host: impl Host) -> Self {
        let host: Arc<dyn Host> = Arc::new(host);
        Self {
            inbox: Inbox::new(),
            output: Output(Arc::clone(&host)),
            settings: Settings::new(engine, rules, host),
            dialect: Dialect::Uci(uci::Talk::new(rules)),
        }
    }

    /// Where the lines go in.
    pub fn inbox(&self) -> &Inbox {
        &self.inbox
    }

    /// Carries out the lines that have come. It searches on this thread, but never waits for input.
    /// It fails only if [`Host::say`] does, or the host's [`Player`](super::Player).
    pub fn run(&mut self) -> io::Result<State> {
        let Self { inbox, output, settings, dialect } = self;
        inbox.mark_seen();
        loop {
            *dialect = match dialect {
                Dialect::Uci(talk) => match talk.run(inbox, output, settings)? {
                    None => return Ok(State::Waiting),
                    Some(uci::Exit::Quit) => Dialect::Ended,
                    Some(uci::Exit::ToXboard) => Dialect::Xboard(xboard::Talk::new(settings.rules)),
                },
                Dialect::Xboard(talk) => match talk.run(inbox, output, settings)? {
                    None => return Ok(State::Waiting),
                    Some(xboard::Quit) => Dialect::Ended,
                },
                Dialect::Ended => return Ok(State::Ended),
            }
        }
    }
}

impl Drop for Session {
    fn drop(&mut self) {
        self.inbox.close();
    }
}
