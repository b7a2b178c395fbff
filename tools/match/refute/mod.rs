//! `chessquito-match refute`: looks for a game in which an engine gets less than its start is worth.

mod args;
mod frontier;
mod pgn;
mod progress;
mod questioner;
mod report;
mod run;
mod search;
mod text;

pub use args::Args;
pub use run::run;
