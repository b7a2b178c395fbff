//! `chessquito analyse --batch`: a line in, a line of JSON or CSV out.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::answer::answer;
use super::csv;
use super::tables::Tables;
use crate::host::{Books, Input, cores, explain, map_in_order, say, warn, write_beside};
use crate::{Engine, ReadError, ReadErrorKind, Reading, Record, Rules, api};

/// A batch that has run for this long, and has had so many lines, would gain from the table.
const LONG_BATCH: (Duration, usize) = (Duration::from_secs(3), 1000);

#[derive(Clone, Copy, clap::Args)]
#[group(id = "batch-flags", requires = "batch")]
pub(super) struct Flags {
    /// Solve the game first, and answer a batch from the whole table: far faster, in up to 1.2 GB
    #[arg(long)]
    table: bool,
    /// Print a batch as CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// The threads for a batch [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

#[derive(Serialize)]
struct Identified<'a> {
    id: &'a str,
    #[serde(flatten)]
    answer: &'a api::Analysis,
}

#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

/// The output for a lot of lines.
#[derive(Default)]
struct Answers {
    text: Vec<u8>,
    lines: usize,
    bad_lines: usize,
    /// What ended the input after them.
    failure: Option<io::Error>,
}

pub(super) fn run(
    path: &Path,
    reading: Reading,
    books: Books,
    brief: bool,
    flags: Flags,
) -> Result<()> {
    // A book for other house rules would fail every line.
    if let Some(given) = books.given_rules() {
        books.given_for(reading.rules.with_variant(reading.variant.unwrap_or(given.variant())))?;
    }
    let Input { reader, bar } = Input::open(path)?;
    let (books, threads) = (Arc::new(books), flags.threads.map_or_else(cores, usize::from));
    let tables = flags.table.then(|| Arc::new(Tables::new(reading.rules, threads)));
    let new_worker = || {
        let (books, tables, engine) = (Arc::clone(&books), tables.clone(), Engine::new());
        let mut worker = Worker { books, tables, engine, rules: None, brief, is_csv: flags.csv };
        move |lot| worker.answer_all(lot)
    };
    // Handing over a lot takes as long as several answers from the table.
    let lot = match (flags.table, brief) {
        (false, _) => 1,
        (true, false) => 16,
        (true, true) => 256,
    };

    if flags.csv {
        say(csv::header(brief))?;
    }
    let (start, mut owes_hint) = (Instant::now(), !flags.table && io::stderr().is_terminal());
    let (mut lines, mut bad_lines) = (0, 0);
    for answers in map_in_order(reading.lots(reader, lot), threads, new_worker)? {
        write_beside(&bar, &answers.text)?;
        answers.failure.map_or(Ok(()), Err).with_context(|| format!("cannot read {path:?}"))?;
        (lines, bad_lines) = (lines + answers.lines, bad_lines + answers.bad_lines);
        if owes_hint && start.elapsed() > LONG_BATCH.0 && lines > LONG_BATCH.1 {
            owes_hint = false;
            bar.suspend(|| {
                warn("hint: --table makes a long batch far faster, in up to 1.2 GB of memory")
            });
        }
    }
    ensure!(bad_lines == 0, "lines that could not be analysed: {bad_lines}");
    Ok(())
}

struct Worker {
    books: Arc<Books>,
    tables: Option<Arc<Tables>>,
    engine: Engine,
    /// The rules that the engine is equipped for.
    rules: Option<Rules>,
    brief: bool,
    is_csv: bool,
}

impl Worker {
    fn answer_all(&mut self, lot: Vec<Result<Record, ReadError>>) -> Answers {
        const BYTES_IN_BRIEF_ANSWER: usize = 160;
        let text = Vec::with_capacity(lot.len() * BYTES_IN_BRIEF_ANSWER);
        let mut answers = Answers { text, lines: lot.len(), ..Answers::default() };
        for record in lot {
            let outcome = match record {
                Err(ReadError { kind: ReadErrorKind::Io(error), .. }) => {
                    return Answers { failure: Some(error), ..answers };
                }
                Err(ReadError { line, kind }) => Err((line, kind.into())),
                Ok(record) => {
                    self.answer(&record, &mut answers.text).map_err(|error| (record.line, error))
                }
            };
            if let Err((line, error)) = outcome {
                answers.bad_lines += 1;
                let bad = BadLine { line, error: explain(&error) };
                self.write_error(&bad, &mut answers.text).expect("memory takes any text");
            }
            answers.text.push(b'\n');
        }
        answers
    }

    fn answer(&mut self, record: &Record, out: &mut Vec<u8>) -> Result<()> {
        let position = record.game.position();
        if let Some(warning) = record.warning {
            warn(format_args!("warning: line {}: {warning}", record.line));
        }
        self.equip(position.rules())?;
        let answer = &answer(&mut self.engine, position, self.brief);
        match record.tag("id") {
            id if self.is_csv => csv::write_row(out, id, answer)?,
            Some(id) => serde_json::to_writer(out, &Identified { id, answer })?,
            None => serde_json::to_writer(out, answer)?,
        }
        Ok(())
    }

    fn equip(&mut self, rules: Rules) -> Result<()> {
        if self.rules == Some(rules) {
            return Ok(());
        }
        self.books.given_for(rules)?;
        match self.tables.as_ref().and_then(|tables| tables.get(rules)) {
            None => self.books.equip(&mut self.engine, rules)?,
            table => self.engine.set_whole_table(table),
        }
        self.rules = Some(rules);
        Ok(())
    }

    fn write_error(&self, bad: &BadLine, out: &mut Vec<u8>) -> io::Result<()> {
        if self.is_csv {
            csv::write_error(out, self.brief, &format!("line {}: {}", bad.line, bad.error))
        } else {
            Ok(serde_json::to_writer(out, bad)?)
        }
    }
}
