//! Other people's engines: how one is described, started, and asked for a move.
#![allow(missing_docs)] // Only our programs use it, so a name that says it all needs no comment.

mod admission;
mod capacity;
mod claim;
mod config;
mod fault;
mod fit;
mod info;
#[cfg(windows)]
mod job;
mod limits;
mod log;
mod named_files;
mod player;
mod process;
mod settings;
mod stderr;
mod stdin;
mod stdout;
mod stop;
mod stopwatch;
mod transcript;
mod uci_options;

pub use admission::{Admission, AdmissionArgs, Candidate, list_refusals};
pub use capacity::engines_that_fit;
pub use claim::Claim;
pub use config::{EngineConfig, make_names_distinct};
pub use fault::{Failure, Fault, FaultKind, StartError, without_stderr};
pub use fit::Fit;
pub use limits::{
    Clocks, DEFAULT_MARGIN_MS, DEFAULT_TIMEOUT_MS, SearchLimits, TimeControl, TimeMargins,
};
pub use log::ProtocolLog;
pub use named_files::NamedFile;
pub use player::{Answer, Player};
pub use process::kill_all;
pub use settings::Settings;
pub use stdout::OutputLine;
pub use stop::{is_stopping, request_stop};
pub use transcript::{Listener, Transcript, TranscriptLine};
