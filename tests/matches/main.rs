//! `chessquito-match`, through the built program and real child processes.

mod arena;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod faults;
mod games;
mod openings;
mod resuming;
