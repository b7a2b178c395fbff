//! `chessquito-match`: plays matches between engine programs, and referees them.

mod args;
mod check;
mod engines;
mod exam;
mod fastchess;
mod feedback;
#[cfg(feature = "fuzz")]
pub mod fuzz;
mod page;
mod play;
mod position_list;
mod progress_timer;
mod refute;
mod report;
mod run;
mod statistics;

use std::process::ExitCode;

use chessquito_host::{INTERRUPTED, print_completions, run_program, was_interrupted};
use clap::CommandFactory;

/// Runs the program.
pub fn main() -> ExitCode {
    let status = run_program(|| match args::parse()? {
        args::Task::Match(args, engines) => run::run(&args, engines),
        args::Task::Check(args) => check::run(&args),
        args::Task::Exam(args, engines) => exam::run(&args, engines),
        args::Task::Refute(args) => refute::run(&args),
        args::Task::Completions(shell) => print_completions(shell, args::Args::command()),
        args::Task::Nothing => Ok(()),
    });
    if was_interrupted() { ExitCode::from(INTERRUPTED) } else { status }
}
