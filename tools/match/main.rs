//! `chessquito-match`: plays matches between engine programs, and referees them.

mod accuracy;
mod args;
mod check;
mod entrant;
mod json;
mod openings;
mod plan;
mod player;
mod process;
mod record;
mod referee;
mod report;
mod run;
mod standings;
mod state;
mod statistics;
mod stop;
mod talk;

use std::process::ExitCode;

use chessquito::internal::shared::{INTERRUPTED, print_completions, run_program};
use clap::CommandFactory;

fn main() -> ExitCode {
    let status = run_program(|| match args::parse() {
        args::Task::Match(args, entrants) => run::run(&args, entrants),
        args::Task::Check(args) => check::run(&args),
        args::Task::Completions(shell) => print_completions(shell, args::Args::command()),
    });
    if stop::was_interrupted() { ExitCode::from(INTERRUPTED as u8) } else { status }
}
