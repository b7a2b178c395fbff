//! Files of positions: those that `--suite` reads, and the EPD that `--save-wrong` writes.
//!
//! A FEN forgets how its position came about. But a simple engine reads only moves, and a bug in
//! the count shows only in them. So the `id` of a saved position is its game.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use chessquito_core::text::spaced;
use chessquito_core::{Game, Language, Reading, Record};
use chessquito_host::{Output, OutputKind, Signature, warn};

use super::paper::Task;
use crate::position_list::{PositionList, Purpose};

pub const MAX_POSITIONS: u32 = 10_000;
/// A suite with no position. An empty file is more likely a mistake.
const NOTHING_WRONG: &str = "# The exam found no wrong answer.";
pub const KIND: OutputKind = OutputKind {
    name: "a suite that --save-wrong wrote",
    signature: Signature::Suite(NOTHING_WRONG),
};

/// The games of a file. None is finished, and all have the same rules.
pub fn read(path: &Path, mut reading: Reading) -> Result<Vec<Game>> {
    let list = PositionList::open(path)?;
    if list.is_only(NOTHING_WRONG) {
        return Ok(Vec::new());
    }
    // Release 0.2 saved no variant, and late in a game the pieces no longer tell it.
    if let Some(first) = list.first(reading)
        && let Some(game) = game_in_id(&first, reading)
    {
        reading.variant = Some(game.start().rules().variant());
    }

    let purpose = Purpose {
        noun: "position",
        max_entries: MAX_POSITIONS as usize,
        if_over: ", so there is no move to ask for",
        if_empty: "the file holds no position",
    };
    let games = list.games(reading, purpose, |record| {
        let rules = record.game.start().rules();
        game_in_id(&record, Reading::under(rules)).unwrap_or(record.game)
    })?;
    Ok(games)
}

/// The game that an `id` spells out, if it leads to the record's position.
fn game_in_id(record: &Record, mut reading: Reading) -> Option<Game> {
    reading.language = Language::English;
    let moves: Vec<&str> = record.tag("id")?.split_whitespace().collect();
    let game = reading.game(None, &moves).ok()?;
    (game.position().fen() == record.game.position().fen()).then_some(game)
}

/// With no position to save, an earlier suite stays: its positions were wrong once, and may be again.
pub fn save(output: &Output, tasks: &[&Task]) -> Result<()> {
    if tasks.is_empty() && output.has_contents() {
        warn(format_args!("No answer was wrong, so {:?} stays as it was.", output.name()));
        return Ok(());
    }
    output.replace(|out| write(out, tasks))
}

fn write(out: &mut dyn Write, tasks: &[&Task]) -> io::Result<()> {
    if tasks.is_empty() {
        writeln!(out, "{NOTHING_WRONG}")?;
    }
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
        write!(out, " {}", position.rules().epd_operations())?;
        if game.start_fen().is_none() && !game.moves().is_empty() {
            write!(out, " id \"{}\";", spaced(game.moves()))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
