//! The subcommands, and the protocol when there is none.

use std::io::{self, IsTerminal};
use std::process::ExitCode;

use anyhow::Result;
use chessquito_core::Engine;
use chessquito_host::{self, BookArgs, ManArgs, RuleArgs, warn};
use clap::{CommandFactory, Parser, Subcommand};

use super::{analyse, bench, perft, plan, play, positions, puzzle, review, solve, solving, stdio};

const GREETING: &str = concat!(
    "chessquito ",
    env!("CARGO_PKG_VERSION"),
    " is an engine for ChessQuito, which other programs talk to.\n\
     To play, start chessquito-board instead. Here, type \"help\" for the commands, or \"quit\"."
);

/// A perfect-play engine for ChessQuito, the 4x4 chess teaching game.
///
/// With no subcommand, it speaks a UCI-like protocol, or XBoard's, on stdin and stdout.
/// Type "help" there for the commands.
#[derive(Parser)]
#[command(name = "chessquito", version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    rules: RuleArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    man: ManArgs,
}

#[derive(Subcommand)]
enum Command {
    /// Show the value of a position and of every legal move
    #[command(visible_alias = "analyze")]
    Analyse(analyse::Args),
    /// Grade every move of every game in a PGN file
    Review(review::Args),
    /// Play a game in the terminal
    Play(play::Args),
    /// Learn how White wins: two drops by heart, and three rules
    Plan(plan::Args),
    /// Make puzzles with exactly one winning move
    Puzzle(puzzle::Args),
    /// List positions, a FEN a line, for "analyse --batch"
    Positions(positions::Args),
    /// Solve the game from nothing, and write a book
    Solve(solve::Args),
    /// Count the lines of play of a given length
    Perft(perft::Args),
    /// Measure the speed and the node count of a fixed set of searches
    Bench(bench::Args),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// The child process of an engine that needs a book
    #[command(name = solving::SOLVING_COMMAND, hide = true)]
    SolveForParent(RuleArgs),
}

/// Runs the program.
pub fn main() -> ExitCode {
    chessquito_host::run_program(|| {
        let arguments =
            Arguments::try_parse().unwrap_or_else(|error| chessquito_host::exit_with_usage(error));
        if let Some(written) = arguments.man.write_if_asked(Arguments::command) {
            return written;
        }
        match arguments.command {
            None => speak_protocol(&arguments.rules, &arguments.book),
            Some(Command::Analyse(args)) => analyse::run(args),
            Some(Command::Review(args)) => review::run(args),
            Some(Command::Play(args)) => play::run(args),
            Some(Command::Plan(args)) => plan::run(args),
            Some(Command::Puzzle(args)) => puzzle::run(args),
            Some(Command::Positions(args)) => positions::run(args),
            Some(Command::SolveForParent(rules)) => solving::solve_for_parent(rules.rules()),
            Some(Command::Solve(args)) => solve::run(args),
            Some(Command::Perft(args)) => perft::run(args),
            Some(Command::Bench(args)) => bench::run(args),
            Some(Command::Completions { shell }) => {
                chessquito_host::print_completions(shell, Arguments::command())
            }
        }
    })
}

fn speak_protocol(rules: &RuleArgs, book: &BookArgs) -> Result<()> {
    // Someone may have started it with a double click.
    if io::stdin().is_terminal() {
        warn(GREETING);
    }
    chessquito_host::make_tablebases_in_background();
    let mut engine = Engine::new();
    engine.set_book(book.open()?.given_for(rules.rules())?);
    Ok(stdio::speak(engine, rules.rules())?)
}
