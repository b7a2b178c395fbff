//! `chessquito-match check`: tests an engine's protocol, and its knowledge of the rules.

mod checker;
mod perft;
mod questions;
mod run;

pub use checker::{Finding, PV_TEST, check};
pub use run::{Args, run};
