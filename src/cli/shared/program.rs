//! Output, progress and exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The exit status after Ctrl-C, as shells give it.
pub const INTERRUPTED: i32 = 130;

/// Runs a program's body. An error is printed and gives status 1, but a closed pipe is no error.
pub fn run_program(body: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    env_logger::init();
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match body() {
        Err(error) if !is_closed_pipe(&error) => {
            warn(format_args!("error: {error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Prints a line of results. Unlike `println!`, it does not panic on a closed pipe.
pub fn say(line: impl Display) -> io::Result<()> {
    io::stdout().write_all(format!("{line}\n").as_bytes())
}

/// As [`say`], without garbling a bar on the same terminal.
pub fn say_beside(bar: &ProgressBar, line: impl Display) -> io::Result<()> {
    if !bar.is_hidden() && io::stdout().is_terminal() {
        bar.suspend(|| say(line))
    } else {
        say(line)
    }
}

/// Prints a line to stderr. If that fails, there is nowhere left to say so.
pub fn warn(line: impl Display) {
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// Prints the script that completes a program's arguments in a shell.
pub fn print_completions(
    shell: clap_complete::Shell,
    mut command: clap::Command,
) -> anyhow::Result<()> {
    // Written to memory first, since the generator panics on a closed pipe.
    let (name, mut script) = (command.get_name().to_owned(), Vec::new());
    clap_complete::generate(shell, &mut command, name, &mut script);
    Ok(io::stdout().write_all(&script)?)
}

/// A bar on stderr, which is drawn only on a terminal, and vanishes when dropped.
/// With no length, it is a counter.
pub fn progress_bar(length: impl Into<Option<u64>>) -> ProgressBar {
    let (bar, template) = match length.into() {
        Some(length) => {
            (ProgressBar::new(length), "{bar:30} {percent:>3}%, {eta} left  {wide_msg}")
        }
        None => (ProgressBar::no_length(), "{spinner} {pos}  {wide_msg}"),
    };
    let style = ProgressStyle::with_template(template).expect("the template is valid");
    bar.with_style(style).with_finish(ProgressFinish::AndClear)
}

/// The number of threads that can run at once.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}
