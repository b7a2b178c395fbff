//! Why an engine gave no answer, and whose doing that was.

use std::{fmt, io};

use chessquito_core::Termination;
use chessquito_core::text::{excerpt, quote, quote_whole, spaced};
use serde::{Deserialize, Serialize};

/// Something that a running engine did. Only the code that talks to it can make one, so no error
/// of the runner's can be charged to an engine.
#[derive(Debug)]
pub struct Fault {
    kind: FaultKind,
    detail: String,
    stderr: Vec<String>,
}

/// Reports list them in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Crash,
    IllegalMove,
    TimeForfeit,
}

impl FaultKind {
    /// The reason that a game's record gives.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crash => "crash",
            Self::IllegalMove => "illegal-move",
            Self::TimeForfeit => "time-forfeit",
        }
    }

    pub fn termination(self) -> Termination {
        match self {
            Self::Crash => Termination::Crash,
            Self::IllegalMove => Termination::IllegalMove,
            Self::TimeForfeit => Termination::TimeForfeit,
        }
    }
}

impl Fault {
    pub(super) fn new(kind: FaultKind, detail: String) -> Self {
        Self { kind, detail, stderr: Vec::new() }
    }

    pub(super) fn after_printing(mut self, stderr: Vec<String>) -> Self {
        if !stderr.is_empty() {
            let quoted: Vec<String> = stderr.iter().map(|line| quote(line.trim())).collect();
            self.detail += &format!("{AFTER_PRINTING}{} on stderr", quoted.join(", "));
        }
        Self { stderr, ..self }
    }

    pub fn kind(&self) -> FaultKind {
        self.kind
    }

    /// All that is known of it, on one line.
    pub fn detail(&self) -> &str {
        &self.detail
    }

    /// The engine's last lines on stderr, if it fell silent.
    pub fn stderr(&self) -> &[String] {
        &self.stderr
    }
}

const AFTER_PRINTING: &str = ", after printing ";

/// The detail of a fault, for a report that shows the `stderr` of that fault line by line.
pub fn without_stderr<'a>(detail: &'a str, stderr: &[String]) -> &'a str {
    let parts = detail.split_once(AFTER_PRINTING).filter(|_| !stderr.is_empty());
    parts.map_or(detail, |(cause, _)| cause)
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.kind.name(), self.detail)
    }
}

/// Why an exchange with a running engine failed.
#[derive(Debug)]
pub enum Failure {
    Engine(Fault),
    /// The runner could not write to the engine, or read from it.
    Runner(io::Error),
    /// The runner is stopping, or has no more use for the answer.
    Stopped,
}

impl Failure {
    /// The engine's fault, or else the error that ends the run.
    pub fn into_fault(self) -> anyhow::Result<Fault> {
        match self {
            Self::Engine(fault) => Ok(fault),
            Self::Runner(error) => anyhow::bail!("cannot talk to an engine: {error}"),
            Self::Stopped => anyhow::bail!("interrupted"),
        }
    }
}

/// An engine could not be started. It has done nothing yet, so this is never a [`Fault`].
#[derive(Debug, thiserror::Error)]
#[error("cannot start the engine {command}: {cause}")]
pub struct StartError {
    /// In quotes.
    command: String,
    cause: io::Error,
}

impl StartError {
    /// Only the arguments are cut, since a path has the program's name at its end.
    pub(super) fn new(command: &[String], cause: io::Error) -> Self {
        let shown = format!("{} {}", command[0], excerpt(&spaced(&command[1..])));
        Self { command: quote_whole(shown.trim_end()), cause }
    }

    /// Whether `error` is one of these, and says that the entry is unusable.
    pub fn is_entrys_own(error: &anyhow::Error) -> bool {
        error.downcast_ref().is_some_and(|error: &Self| !error.is_shortage())
    }

    /// What went wrong, without the command.
    pub fn cause(&self) -> &io::Error {
        &self.cause
    }

    /// Whether the runner is short of files, processes or memory. If not, the entry is unusable.
    pub fn is_shortage(&self) -> bool {
        #[cfg(unix)]
        const CODES: [i32; 2] = [libc::EMFILE, libc::ENFILE];
        // ERROR_TOO_MANY_OPEN_FILES, ERROR_NO_SYSTEM_RESOURCES and ERROR_COMMITMENT_LIMIT.
        #[cfg(windows)]
        const CODES: [i32; 3] = [4, 1450, 1455];
        matches!(self.cause.kind(), io::ErrorKind::OutOfMemory | io::ErrorKind::WouldBlock)
            || self.cause.raw_os_error().is_some_and(|code| CODES.contains(&code))
    }
}
