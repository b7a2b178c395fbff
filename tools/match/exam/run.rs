//! The flags, and the exam from start to end.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chessquito::internal::engines::{Entrant, Limits, StartError, kill_all};
use chessquito::internal::{
    BookArgs, Files, OnSignal, RuleArgs, Writing, catch_signals, progress_bar, quote, say, warn,
    was_interrupted,
};
use chessquito::{Engine, Question, Questions, Rules};

use super::answers::Exam;
use super::report::Report;
use crate::engines::lineup::Lineup;
use crate::engines::precheck::{Precheck, hand_out_book};

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    #[command(flatten)]
    pub lineup: Lineup,
    /// How many positions each engine gets
    #[arg(long, value_name = "N", default_value_t = 300, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    positions: u32,
    /// Makes the positions, and the seeds that engines are given
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// With no clock, how long a move may take beyond any movetime
    #[arg(long, value_name = "MS", default_value_t = 10_000, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
    /// Leave out the engines that cannot start
    #[arg(long)]
    skip_broken: bool,
    /// Write the scores to this file
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    pub limits: Limits,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args, mut entrants: Vec<Entrant>) -> Result<()> {
    let (rules, books) = (args.rules.rules(), args.book.open()?);
    let timeout = Duration::from_millis(args.timeout.into());
    entrants.iter().try_for_each(|entrant| entrant.check_options(rules))?;
    catch_signals(OnSignal::WindDown(kill_all))?;
    let mut files = Files::impatient(timeout);
    args.lineup.protect_inputs(&mut files, &args.book, &entrants);
    let json =
        args.json.as_ref().map(|path| files.output(path, "--json", Writing::Report)).transpose()?;

    let wants_book = admit(
        &mut entrants,
        &Precheck { rules, timeout, log: None, is_strict: true },
        args.skip_broken,
    )?;
    let _book = hand_out_book(&books, rules, &wants_book, &mut entrants)?;
    let mut engine = books.engine(rules)?;
    let questions = questions(args, rules, &mut engine)?;
    let exam = Exam { questions: &questions, rules, timeout, seed: args.seed };
    let mut sheets = Vec::new();
    for entrant in &entrants {
        let is_unusable = |error: &anyhow::Error| {
            error.downcast_ref().is_some_and(|error: &StartError| !error.is_shortage())
        };
        match exam.examine(entrant) {
            Err(error) if args.skip_broken && is_unusable(&error) => {
                warn(format_args!("warning: {} is left out: {error}", quote(&entrant.name)));
            }
            sheet => sheets.push(sheet?),
        }
    }
    ensure!(!was_interrupted(), "interrupted");
    ensure!(!sheets.is_empty(), "no engine is left to examine");

    let report = Report::new(&exam, &sheets, &mut engine);
    let saved = json.map(|file| file.replace(|out| report.write_json(out))).transpose();
    let printed = say(report.text());
    saved.and(Ok(printed?))
}

/// Keeps the engines that can start, and tells of each whether it wants a book.
fn admit(
    entrants: &mut Vec<Entrant>,
    precheck: &Precheck,
    skips_broken: bool,
) -> Result<Vec<bool>> {
    let prechecked = precheck.run(entrants)?;
    ensure!(!was_interrupted(), "interrupted");
    let (mut wants_book, mut causes) = (Vec::new(), String::new());
    for (entrant, readiness) in std::mem::take(entrants).into_iter().zip(prechecked) {
        match readiness.failure {
            Some(cause) => causes += &format!("\n  {}: {cause}", quote(&entrant.name)),
            None => {
                wants_book.push(readiness.wants_book);
                entrants.push(entrant);
            }
        }
    }
    ensure!(
        causes.is_empty() || skips_broken && !entrants.is_empty(),
        "these engines cannot start:{causes}"
    );
    if !causes.is_empty() {
        warn(format_args!("warning: these engines cannot start, and are left out:{causes}"));
    }
    Ok(wants_book)
}

fn questions(args: &Args, rules: Rules, engine: &mut Engine) -> Result<Vec<Question>> {
    let bar = progress_bar(u64::from(args.positions)).with_message("choosing positions");
    let mut source = Questions::new(rules, args.seed);
    let next = |found| {
        ensure!(!was_interrupted(), "interrupted");
        source
            .find(engine)
            .with_context(|| format!("{rules} has only {found} positions to ask about"))
    };
    bar.wrap_iter(0..args.positions).map(next).collect()
}
