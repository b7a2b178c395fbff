//! `chessquito positions`: FENs to analyse.

use std::collections::TryReserveError;
use std::io::{self, BufWriter, Write};

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::text::quote;
use chessquito_core::{
    Color, Language, Material, Piece, Position, RandomGames, all_positions, try_random_positions,
};
use chessquito_host::RuleArgs;

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("amount").required(true))]
#[command(group = clap::ArgGroup::new("kind").required(true))]
pub(super) struct Args {
    /// How many plies have been played
    #[arg(long, value_name = "N", group = "kind")]
    ply: Option<u8>,
    /// The pieces that are left, White's in capitals, such as QBrn. White is to move
    #[arg(long, value_name = "PIECES", group = "kind")]
    material: Option<String>,
    /// Print this many different unfinished positions, at random
    #[arg(long, value_name = "K", group = "amount", value_parser = clap::value_parser!(u32).range(1..=i64::from(RandomGames::MAX_POSITIONS)))]
    count: Option<u32>,
    /// Print one of each set of mirror images, for a material, or for a ply up to 8
    #[arg(long, group = "amount")]
    all: bool,
    /// The same seed gives the same positions [default: a random one]
    #[arg(long, conflicts_with = "all")]
    seed: Option<u64>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let seed = args.seed.unwrap_or_else(|| fastrand::u64(..));
    let (rules, ply) = (args.rules.rules(), args.ply.map_or(0, usize::from));
    let read = |letters: &String| {
        material(letters, &args.rules).with_context(|| format!("bad material {}", quote(letters)))
    };
    match (args.material.as_ref().map(read).transpose()?, args.count) {
        (Some(material), None) => print(material.positions().map(Ok)).map(drop),
        (Some(material), Some(count)) => {
            print_some(material.random_positions(seed), count, "with that material")
        }
        (None, None) => {
            let refusal = || format!("--all goes up to ply 8, not {ply}: use --count");
            print(all_positions(rules, ply).with_context(refusal)?.map(Ok)).map(drop)
        }
        (None, Some(count)) => {
            print_some(try_random_positions(rules, ply, seed), count, &format!("after ply {ply}"))
        }
    }
}

fn material(letters: &str, rules: &RuleArgs) -> Result<Material> {
    let piece = |letter: char| {
        let color = if letter.is_ascii_uppercase() { Color::White } else { Color::Black };
        let piece =
            Piece::from_letter(letter).with_context(|| format!("{letter:?} is not a piece"))?;
        Ok((color, piece))
    };
    let pieces: Vec<(Color, Piece)> = letters.trim().chars().map(piece).collect::<Result<_>>()?;
    for color in Color::ALL {
        ensure!(
            pieces.iter().any(|&(own, _)| own == color),
            "{color} has no piece: write White's in capitals and Black's in small letters, as in QBrn"
        );
    }
    Ok(Material::new(&pieces, rules.reading(Language::English).variant, rules.rules())?)
}

fn print_some(
    positions: impl Iterator<Item = Result<Position, TryReserveError>>,
    count: u32,
    kind: &str,
) -> Result<()> {
    let found = print(positions.take(count as usize))?;
    ensure!(
        found == count as usize,
        "a long search found only {found} of {count} different unfinished positions {kind}"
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
