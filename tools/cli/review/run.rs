//! The flags, and the way through the file.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use chessquito_core::platform::cores;
use chessquito_core::text::quote;
use chessquito_core::{Color, Engine, ReadError, Record};
use chessquito_host::{
    BookArgs, Books, Input, LanguageArgs, RuleArgs, explain, map_in_order, say_beside, to_json,
    warn,
};
use serde::Serialize;

use super::game::Reviewed;
use super::summary::Summary;

#[derive(Serialize)]
struct BadGame {
    game: usize,
    line: Option<usize>,
    error: String,
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A PGN file, or "-" for stdin
    file: PathBuf,
    /// Print a JSON object for each game, or with --summary for each player
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as PGN, with the grades and the reasons as comments
    #[arg(long, visible_alias = "annotate")]
    pgn: bool,
    /// Only the games and the moves of this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print totals for each player, in place of each move
    #[arg(long, conflicts_with = "pgn")]
    summary: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let books = Arc::new(args.book.open()?);
    let Input { reader, bar } = Input::open(&args.file)?;
    let games = (1..).zip(args.rules.reading(args.language.language()).games(reader));
    let new_worker = || {
        let (books, player, mut engine) = (Arc::clone(&books), args.player.clone(), Engine::new());
        move |(number, record)| {
            (number, review_game(number, record, player.as_deref(), &books, &mut engine))
        }
    };

    let (mut total, mut shown, mut bad, mut summary) = (0, 0, 0, Summary::default());
    for (number, result) in map_in_order(games, cores(), new_worker)? {
        total = number;
        shown += usize::from(matches!(result, Ok(Some(_))));
        match result {
            Ok(None) => {}
            Ok(Some(game)) if args.summary => summary.add(&game),
            Ok(Some(game)) if args.json => say_beside(&bar, game.as_json())?,
            Ok(Some(game)) if args.pgn => say_beside(&bar, game.as_pgn())?,
            Ok(Some(game)) => say_beside(&bar, game.as_text())?,
            Err(error) => {
                bad += 1;
                bar.suspend(|| warn(format_args!("error: game {number}: {}", explain(&error))));
                if args.json && !args.summary {
                    let line = error.downcast_ref::<ReadError>().map(|error| error.line);
                    say_beside(
                        &bar,
                        to_json(&BadGame { game: number, line, error: explain(&error) }),
                    )?;
                }
            }
        }
    }
    summary.entries(args.json).try_for_each(|entry| say_beside(&bar, entry))?;
    ensure!(total > 0, "{:?} holds no game", args.file);
    ensure!(bad == 0, "{bad} of {total} games could not be reviewed");
    let player = quote(&args.player.unwrap_or_default());
    ensure!(shown > 0, "nobody in {:?} is called {player}: --summary lists the players", args.file);
    Ok(())
}

/// It is `None` if the game is not that of `player`.
fn review_game(
    number: usize,
    record: Result<Record, ReadError>,
    player: Option<&str>,
    books: &Books,
    engine: &mut Engine,
) -> Result<Option<Reviewed>> {
    let record = record?;
    let is_wanted = |&color: &Color| {
        let name = Reviewed::name_in(&record, color);
        player.is_none_or(|player| player.trim().to_lowercase() == name.to_lowercase())
    };
    let sides: Vec<Color> = Color::ALL.into_iter().filter(is_wanted).collect();
    if sides.is_empty() {
        return Ok(None);
    }
    books.equip(engine, record.game.start().rules())?;
    let review = engine.review(&record.game.after(record.opening_plies()));
    Ok(Some(Reviewed { number, record, review, sides }))
}
