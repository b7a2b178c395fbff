//! The flags, and the engine and the start that they describe.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use chessquito_core::Color;
use chessquito_host::engines::{
    AdmissionArgs, DEFAULT_TIMEOUT_MS, EngineConfig, SearchLimits, Settings,
};
use chessquito_host::{BookArgs, FileArgs, PositionArgs};

/// It bounds the memory, since the search remembers every position that it meets.
const MAX_QUESTIONS: u32 = 1_000_000;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The command that starts the engine
    #[arg(value_name = "ENGINE", required_unless_present = "engine")]
    program: Option<String>,
    /// Its settings, such as depth=4 or "option.Skill Level=5"
    #[arg(value_name = "SETTING")]
    settings: Vec<String>,
    /// The engine as in a match: cmd=, name=, dir=, arg=, depth=, nodes=, movetime=, tc=, env.NAME=, option.NAME=
    #[arg(long, value_name = "KEY=VALUE", num_args = 1.., action = clap::ArgAction::Set, conflicts_with = "program")]
    engine: Vec<String>,
    /// The engine's colour [default: the side that should win, or in a drawn start the side to move]
    #[arg(long, value_enum, ignore_case = true)]
    side: Option<Side>,
    /// The most moves to ask the engine for
    #[arg(long, value_name = "N", default_value_t = MAX_QUESTIONS)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_QUESTIONS)))]
    pub questions: u32,
    /// The engine's Seed option, if it lists one. It also orders defences that look equally good
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u32,
    /// With no clock, how long a move may take beyond any movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    #[command(flatten)]
    pub admission: AdmissionArgs,
    /// Write the game to this file, if one is found
    #[arg(long, value_name = "FILE")]
    pub pgn: Option<PathBuf>,
    /// Write what was found to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Record all that is sent to the engine, and all that it prints
    #[arg(long, value_name = "FILE")]
    pub log: Option<PathBuf>,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub book: BookArgs,
    #[command(flatten)]
    limits: SearchLimits,
    #[command(flatten, next_help_heading = "The start")]
    pub start: PositionArgs,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Side {
    White,
    Black,
}

impl Args {
    pub fn engine(&self) -> Result<EngineConfig> {
        let words = match &self.program {
            Some(program) => [vec![format!("cmd={program}")], self.settings.clone()].concat(),
            None => self.engine.clone(),
        };
        let mut engine = Settings::new(self.limits).with(&words)?.into_config()?;
        engine.limits = engine.limits.or_default();
        Ok(engine)
    }

    pub fn side(&self) -> Option<Color> {
        self.side.map(|side| match side {
            Side::White => Color::White,
            Side::Black => Color::Black,
        })
    }

    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout.into())
    }
}
