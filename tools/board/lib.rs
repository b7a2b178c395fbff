//! `chessquito-board`: a board in the browser, served from this machine alone.

mod args;
mod browser;
mod engines;
mod guard;
mod opponent;
mod page;
mod pgn_file;
mod pgn_index;
mod pgn_request;
mod port;
mod refusal;
mod routes;
mod run;
mod server;
mod solves;
mod stall;
mod token;

use std::process::ExitCode;

use chessquito_host::{INTERRUPTED, print_completions, run_program, was_interrupted};
use clap::CommandFactory;

use crate::args::Args;

/// Runs the program.
pub fn main() -> ExitCode {
    let status = run_program(|| {
        let (args, engines) = args::parse();
        if let Some(written) = args.man.write_if_asked(Args::command) {
            return written;
        }
        match args.completions {
            Some(shell) => print_completions(shell, Args::command()),
            None => run::run(&args, engines),
        }
    });
    if was_interrupted() { ExitCode::from(INTERRUPTED) } else { status }
}
