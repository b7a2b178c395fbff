//! Files of positions: those that `--suite` reads, and the EPD that `--save-wrong` writes.
//!
//! A FEN forgets how its position came about. But a simple engine reads only moves, and a bug in
//! the count shows only in them. So the `id` of a saved position is its game.

use std::io::{self, Write};
use std::path::Path;

use anyhow::Result;
use chessquito_core::text::spaced;
use chessquito_core::{Game, Language, Reading, Record};

use super::paper::Task;
use crate::position_list::{PositionList, Purpose};

pub const MAX_POSITIONS: u32 = 10_000;

/// The games of a file. There is at least one, none is finished, and all have the same rules.
pub fn read(path: &Path, mut reading: Reading) -> Result<Vec<Game>> {
    let list = PositionList::open(path)?;
    // Late in a game, the pieces no longer tell the variant.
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
    list.games(reading, purpose, |record| {
        let rules = record.game.start().rules();
        game_in_id(&record, Reading::under(rules)).unwrap_or(record.game)
    })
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
