//! `chessquito-match exam`: scores engines on the same positions.

mod paper;
mod report;
mod run;

pub use run::{Args, run};
