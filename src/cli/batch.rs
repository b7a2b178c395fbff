//! `chessquito analyse --batch`: a line in, a line of JSON out.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::answer::as_json;
use crate::host::{Books, Input, cores, explain, map_in_order, say_beside, to_json, warn};
use crate::{Engine, ReadError, ReadErrorKind, Reading, Record};

#[derive(Serialize)]
struct BadLine {
    line: usize,
    error: String,
}

pub(super) fn run(
    path: &Path,
    reading: Reading,
    books: Books,
    brief: bool,
    threads: Option<u16>,
) -> Result<()> {
    // A book for other house rules would fail every line.
    if let Some(given) = books.given_rules() {
        books.given_for(reading.rules.with_variant(reading.variant.unwrap_or(given.variant())))?;
    }
    let Input { reader, bar } = Input::open(path)?;
    let books = Arc::new(books);
    let new_worker = || {
        let (books, mut engine) = (Arc::clone(&books), Engine::new());
        move |record| match record {
            Err(ReadError { kind: ReadErrorKind::Io(error), .. }) => Err(error),
            Err(ReadError { line, kind }) => {
                Ok(Err(BadLine { line, error: explain(&kind.into()) }))
            }
            Ok(record) => Ok(answer(&record, &books, &mut engine, brief)),
        }
    };

    let mut bad_lines = 0;
    for result in
        map_in_order(reading.lines(reader), threads.map_or_else(cores, usize::from), new_worker)?
    {
        let answer = result.with_context(|| format!("cannot read {path:?}"))?;
        bad_lines += usize::from(answer.is_err());
        say_beside(&bar, answer.unwrap_or_else(|error| to_json(&error)))?;
    }
    ensure!(bad_lines == 0, "lines that could not be analysed: {bad_lines}");
    Ok(())
}

fn answer(
    record: &Record,
    books: &Books,
    engine: &mut Engine,
    brief: bool,
) -> Result<String, BadLine> {
    let (position, line) = (record.game.position(), record.line);
    record.warning.iter().for_each(|warning| warn(format_args!("warning: line {line}: {warning}")));
    books
        .equip(engine, position.rules())
        .map_err(|error| BadLine { line, error: explain(&error) })?;
    Ok(as_json(engine, position, brief))
}
