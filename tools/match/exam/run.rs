//! An exam from start to end.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::Game;
use chessquito_core::text::{printable, quote};
use chessquito_host::engines::{
    Admission, EngineConfig, Listener, StartError, kill_all, list_refusals,
};
use chessquito_host::{
    OnSignal, Output, catch_signals, join_errors, progress_bar, say, warn, was_interrupted,
};

use super::answers::{AnswerSheet, Exam};
use super::args::Args;
use super::marks::Marks;
use super::paper::Paper;
use super::{csv, html, json, suite, text};
use crate::engines::book::hand_out_book;

pub fn run(args: &Args, engines: Vec<EngineConfig>) -> Result<()> {
    let (given, books) = (given_games(args)?, args.book.open()?);
    let first = given.as_ref().and_then(|games| games.first());
    let rules = first.map_or(args.position.reading().rules, |game| game.start().rules());
    let timeout = args.timeout();
    catch_signals(OnSignal::WindDown(kill_all))?;
    let outputs = Outputs::prepare(args, &engines)?;

    let admission = args.admission.admission(Some(rules), timeout);
    let mut engines = admit(engines, &admission, args.skip_broken)?;
    let _book = hand_out_book(&books, rules, &mut engines)?;
    let mut judge = books.engine(rules)?;
    let paper = match given {
        Some(games) => Paper::listed(rules, games, &mut judge)?,
        None if args.no_endings => Paper::seeded(rules, args.seed, args.positions, &mut judge)?,
        None => Paper::seeded(rules, args.seed, args.positions, &mut judge)?
            .with_endings(args.seed, &mut judge)?,
    };
    let listener = args.position.is_given().then(print_talk);
    let exam = Exam { paper, timeout, seed: args.seed, finishes_main_part: true, listener };
    let sheets = examine_all(&exam, engines, args.skip_broken)?;

    let marks: Vec<Marks> =
        sheets.iter().map(|sheet| Marks::new(sheet, &exam.paper, &mut judge)).collect();
    let mut ranked: Vec<&Marks> = marks.iter().collect();
    ranked.sort_by_key(|marks| Reverse(marks.main().kept));
    // Half an exam must not replace the files of a whole one.
    let saved = if was_interrupted() { Ok(()) } else { outputs.write(&exam, &marks, &ranked) };
    let printed = if args.position.is_given() {
        marks.iter().try_for_each(|marks| say(text::one_position(marks)))
    } else {
        say(text::report(&exam, &ranked))
    };
    saved?;
    Ok(printed?)
}

/// The games whose last positions the flags name, if they name any.
fn given_games(args: &Args) -> Result<Option<Vec<Game>>> {
    if let Some(path) = &args.suite {
        let games = suite::read(path, args.position.reading());
        return games.with_context(|| format!("cannot use the suite in {path:?}")).map(Some);
    }
    if !args.position.is_given() {
        return Ok(None);
    }
    let game = args.position.game()?;
    if let Some(ending) = game.position().ending() {
        bail!("the game is already over ({ending}), so there is no move to ask for");
    }
    Ok(Some(vec![game]))
}

fn print_talk() -> Listener {
    // A closed stdout is noticed when the report is printed.
    Arc::new(|mark, line| drop(say(format_args!("{mark} {}", printable(line)))))
}

/// The engines that can play as asked.
fn admit(
    engines: Vec<EngineConfig>,
    admission: &Admission,
    skips_broken: bool,
) -> Result<Vec<EngineConfig>> {
    let mut candidates = admission.try_all(engines)?;
    let causes = list_refusals(&candidates);
    candidates.retain(|candidate| candidate.refusal.is_none());
    ensure!(
        causes.is_empty() || skips_broken && !candidates.is_empty(),
        "these engines cannot play:{causes}"
    );
    if !causes.is_empty() {
        warn(format_args!("warning: these engines cannot play, and are left out:{causes}"));
    }
    Ok(candidates.into_iter().map(|candidate| candidate.engine).collect())
}

fn examine_all(
    exam: &Exam,
    engines: Vec<EngineConfig>,
    skips_broken: bool,
) -> Result<Vec<AnswerSheet>> {
    let mut sheets = Vec::new();
    for engine in engines {
        let name = engine.name.clone();
        let bar = progress_bar(exam.paper.tasks.len() as u64).with_message(name.clone());
        if exam.listener.is_some() {
            bar.finish_and_clear();
        }
        match exam.examine(engine, || bar.inc(1)) {
            _ if was_interrupted() => break,
            Err(error) if skips_broken && StartError::is_entrys_own(&error) => {
                warn(format_args!("warning: {} is left out: {error}", quote(&name)));
            }
            sheet => sheets.push(sheet?),
        }
    }
    if was_interrupted() {
        ensure!(!sheets.is_empty(), "interrupted");
        warn(
            "warning: interrupted. The engines that had finished are shown, and no file is written.",
        );
    }
    ensure!(!sheets.is_empty(), "no engine is left to examine");
    Ok(sheets)
}

struct Outputs {
    json: Option<Output>,
    html: Option<Output>,
    csv: Option<Output>,
    wrong: Option<Output>,
}

impl Outputs {
    fn prepare(args: &Args, engines: &[EngineConfig]) -> Result<Self> {
        let mut files = args.files.files().with_pipe_timeout(args.timeout());
        args.lineup.protect_inputs(&mut files, &args.book, engines);
        if let Some(path) = &args.suite {
            files.protect(path, "--suite");
        }
        Ok(Self {
            json: files.report(args.json.as_ref(), "--json", &json::KIND)?,
            html: files.report(args.html.as_ref(), "--html", &html::KIND)?,
            csv: files.report(args.csv.as_ref(), "--csv", &csv::KIND)?,
            wrong: files.report(args.save_wrong.as_ref(), "--save-wrong", &suite::KIND)?,
        })
    }

    /// Writes each file, even if another cannot be written.
    fn write(self, exam: &Exam, marks: &[Marks], ranked: &[&Marks]) -> Result<()> {
        let answered = marks.iter().flat_map(Marks::answered);
        let wrong = answered.filter(|(task, answer)| !answer.is_right(task));
        let wrong: BTreeSet<usize> = wrong.map(|(_, answer)| answer.index).collect();
        let wrong: Vec<_> = wrong.iter().map(|&index| &exam.paper.tasks[index]).collect();
        let saved = [
            self.json.map(|file| file.replace(|out| json::write(out, exam, marks))),
            self.html
                .map(|file| file.replace(|out| out.write_all(html::page(exam, ranked).as_bytes()))),
            self.csv.map(|file| file.replace(|out| csv::write(out, ranked))),
            self.wrong.map(|file| suite::save(&file, &wrong)),
        ];
        join_errors(saved.into_iter().flatten())
    }
}
