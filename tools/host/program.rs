//! Output, progress and exit status.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::SystemTime;

use anyhow::Context;
use chessquito_core::text::excerpt;
use chessquito_core::{
    FenErrorKind, GameError, HouseRule, MoveError, ReadError, ReadErrorKind, SolveError,
};
use clap::error::{ContextKind, ContextValue};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::signals::{INTERRUPTED, may_block, survive_file_size_limit};

/// Runs a program's body. An error is printed and gives status 1, but a closed pipe is no error.
pub fn run_program(body: impl FnOnce() -> anyhow::Result<()>) -> ExitCode {
    start_log();
    survive_file_size_limit();
    let is_closed_pipe = |error: &anyhow::Error| {
        error
            .downcast_ref::<io::Error>()
            .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
    };
    match body() {
        Err(error) if matches!(error.downcast_ref(), Some(SolveError::Stopped)) => {
            INTERRUPTED.into()
        }
        Err(error) if !is_closed_pipe(&error) => {
            warn(format_args!("error: {}", explain(&error)));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}

/// Ends the program as clap would, but with no more of a bad argument than any error quotes.
pub fn exit_with_usage(mut error: clap::Error) -> ! {
    for kind in [ContextKind::InvalidArg, ContextKind::InvalidValue, ContextKind::InvalidSubcommand]
    {
        if let Some(ContextValue::String(whole)) = error.get(kind)
            && excerpt(whole) != *whole
        {
            error.insert(kind, ContextValue::String(excerpt(whole)));
            // A tip would repeat the argument.
            error.remove(ContextKind::Suggested);
        }
    }
    error.exit()
}

fn start_log() {
    let mut logger = env_logger::Builder::from_default_env();
    logger.format(|out, record| {
        let time = humantime::format_rfc3339_seconds(SystemTime::now());
        writeln!(out, "[{time} {:<5} {}] {}", record.level(), record.target(), record.args())
    });
    logger.init();
}

/// An error with its causes, and the flag that mends it. The library knows no flags.
pub fn explain(error: &anyhow::Error) -> String {
    let kind = error.downcast_ref().or(error.downcast_ref().map(|error: &ReadError| &error.kind));
    const FRENCH: &str = "use --lang fr";
    let remedy = match kind {
        Some(ReadErrorKind::Game(GameError::Fen(error))) => match error.kind() {
            FenErrorKind::FrenchLetters => Some(FRENCH.into()),
            FenErrorKind::EitherLanguage => Some("give --variant".into()),
            _ => None,
        },
        Some(ReadErrorKind::Game(
            GameError::French { .. } | GameError::Move { cause: MoveError::FrenchLetter(_), .. },
        )) => Some(FRENCH.into()),
        Some(ReadErrorKind::OtherResult { .. }) => {
            let flags: Vec<String> =
                HouseRule::ALL.iter().map(|rule| format!("--{}", rule.flag)).collect();
            Some(format!("if it had house rules, give them ({})", flags.join(", ")))
        }
        _ => {
            matches!(error.downcast_ref(), Some(MoveError::FrenchLetter(_))).then(|| FRENCH.into())
        }
    };
    remedy.map_or_else(|| format!("{error:#}"), |remedy| format!("{error:#}: {remedy}"))
}

/// One line of JSON.
pub fn to_json(answer: &impl serde::Serialize) -> String {
    serde_json::to_string(answer).expect("every key is a string")
}

/// Prints a line of results. Unlike `println!`, it does not panic on a closed pipe.
pub fn say(line: impl Display) -> io::Result<()> {
    may_block(|| io::stdout().write_all(format!("{line}\n").as_bytes()))
}

/// As [`say`], without garbling a bar on the same terminal.
pub fn say_beside(bar: &ProgressBar, line: impl Display) -> io::Result<()> {
    write_beside(bar, format!("{line}\n").as_bytes())
}

/// As [`say_beside`], for whole lines that have their endings.
pub fn write_beside(bar: &ProgressBar, lines: &[u8]) -> io::Result<()> {
    let write = || may_block(|| io::stdout().write_all(lines));
    if !bar.is_hidden() && io::stdout().is_terminal() { bar.suspend(write) } else { write() }
}

/// Prints a line to stderr. If that fails, there is nowhere left to say so.
pub fn warn(line: impl Display) {
    let _ = may_block(|| io::stderr().write_all(format!("{line}\n").as_bytes()));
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

/// The hidden flag with which the release gets a program's man pages.
#[derive(clap::Args)]
pub struct ManArgs {
    #[arg(long, value_name = "FOLDER", hide = true)]
    man_pages: Option<PathBuf>,
}

impl ManArgs {
    /// If the flag is there, writes a page for the program and for each subcommand.
    pub fn write_if_asked(
        &self,
        command: impl FnOnce() -> clap::Command,
    ) -> Option<anyhow::Result<()>> {
        let folder = self.man_pages.as_ref()?;
        Some(
            clap_mangen::generate_to(command(), folder)
                .with_context(|| format!("cannot write in {folder:?}")),
        )
    }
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
