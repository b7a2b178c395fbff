//! `chessquito analyse --batch`: a line in, a line of JSON out.

use std::io;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};
use serde::Serialize;

use super::answer::as_json;
use crate::host::{Books, Input, cores, explain, map_in_order, say_beside, to_json};
use crate::text::{Line, LineTooLong, Lines};
use crate::{Engine, Reading};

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
        move |line: io::Result<Line>| {
            let Line { number, text } = line?;
            let report = |error| BadLine { line: number, error: explain(&error) };
            io::Result::Ok(
                answer(text, reading, &books, &mut engine, brief).map_err(report).transpose(),
            )
        }
    };

    let mut bad_lines = 0;
    for result in
        map_in_order(Lines::new(reader), threads.map_or_else(cores, usize::from), new_worker)?
    {
        let Some(answer) = result.with_context(|| format!("cannot read {path:?}"))? else {
            continue;
        };
        bad_lines += usize::from(answer.is_err());
        say_beside(&bar, answer.unwrap_or_else(|error| to_json(&error)))?;
    }
    ensure!(bad_lines == 0, "lines that could not be analysed: {bad_lines}");
    Ok(())
}

/// The JSON for a line, unless it is blank or a comment.
fn answer(
    text: Result<String, LineTooLong>,
    reading: Reading,
    books: &Books,
    engine: &mut Engine,
    brief: bool,
) -> Result<Option<String>> {
    let Some(game) = reading.line(&text?) else { return Ok(None) };
    let position = *game?.position();
    books.equip(engine, position.rules())?;
    Ok(Some(as_json(engine, &position, brief)))
}
