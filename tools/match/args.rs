//! The command line.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chessquito_core::text::quote;
use chessquito_host::engines::{
    AdmissionArgs, DEFAULT_MARGIN_MS, DEFAULT_TIMEOUT_MS, EngineConfig, SearchLimits,
};
use chessquito_host::{BookArgs, FileArgs, LanguageArgs, ManArgs, RuleArgs, exit_with_usage, warn};
use clap::error::ErrorKind;
use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::engines::lineup::{Lineup, complete};
use crate::statistics::EloModel;
use crate::{check, exam, fastchess, refute};

pub const MAX_CONCURRENCY: i64 = 128;

const EXAMPLES: &str = "Examples:
  chessquito-match ./old ./new --games 200 --depth 4
  chessquito-match --engine cmd=./a name=A depth=4 \"option.Skill Level=5\" --engine cmd=\"python3 bot.py\" --tc 1+0.01
  chessquito-match --roster class.toml --games 20 --skip-broken --html report.html
  chessquito-match -engine cmd=./new -engine cmd=./old -each tc=1+0.01 -rounds 500 -sprt elo0=0 elo1=10 alpha=0.05 beta=0.05
  chessquito-match check \"python3 bot.py\"
  chessquito-match exam \"python3 bot.py\" --positions 100
  chessquito-match refute \"python3 bot.py\" --depth 4 --pgn lost.pgn";

/// Plays a ChessQuito match between engine programs, and says which is stronger.
///
/// It also takes the command line of fastchess, whose flags have one dash.
#[derive(Parser)]
#[command(name = "chessquito-match", version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
pub struct Args {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    pub lineup: Lineup,
    /// Leave out the engines that cannot play, and list them
    #[arg(long)]
    pub skip_broken: bool,
    #[command(flatten)]
    pub admission: AdmissionArgs,
    /// Games for each pairing, rounded up to whole pairs [default: 100, or until --sprt decides]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub games: Option<u32>,
    /// The first engine meets each of the others [default: all meet all]
    #[arg(long)]
    gauntlet: bool,
    /// In a gauntlet, so many of the first engines meet all the others
    #[arg(long, value_name = "N", default_value_t = 1, requires = "gauntlet", value_parser = clap::value_parser!(u16).range(1..))]
    gauntlet_seeds: u16,
    /// Games played at once
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u16).range(1..=MAX_CONCURRENCY))]
    pub concurrency: u16,
    /// With no clock, how long a move may take beyond any movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// How far a clock may run over before the game is lost, and a movetime before that is an overrun
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_MARGIN_MS)]
    pub time_margin: u32,
    /// Makes the openings, and the seeds that engines are given
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// Take the openings from a file of FENs or move lists, or from PGN
    #[arg(long, value_name = "FILE")]
    pub openings: Option<PathBuf>,
    /// Play the file's openings in an order that --seed makes
    #[arg(long, requires = "openings")]
    pub shuffle_openings: bool,
    /// Start with this one of the file's openings
    #[arg(long, value_name = "N", default_value_t = 1, requires = "openings", value_parser = clap::value_parser!(u32).range(1..))]
    pub first_opening: u32,
    /// The length of the openings [default: 4, or all that the file gives]
    #[arg(long, value_name = "N")]
    pub opening_plies: Option<u8>,
    /// Use only openings that are drawn with perfect play
    #[arg(long, visible_alias = "balanced")]
    pub drawn_openings: bool,
    /// Stop once it is clear whether the first engine leads by ELO0 or by ELO1
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = sprt_bounds)]
    pub sprt: Option<[f64; 2]>,
    /// The kind of Elo in the bounds of --sprt
    #[arg(long, value_name = "MODEL", value_enum, default_value = "logistic")]
    pub sprt_model: EloModel,
    /// The chance that --sprt accepts H1 although the lead is ELO0
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05, requires = "sprt", value_parser = chance)]
    pub sprt_alpha: f64,
    /// The chance that --sprt accepts H0 although the lead is ELO1
    #[arg(long, value_name = "CHANCE", default_value_t = 0.05, requires = "sprt", value_parser = chance)]
    pub sprt_beta: f64,
    /// Give this engine this rating [default: the mean rating is 0]
    #[arg(long, value_name = "NAME=RATING", value_parser = anchor)]
    pub anchor: Option<(String, f64)>,
    /// Grade every move against perfect play, after the last game
    #[arg(long)]
    pub accuracy: bool,
    /// Write the games to this file
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// Add to the --pgn file, and keep what it has
    #[arg(long, requires = "pgn")]
    pub append_pgn: bool,
    /// Write the games and the statistics to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the report to this file, as a page to publish
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write the standings to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Check and examine each engine too, and write a page for its author into this folder, with marks.csv. Implies --accuracy and --skip-broken
    #[arg(long, value_name = "FOLDER")]
    pub feedback: Option<PathBuf>,
    /// Record each game in this file as it ends, for --resume
    #[arg(long, value_name = "FILE")]
    pub state: Option<PathBuf>,
    /// Go on with the match in the --state file. New engines join it
    #[arg(long, requires = "state")]
    pub resume: bool,
    /// Record all that is sent to the engines, and all that they print
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    /// Add to the --log file, and keep what it has
    #[arg(long, requires = "log")]
    pub append_log: bool,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub language: LanguageArgs,
    #[command(flatten)]
    pub book: BookArgs,
    #[command(flatten)]
    limits: SearchLimits,
    #[command(flatten)]
    pub rules: RuleArgs,
    #[command(flatten)]
    man: ManArgs,
}

