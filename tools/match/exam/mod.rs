//! `chessquito-match exam`: scores engines on the same positions.

mod answers;
mod report;
mod run;

pub use run::{Args, run};
