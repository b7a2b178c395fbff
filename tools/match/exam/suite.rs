//! Files of positions: those that `--suite` reads, and the EPD that `--save-wrong` writes.
//!
//! A FEN forgets how its position came about. But a simple engine reads only moves, and a bug in
//! the count shows only in them. So the `id` of a saved position is its game.

use std::io::{self, Write};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use chessquito_core::text::spaced;
use chessquito_core::{Game, Language, Reading, Record};
use chessquito_host::{Input, warn};

use super::paper::Task;

const MAX_FILE_MEBIBYTES: u64 = 16;
pub const MAX_POSITIONS: u32 = 10_000;

/// The games of a file. There is at least one, none is finished, and all have the same rules.
pub fn read(path: &Path, mut reading: Reading) -> Result<Vec<Game>> {
    let bytes = Input::read(path, MAX_FILE_MEBIBYTES)?;
    // Late in a game, the pieces no longer tell the variant.
    if let Some(Ok(first)) = reading.list(&bytes[..]).next()
        && let Some(game) = game_in_id(&first, reading)
    {
        reading.variant = Some(game.start().rules().variant());
    }

    let mut games: Vec<Game> = Vec::new();
    for record in reading.list(&bytes[..]) {
        let record = record?;
        let (line, rules) = (record.line, record.game.start().rules());
        if let Some(warning) = record.warning {
            warn(format_args!("warning: line {line}: {warning}"));
        }
        if let Some(first) = games.first().map(|first| first.start().rules())
            && first.essential() != rules.essential()
        {
            bail!("line {line}: this position is for {rules}, and the first is for {first}");
        }
        if let Some(ending) = record.game.position().ending() {
            bail!(
                "line {line}: the game is already over ({ending}), so there is no move to ask for"
            );
        }
        ensure!(
            games.len() < MAX_POSITIONS as usize,
            "line {line}: there are more than {MAX_POSITIONS} positions"
        );
        games.push(game_in_id(&record, Reading::under(rules)).unwrap_or(record.game));
    }
    ensure!(!games.is_empty(), "the file holds no position");
    Ok(games)
}

/// The game that an `id` spells out, if it leads to the record's position.
fn game_in_id(record: &Record, mut reading: Reading) -> Option<Game> {
    reading.language = Language::English;
    let moves: Vec<&str> = record.tag("id")?.split_whitespace().collect();
    let game = reading.game(None, &moves).ok()?;
    (game.position().fen() == record.game.position().fen()).then_some(game)
}

pub fn write<'a>(out: &mut dyn Write, tasks: impl Iterator<Item = &'a Task>) -> io::Result<()> {
    for task in tasks {
        let (game, position) = (&task.question.game, task.position());
        let fen = position.fen();
        let right = task.question.right.iter().filter_map(|&mv| position.san(mv).ok());
        write!(
            out,
            "{} bm {}; hmvc {}; fmvn {};",
            spaced(fen.split(' ').take(4)),
            spaced(right),
            position.quiet_count(),
            position.move_number()
        )?;
        if game.start_fen().is_none() && !game.moves().is_empty() {
            write!(out, " id \"{}\";", spaced(game.moves()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