impl Args {
    /// How many of the first engines meet all the others, unless all do.
    pub fn gauntlet_size(&self) -> Option<usize> {
        self.gauntlet.then_some(self.gauntlet_seeds.into())
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout.into())
    }
}

#[derive(Subcommand)]
enum Command {
    /// Test an engine's protocol and its knowledge of the rules
    Check(check::Args),
    /// Score engines on the same positions, and show what each got wrong
    Exam(Box<exam::Args>),
    /// Look for a game that beats an engine, or draws where it should win
    Refute(Box<refute::Args>),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
}

pub enum Task {
    Match(Box<Args>, Vec<EngineConfig>),
    Check(check::Args),
    Exam(Box<exam::Args>, Vec<EngineConfig>),
    Refute(Box<refute::Args>),
    Completions(clap_complete::Shell),
    Nothing,
}

/// Reads the command line, or exits with status 2. A roster that cannot be used is an error.
pub fn parse() -> Result<Task> {
    let (words, skipped) =
        fastchess::translate(std::env::args_os()).unwrap_or_else(|error| refuse(error));
    let matches =
        Args::command().try_get_matches_from(words).unwrap_or_else(|error| exit_with_usage(error));
    if !skipped.is_empty() {
        warn(format_args!("These mean nothing here, and are skipped: {}", skipped.join(", ")));
    }
    let mut args = Args::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    if let Some(written) = args.man.write_if_asked(Args::command) {
        return written.map(|()| Task::Nothing);
    }
    Ok(match args.command.take() {
        Some(Command::Check(check)) => Task::Check(check),
        Some(Command::Refute(refute)) => Task::Refute(refute),
        Some(Command::Completions { shell }) => Task::Completions(shell),
        Some(Command::Exam(exam)) => {
            let matches = matches.subcommand_matches("exam").unwrap_or(&matches);
            let engines = read_engines(&exam.lineup, matches, exam.limits)?;
            if engines.is_empty() {
                refuse(anyhow::anyhow!("an exam needs an engine"));
            }
            Task::Exam(exam, engines)
        }
        None => {
            let engines = read_engines(&args.lineup, &matches, args.limits)?;
            check_engines(&engines, &args).unwrap_or_else(|error| refuse(error));
            if args.feedback.is_some() {
                (args.accuracy, args.skip_broken) = (true, true);
            }
            Task::Match(Box::new(args), engines)
        }
    })
}

/// A fault in the flags ends the program, and one in the roster is an error.
fn read_engines(
    lineup: &Lineup,
    matches: &ArgMatches,
    limits: SearchLimits,
) -> Result<Vec<EngineConfig>> {
    let each = lineup.shared_settings(limits).unwrap_or_else(|error| refuse(error));
    let mut engines = lineup.listed(matches, &each).unwrap_or_else(|error| refuse(error));
    engines.extend(lineup.rostered(&each)?);
    Ok(complete(engines).unwrap_or_else(|error| refuse(error)))
}

fn refuse(error: anyhow::Error) -> ! {
    Args::command().error(ErrorKind::InvalidValue, format!("{error:#}")).exit()
}

fn check_engines(engines: &[EngineConfig], args: &Args) -> Result<()> {
    ensure!(engines.len() >= 2, "a match needs two engines or more");
    ensure!(args.sprt.is_none() || engines.len() == 2, "--sprt compares exactly two engines");
    ensure!(
        args.sprt_alpha + args.sprt_beta < 1.0,
        "--sprt-alpha and --sprt-beta must add up to less than 1"
    );
    if let Some((anchor, _)) = &args.anchor {
        let names: Vec<&str> = engines.iter().map(|engine| engine.name.as_str()).collect();
        ensure!(
            names.contains(&anchor.as_str()),
            "--anchor names {}, and the engines are {}",
            quote(anchor),
            names.join(", ")
        );
    }
    Ok(())
}

fn anchor(text: &str) -> Result<(String, f64)> {
    let (name, rating) = text.rsplit_once('=').unwrap_or((text, ""));
    let rating = rating.trim().parse().ok().filter(|rating: &f64| rating.abs() <= 1e6);
    Ok((
        name.into(),
        rating.context("give a name and a number within ±1,000,000, such as old=1500")?,
    ))
}

fn chance(text: &str) -> Result<f64> {
    let chance = text.trim().parse().ok().filter(|&chance| 0.0 < chance && chance < 1.0);
    chance.context("give a number between 0 and 1, such as 0.05")
}

fn sprt_bounds(text: &str) -> Result<[f64; 2]> {
    let (low, high) = text.split_once(',').unwrap_or((text, ""));
    let bounds = [low, high].map(|bound| bound.trim().parse().unwrap_or(f64::NAN));
    let is_sound = -1000.0 <= bounds[0] && bounds[0] < bounds[1] && bounds[1] <= 1000.0;
    ensure!(is_sound, "give two rising numbers between -1000 and 1000, such as 0,5");
    Ok(bounds)
}
