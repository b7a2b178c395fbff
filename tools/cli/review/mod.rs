//! `chessquito review`: grades the moves of the games in a PGN file.

mod game;
mod run;
mod summary;

pub(super) use run::{Args, run};
