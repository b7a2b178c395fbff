//! `chessquito analyse --batch`: a line in, a line of JSON or CSV out.

use std::io::{self, IsTerminal};
use std::path::Path;
use std::sync::Arc;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use chessquito_api as api;
use chessquito_core::platform::cores;
use chessquito_core::{Engine, ReadError, ReadErrorKind, Reading, Record, Rules};
use chessquito_host::{
    BookArgs, Books, Input, explain, map_in_order, say, to_json, warn, write_beside,
};
use serde::Serialize;

use super::answer::{Detail, answer};
use super::figures::Figures;
use super::tables::Tables;
use super::{csv, json_line};

/// A batch that has run for this long, and has had so many lines, would gain from the table.
const LONG_BATCH: (Duration, usize) = (Duration::from_secs(10), 1000);

#[derive(Clone, Copy, clap::Args)]
#[group(id = "batch-flags", requires = "batch")]
pub(super) struct Flags {
    /// Solve the game first, and answer a batch from the whole table: faster for a very long one, in up to 1.2 GB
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
struct Identified<'a, T> {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<&'a str>,
    #[serde(flatten)]
    answer: &'a T,
}

#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

/// The output for a chunk of lines.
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
    book_args: &BookArgs,
    detail: Detail,
    flags: Flags,
) -> Result<()> {
    let brief = detail == Detail::Brief;
    let books = book_args.open()?;
    // A book for other house rules would fail every line.
    if let Some(given) = books.given_rules() {
        books.given_for(reading.rules.with_variant(reading.variant.unwrap_or(given.variant())))?;
    }
    let Input { reader, bar } = Input::open(path)?;
    let (books, threads) = (Arc::new(books), flags.threads.map_or_else(cores, usize::from));
    let megabytes = book_args.table_memory.map(|megabytes| megabytes as usize);
    let tables = flags.table.then(|| Arc::new(Tables::new(reading.rules, threads, megabytes)));
    let new_worker = || {
        let (books, tables, engine) = (Arc::clone(&books), tables.clone(), Engine::new());
        let mut worker = Worker { books, tables, engine, rules: None, detail, is_csv: flags.csv };
        move |chunk| worker.answer_all(chunk)
    };
    // Handing over a chunk takes as long as several answers from a table, but large chunks pile up in
    // memory behind a slow reader. They start small, so that every thread gets a share of a short batch.
    let (least, most) = match (flags.table, brief) {
        (false, false) => (1, 16),
        (false, true) => (1, 256),
        (true, false) => (128, 128),
        (true, true) => (256, 256),
    };
    let chunk_sizes = (0..).map(move |chunks: usize| (chunks / (8 * threads)).clamp(least, most));

    if flags.csv {
        say(csv::header(brief))?;
    }
    let (start, mut owes_hint) = (Instant::now(), !flags.table && io::stderr().is_terminal());
    let (mut lines, mut bad_lines) = (0, 0);
    for answers in map_in_order(reading.chunks(reader, chunk_sizes), threads, new_worker)? {
        write_beside(&bar, &answers.text)?;
        answers.failure.map_or(Ok(()), Err).with_context(|| format!("cannot read {path:?}"))?;
        (lines, bad_lines) = (lines + answers.lines, bad_lines + answers.bad_lines);
        if owes_hint && start.elapsed() > LONG_BATCH.0 && lines > LONG_BATCH.1 {
            owes_hint = false;
            bar.suspend(|| {
                warn("hint: --table makes a long batch faster still, in up to 1.2 GB of memory")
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
    detail: Detail,
    is_csv: bool,
}

impl Worker {
    fn answer_all(&mut self, chunk: Vec<Result<Record, ReadError>>) -> Answers {
        let mut output = Output::new(self.is_csv, self.detail == Detail::Brief, chunk.len());
        let mut answers = Answers { lines: chunk.len(), ..Answers::default() };
        for record in chunk {
            let outcome = match record {
                Err(ReadError { kind: ReadErrorKind::Io(error), .. }) => {
                    answers.failure = Some(error);
                    break;
                }
                Err(ReadError { line, kind, .. }) => Err((line, kind.into())),
                Ok(record) => {
                    self.answer(&record, &mut output).map_err(|error| (record.line, error))
                }
            };
            if let Err((line, error)) = outcome {
                answers.bad_lines += 1;
                output
                    .add_error(&BadLine { line, error: explain(&error) })
                    .expect("memory takes any text");
            }
        }
        Answers { text: output.into_bytes(), ..answers }
    }

    fn answer(&mut self, record: &Record, output: &mut Output) -> Result<()> {
        let position = record.game.position();
        self.equip(position.rules())?;
        let id = record.tag("id");
        match output {
            Output::Json(text) if self.detail == Detail::Replies => {
                let answer = &Figures::new(&mut self.engine, position, true, None);
                add_json(text, &Identified { id, answer })?;
            }
            Output::Json(text) if self.detail == Detail::Moves => {
                text.push(b'{');
                if let Some(id) = id {
                    text.extend(format!("\"id\":{},", to_json(&id)).bytes());
                }
                json_line::write_fields(text, position, &self.engine.analyse(position));
                text.push(b'\n');
            }
            _ => {
                output.add(id, &answer(&mut self.engine, position, self.detail == Detail::Brief))?
            }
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
}

/// The lines that are being written for one chunk.
enum Output {
    Json(Vec<u8>),
    Csv(Box<csv::Rows>),
}

impl Output {
    fn new(is_csv: bool, brief: bool, lines: usize) -> Self {
        let usual_bytes = if brief { 160 } else { 1000 };
        if is_csv {
            Self::Csv(Box::new(csv::Rows::new(brief)))
        } else {
            Self::Json(Vec::with_capacity(lines * usual_bytes))
        }
    }

    fn add(&mut self, id: Option<&str>, answer: &api::Analysis) -> io::Result<()> {
        match (self, id) {
            (Self::Csv(rows), id) => rows.add(id, answer),
            (Self::Json(text), None) => add_json(text, answer),
            (Self::Json(text), id) => add_json(text, &Identified { id, answer }),
        }
    }

    fn add_error(&mut self, bad: &BadLine) -> io::Result<()> {
        match self {
            Self::Csv(rows) => rows.add_error(&format!("line {}: {}", bad.line, bad.error)),
            Self::Json(text) => add_json(text, bad),
        }
    }

    fn into_bytes(self) -> Vec<u8> {
        match self {
            Self::Csv(rows) => rows.into_bytes(),
            Self::Json(text) => text,
        }
    }
}

fn add_json(text: &mut Vec<u8>, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *text, line)?;
    text.push(b'\n');
    Ok(())
}
