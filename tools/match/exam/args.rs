//! The flags of an exam.

use std::path::PathBuf;
use std::time::Duration;

use chessquito_host::engines::{AdmissionArgs, DEFAULT_TIMEOUT_MS, SearchLimits};
use chessquito_host::{BookArgs, FileArgs, PositionArgs};

use super::paper::USUAL_POSITIONS;
use super::suite::MAX_POSITIONS;
use crate::engines::lineup::Lineup;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub lineup: Lineup,
    /// How many positions each engine gets, beside the endings
    #[arg(long, value_name = "N", default_value_t = USUAL_POSITIONS, conflicts_with_all = ["suite", "fen", "moves"])]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_POSITIONS)))]
    pub positions: u32,
    /// Leave out the endings and the tactics, which look for bugs
    #[arg(long)]
    pub no_endings: bool,
    /// Ask about the positions of this file: EPD, FENs, move lists or PGN
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    pub suite: Option<PathBuf>,
    /// Makes the positions, and the seeds that engines are given
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub seed: u64,
    /// With no clock, how long a move may take beyond any movetime
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_TIMEOUT_MS, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Leave out the engines that cannot play
    #[arg(long)]
    pub skip_broken: bool,
    #[command(flatten)]
    pub admission: AdmissionArgs,
    /// Write the scores to this file
    #[arg(long, value_name = "FILE")]
    pub json: Option<PathBuf>,
    /// Write the report to this file, as a page to publish
    #[arg(long, value_name = "FILE")]
    pub html: Option<PathBuf>,
    /// Write a row of scores for each engine to this file
    #[arg(long, value_name = "FILE")]
    pub csv: Option<PathBuf>,
    /// Write every position that an engine got wrong to this file, as EPD for --suite
    #[arg(long, value_name = "FILE")]
    pub save_wrong: Option<PathBuf>,
    #[command(flatten)]
    pub files: FileArgs,
    #[command(flatten)]
    pub book: BookArgs,
    #[command(flatten)]
    pub limits: SearchLimits,
    #[command(
        flatten,
        next_help_heading = "One position, with every line that is sent and received"
    )]
    pub position: PositionArgs,
}

impl Args {
    pub fn timeout(&self) -> Duration {
        Duration::from_millis(self.timeout.into())
    }
}
