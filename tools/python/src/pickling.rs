//! A board's game and a batch, as a pickle keeps them.

use chessquito::text::spaced;
use chessquito::{Game, Position, Reading, Rules};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{quoted, value_error};

/// The first item of each. The second is the rules' JSON.
const VERSION: u32 = 1;

/// It goes on with the first FEN and the moves.
type BoardItems = (u32, String, String, String);
/// It goes on with the FENs of the starts and of the positions, one to a line, and the random state.
type BatchItems = (u32, String, String, String, u64);

pub struct SavedBatch {
    pub starts: Vec<Position>,
    /// One for each start. There is at least one.
    pub positions: Vec<Position>,
    pub seed: u64,
}

pub fn save(game: &Game) -> PyResult<BoardItems> {
    Ok((VERSION, save_rules(game.start().rules())?, game.start().fen(), spaced(game.moves())))
}

pub fn load(saved: &Bound<PyTuple>) -> PyResult<Game> {
    let rules = load_rules(saved, "board")?;
    let (_, _, fen, moves): BoardItems = saved.extract()?;
    let moves: Vec<&str> = moves.split_whitespace().collect();
    Reading::under(rules).game(Some(&fen), &moves).map_err(value_error)
}

pub fn save_batch<'a>(
    starts: &[Position],
    positions: impl Iterator<Item = &'a Position>,
    seed: u64,
) -> PyResult<BatchItems> {
    let line = |position: &Position| position.fen() + "\n";
    let rules = save_rules(starts[0].rules())?;
    Ok((VERSION, rules, starts.iter().map(line).collect(), positions.map(line).collect(), seed))
}

pub fn load_batch(saved: &Bound<PyTuple>) -> PyResult<SavedBatch> {
    let rules = load_rules(saved, "batch")?;
    let (_, _, starts, positions, seed): BatchItems = saved.extract()?;
    let read = |fens: String| -> PyResult<Vec<Position>> {
        fens.lines().map(|fen| Position::from_fen(fen, rules).map_err(value_error)).collect()
    };
    let (starts, positions) = (read(starts)?, read(positions)?);
    if starts.is_empty() || starts.len() != positions.len() {
        return Err(value_error("the pickled batch does not have a position for each start"));
    }
    Ok(SavedBatch { starts, positions, seed })
}

fn save_rules(rules: Rules) -> PyResult<String> {
    serde_json::to_string(&rules).map_err(value_error)
}

/// Checks the version too.
fn load_rules(saved: &Bound<PyTuple>, noun: &str) -> PyResult<Rules> {
    let version = saved.get_item(0)?;
    if version.ne(VERSION)? {
        return Err(value_error(format!(
            "the pickled {noun} has version {}, and this release reads version {VERSION}",
            quoted(&version)
        )));
    }
    let rules = saved.get_item(1)?;
    serde_json::from_str(rules.extract()?).map_err(|_| {
        value_error(format!("the pickled {noun} has rules that do not exist: {}", quoted(&rules)))
    })
}
