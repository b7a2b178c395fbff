//! `chessquito puzzle`: positions with exactly one winning move.

use std::ops::RangeInclusive;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::words;
use crate::host::{BookArgs, RuleArgs, say, to_json};
use crate::{Puzzle, Puzzles, api};

#[derive(Serialize)]
struct Seeded {
    #[serde(flatten)]
    puzzle: api::Puzzle,
    seed: u64,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// How many puzzles to make
    #[arg(long, default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// The length of the win in plies: a number, or a range [default: 1-9]
    #[arg(long, visible_alias = "length", value_parser = lengths)]
    plies: Option<RangeInclusive<u8>>,
    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

fn lengths(text: &str) -> Result<RangeInclusive<u8>> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let range = low.parse()?..=high.parse()?;
    ensure!(
        !range.is_empty() && *range.start() > 0,
        "the length must be 1 or more, and a range must rise"
    );
    Ok(range)
}

pub(super) fn run(args: Args) -> Result<()> {
    let rules = args.rules.rules();
    let mut engine = args.book.open()?.engine(rules)?;
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let plies = args.plies.unwrap_or(Puzzles::USUAL_PLIES);
    let mut puzzles = Puzzles::new(rules, plies.clone(), seed);
    let mut answers = Vec::new();
    let mut found = 0;
    while found < args.count
        && let Some(puzzle) = puzzles.find(&mut engine)
    {
        found += 1;
        if args.json {
            say(to_json(&Seeded { puzzle: api::Puzzle::new(&puzzle), seed }))?;
        } else {
            let Puzzle { position, solution } = puzzle;
            let task =
                format!("{} to move and win in {}", position.turn(), words::plies(solution.len()));
            say(format_args!(
                "Puzzle {found} ({rules}, seed {seed}): {task}.\n{}\nFen: {position}\n",
                position.diagram()
            ))?;
            answers.push(format!("Solution {found}: {}", words::line(&position, &solution)));
        }
    }
    // The solutions come last, where they spoil nothing.
    answers.iter().try_for_each(say)?;
    let (low, high) = plies.into_inner();
    ensure!(
        found == args.count,
        "a long search found {found} of {} puzzles of {low} to {high} plies: try other lengths",
        args.count
    );
    Ok(())
}
