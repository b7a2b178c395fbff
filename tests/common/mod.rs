//! The built engine, which only the tests of the root package can name.
#![allow(dead_code)] // Each test program uses a part.

use std::process::Command;

pub use chessquito_test_support::*;

pub const ENGINE: &str = env!("CARGO_BIN_EXE_chessquito");

pub fn run(args: &[&str], input: impl AsRef<[u8]>) -> Outcome {
    run_command(Command::new(ENGINE).args(args), input)
}

/// All that the engine prints for a script.
#[track_caller]
pub fn script(input: impl AsRef<[u8]>) -> String {
    let outcome = run(&[], input);
    assert_eq!(outcome.stderr, "");
    outcome.success()
}

pub fn start_engine() -> Session {
    Session::start(&mut Command::new(ENGINE))
}
