//! `chessquito-match check`: tests an engine's protocol, and its knowledge of the rules.

mod checker;
mod questions;
mod run;

pub use checker::{Finding, check};
pub use run::{Args, run};
