//! `chessquito-match`, through the built program and real child processes.

mod admission;
mod arena;
mod bugs;
#[cfg(unix)]
mod builds;
mod check;
mod claims;
#[path = "../common/mod.rs"]
mod common;
mod exam;
mod fastchess;
mod faults;
mod feedback;
#[cfg(unix)]
mod files;
mod games;
#[cfg(unix)]
mod handouts;
mod openings;
mod refute;
mod repeats;
#[cfg(unix)]
mod replacing;
mod reports;
mod resuming;
#[cfg(target_os = "linux")]
mod runner_trouble;
#[cfg(target_os = "linux")]
mod signals;
mod suites;
mod tournaments;
