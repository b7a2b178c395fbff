//! The text protocols: the UCI-like one of `protocol.md`, and XBoard's.

mod inbox;
mod options;
mod output;
pub(crate) mod perft;
mod uci;
mod xboard;

use std::io::{self, BufRead, Write};

use crate::engine::Engine;
use crate::rules::Rules;
use inbox::Inbox;
use options::Settings;
pub(crate) use options::solve_command;
use output::Output;

const NAME: &str = concat!("ChessQuito ", env!("CARGO_PKG_VERSION"));

/// Answers commands until `quit` or the end of the input. Fails only if the output does.
pub fn run(
    engine: Engine,
    rules: Rules,
    input: impl BufRead + Send + 'static,
    output: impl Write + Send + 'static,
) -> io::Result<()> {
    let (inbox, output) = (Inbox::start(input)?, Output::new(output));
    let mut settings = Settings::new(engine, rules);
    match uci::run(&inbox, &output, &mut settings)? {
        uci::Exit::Quit => Ok(()),
        uci::Exit::ToXboard => xboard::run(&inbox, &output, &mut settings),
    }
}
