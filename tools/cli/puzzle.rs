//! `chessquito puzzle`: positions with exactly one winning move.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use chessquito_api as api;
use chessquito_api::print::sheet;
use chessquito_core::{Difficulty, Puzzle, Puzzles, Theme};
use chessquito_host::{
    BookArgs, FileArgs, LanguageArgs, OnSignal, OutputKind, RuleArgs, Signature, catch_signals,
    say, to_json,
};
use clap::builder::{ArgPredicate, PossibleValuesParser, TypedValueParser};
use serde::Serialize;

use super::words;

const SHEET: OutputKind = OutputKind {
    name: "a sheet of puzzles that this command wrote",
    signature: Signature::Page(&["Puzzles ", "Défis "]),
};

#[derive(Serialize)]
struct Seeded {
    #[serde(flatten)]
    puzzle: api::Puzzle,
    seed: u64,
}

#[derive(clap::Args)]
#[command(mut_arg("lang", |arg| arg.help("The language of the sheet").requires("html")))]
pub(super) struct Args {
    /// How many puzzles to make [default: 1, or 6 with --html]
    #[arg(long, default_value_t = 1, default_value_if("html", ArgPredicate::IsPresent, "6"), hide_default_value = true, value_parser = clap::value_parser!(u32).range(1..=i64::from(Puzzles::MAX_COUNT)))]
    count: u32,
    /// The length of the win in plies: a number, or a range [default: 1-9, or any with --theme or --difficulty]
    #[arg(long, visible_alias = "length", value_parser = lengths)]
    plies: Option<RangeInclusive<u8>>,
    /// What the solution turns on
    #[arg(long, ignore_case = true, value_parser = PossibleValuesParser::new(Theme::ALL.iter().map(|theme| theme.name())).map(|name| Theme::named(&name).expect("it was listed")))]
    theme: Option<Theme>,
    /// From 1, where a glance finds the move, to 5
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=5))]
    difficulty: Option<u8>,
    /// A first step below difficulty 1: a single move makes the win plain
    #[arg(long, conflicts_with_all = ["difficulty", "plies"])]
    one_move: bool,
    /// The same seed gives the same puzzles [default: a random one, which is shown]
    #[arg(long)]
    seed: Option<u64>,
    /// Print a JSON object for each puzzle
    #[arg(long)]
    json: bool,
    /// Write the puzzles as a sheet to print, with the answers on their own page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    files: FileArgs,
    #[command(flatten)]
    language: LanguageArgs,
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
    let seed = args.seed.unwrap_or_else(|| fastrand::u32(..).into());
    let difficulty =
        if args.one_move { Some(1) } else { args.difficulty }.and_then(Difficulty::new);
    let is_choosy = args.theme.is_some() || difficulty.is_some();
    let mut puzzles = Puzzles::asked(rules, args.plies.clone(), (args.theme, difficulty), seed)?;
    if args.one_move {
        puzzles = puzzles.of_one_move()?;
    }
    if args.html.is_some() {
        catch_signals(OnSignal::Exit)?;
    }
    let mut files = args.files.files();
    if let Some(book) = &args.book.book {
        files.protect(book, "--book");
    }
    let output = files.report(args.html.as_ref(), "--html", &SHEET)?;
    let mut engine = args.book.open()?.engine(rules)?;
    let (mut answers, mut for_sheet) = (Vec::new(), Vec::new());
    let mut found = 0;
    while found < args.count
        && let Some(puzzle) = puzzles.find(&mut engine)
    {
        found += 1;
        if args.json {
            say(to_json(&Seeded { puzzle: api::Puzzle::new(&puzzle), seed }))?;
        } else if output.is_none() {
            let (task, answer) = task_and_answer(&puzzle, is_choosy);
            let (position, diagram) = (puzzle.position, puzzle.position.diagram());
            say(format_args!(
                "Puzzle {found} ({rules}, seed {seed}): {task}.\n{diagram}\nFen: {position}\n"
            ))?;
            answers.push(format!("Solution {found}: {answer}"));
        }
        if output.is_some() {
            for_sheet.push(puzzle);
        }
    }
    if let Some(output) = output.filter(|_| found > 0) {
        let html = sheet::html(&for_sheet, args.theme, seed, args.language.language());
        output.replace(|out| out.write_all(html.as_bytes()))?;
    }
    // The solutions come last, where they spoil nothing.
    answers.iter().try_for_each(say)?;
    let (low, high) = args.plies.unwrap_or(Puzzles::USUAL_PLIES).into_inner();
    let sort = match is_choosy {
        true => "that sort: try another theme, difficulty or length".into(),
        false => format!("{low} to {high} plies: try other lengths"),
    };
    ensure!(found == args.count, "a long search found {found} of {} puzzles of {sort}", args.count);
    Ok(())
}

/// A puzzle that was asked for by its length is about that length, and so is shown to its end.
fn task_and_answer(puzzle: &Puzzle, stops_when_plain: bool) -> (String, String) {
    let Puzzle { position, solution, plain_after, themes, difficulty, .. } = puzzle;
    let task = format!("{} to move and win", position.turn());
    if !stops_when_plain {
        return (
            format!("{task} in {}", words::plies(solution.len())),
            words::line(position, solution),
        );
    }
    let themes: Vec<&str> = themes.iter().map(|theme| theme.name()).collect();
    let themes =
        if themes.is_empty() { String::new() } else { format!(" ({})", themes.join(", ")) };
    let line = words::line(position, &solution[..*plain_after]);
    (format!("{task}, at difficulty {difficulty}"), line + &themes)
}
