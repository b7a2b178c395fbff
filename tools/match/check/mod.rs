//! `chessquito-match check`: tests an engine's protocol, and its knowledge of the rules.

mod questions;
mod run;

pub use run::{Args, run};
