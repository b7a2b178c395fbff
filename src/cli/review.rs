//! `chessquito review`: grades the moves of the games in a PGN file.

use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Result, ensure};
use serde::Serialize;

use super::words;
use crate::host::{
    BookArgs, Books, Input, LanguageArgs, RuleArgs, cores, explain, map_in_order, say_beside,
    to_json, warn,
};
use crate::{Color, Engine, Grade, ReadError, Record, Review, Verdict, api};

#[derive(Serialize)]
struct Numbered {
    game: usize,
    #[serde(flatten)]
    review: api::Review,
}

#[derive(Serialize)]
struct BadGame {
    game: usize,
    line: Option<usize>,
    error: String,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// A PGN file, or "-" for stdin
    file: PathBuf,
    /// Print a JSON object for each game
    #[arg(long, conflicts_with = "pgn")]
    json: bool,
    /// Print the games as PGN, with the grades as comments
    #[arg(long, visible_alias = "annotate")]
    pgn: bool,
    #[command(flatten)]
    language: LanguageArgs,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    rules: RuleArgs,
}

type Printer = fn(usize, Record, &Review) -> String;

pub(super) fn run(args: Args) -> Result<()> {
    let print: Printer = if args.json {
        as_json
    } else if args.pgn {
        as_pgn
    } else {
        as_text
    };
    let books = Arc::new(args.book.open()?);
    let Input { reader, bar } = Input::open(&args.file)?;
    let games = (1..).zip(args.rules.reading(args.language.language()).games(reader));
    let new_worker = || {
        let (books, mut engine) = (Arc::clone(&books), Engine::new());
        move |(number, record)| (number, review_game(number, record, &books, &mut engine, print))
    };

    let (mut total, mut bad) = (0, 0);
    for (number, result) in map_in_order(games, cores(), new_worker)? {
        total = number;
        match result {
            Ok(text) => say_beside(&bar, text)?,
            Err(error) => {
                bad += 1;
                bar.suspend(|| warn(format_args!("error: game {number}: {}", explain(&error))));
                if args.json {
                    let line = error.downcast_ref::<ReadError>().map(|error| error.line);
                    say_beside(
                        &bar,
                        to_json(&BadGame { game: number, line, error: explain(&error) }),
                    )?;
                }
            }
        }
    }
    ensure!(total > 0, "{:?} holds no game", args.file);
    ensure!(bad == 0, "{bad} of {total} games could not be reviewed");
    Ok(())
}

fn review_game(
    number: usize,
    record: Result<Record, ReadError>,
    books: &Books,
    engine: &mut Engine,
    print: Printer,
) -> Result<String> {
    let record = record?;
    record
        .warning
        .iter()
        .for_each(|warning| warn(format_args!("warning: game {number}: {warning}")));
    books.equip(engine, record.game.start().rules())?;
    let review = engine.review(&record.game.after(record.opening_plies()));
    Ok(print(number, record, &review))
}

fn as_json(number: usize, record: Record, review: &Review) -> String {
    to_json(&Numbered { game: number, review: api::Review::new(&record, review) })
}

fn as_text(number: usize, record: Record, review: &Review) -> String {
    let [white, black] = ["White", "Black"].map(|side| record.tag(side).unwrap_or(side));
    let rules = record.game.start().rules();
    let mut lines = vec![format!("Game {number}: {white} - {black}, {rules}, {}", record.result())];
    if let opening @ [_, ..] = &record.game.moves()[..record.opening_plies()] {
        lines.push(format!("  Opening, not graded: {}", words::line(record.game.start(), opening)));
    }
    for verdict in &review.verdicts {
        let Verdict { position, played, .. } = verdict;
        let value = words::tinted(&format!("{:<11}", played.value), played.value.outcome());
        lines.push(format!(
            "  {:<12} {value} {}",
            words::numbered(position, played.mv),
            remark(verdict)
        ));
    }
    let end = record.game.position();
    lines.extend(end.ending().map(|ending| words::ending(end, ending)));
    lines.extend(summary(review));
    lines.join("\n") + "\n"
}

fn as_pgn(_: usize, mut record: Record, review: &Review) -> String {
    for (moves, verdict) in (record.opening_plies() + 1..).zip(&review.verdicts) {
        let glyph = match verdict.grade() {
            Grade::Best => continue,
            Grade::Slower => 6,
            Grade::Mistake => 2,
            Grade::Blunder => 4,
        };
        record.add_glyph(moves, glyph);
        record.add_comment(moves, &format!("{}, {}", verdict.played.value, remark(verdict)));
        record.add_variation(moves, &[verdict.best.mv]).expect("the best move is legal");
    }
    record.add_comment(record.game.moves().len(), &summary(review).join(" "));
    format!("{}\n", record.to_string().trim_end())
}

/// The grade, and the better move if there was one.
fn remark(verdict: &Verdict) -> String {
    let Verdict { position, best, .. } = verdict;
    match verdict.grade() {
        Grade::Best => Grade::Best.name().into(),
        grade => format!(
            "{}; better was {} ({})",
            grade.name(),
            words::san(position, best.mv),
            best.value
        ),
    }
}

/// Where the game turned, and each side's accuracy.
fn summary(review: &Review) -> Vec<String> {
    let turn = review.turning_point().map_or("No move changed the outcome.".into(), |index| {
        let Verdict { position, played, best } = &review.verdicts[index];
        let [before, after] = [best, played].map(|valued| valued.value.outcome().name());
        let (mv, mover) = (words::numbered(position, played.mv), position.turn());
        format!("The game turned at {mv}, where {mover}'s {before} became a {after}.")
    });
    let accuracy = |color| {
        let tally = review.tally(color);
        let counts = Grade::ALL.map(|grade| format!("{} {}", grade.name(), tally.count(grade)));
        Some(format!(
            "{color}'s accuracy: {:.0}% ({}).",
            100.0 * tally.accuracy()?,
            counts.join(", ")
        ))
    };
    [turn].into_iter().chain(Color::ALL.into_iter().filter_map(accuracy)).collect()
}
