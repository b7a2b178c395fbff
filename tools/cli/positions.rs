//! `chessquito positions`: FENs to analyse.

use std::collections::TryReserveError;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::{Position, RandomGames, all_positions, try_random_positions};
use chessquito_host::RuleArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("amount").required(true))]
pub(super) struct Args {
    /// How many plies have been played
    #[arg(long, value_name = "N")]
    ply: u8,
    /// Print this many different unfinished positions of random play
    #[arg(long, value_name = "K", group = "amount", value_parser = clap::value_parser!(u32).range(1..=i64::from(RandomGames::MAX_POSITIONS)))]
    count: Option<u32>,
    /// Print one of each set of mirror images, for a ply up to 8
    #[arg(long, group = "amount")]
    all: bool,
    /// The same seed gives the same positions [default: a random one]
    #[arg(long, conflicts_with = "all")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (rules, ply) = (args.rules.rules(), usize::from(args.ply));
    let Some(count) = args.count else {
        let refusal = || format!("--all goes up to ply 8, not {ply}: use --count");
        print(all_positions(rules, ply).with_context(refusal)?.map(Ok))?;
        return Ok(());
    };
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let found = print(try_random_positions(rules, ply, seed).take(count as usize))?;
    ensure!(
        found == count as usize,
        "a long search found only {found} of {count} different unfinished positions after ply {ply}"
    );
    Ok(())
}

/// Returns how many there were.
fn print(positions: impl Iterator<Item = Result<Position, TryReserveError>>) -> Result<usize> {
    let mut out = BufWriter::with_capacity(64 << 10, io::stdout().lock());
    let mut count = 0;
    for position in positions {
        let Ok(position) = position else {
            bail!(
                "there is too little memory to tell more than {count} positions apart: lower --count"
            );
        };
        writeln!(out, "{position}")?;
        count += 1;
    }
    out.flush()?;
    Ok(count)
}
