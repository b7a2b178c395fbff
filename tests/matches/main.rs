//! `chessquito-match`, through the built program and real child processes.

mod arena;
mod bugs;
mod check;
#[path = "../common/mod.rs"]
mod common;
mod exam;
mod faults;
mod feedback;
#[cfg(unix)]
mod files;
mod games;
mod openings;
mod refute;
mod repeats;
mod reports;
mod resuming;
#[cfg(target_os = "linux")]
mod runner_trouble;
#[cfg(target_os = "linux")]
mod signals;
mod suites;
mod tournaments;
