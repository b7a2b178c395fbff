//! A board's game, as a pickle keeps it.

use chessquito::text::spaced;
use chessquito::{Game, Reading};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::arguments::{quoted, value_error};

/// The first item of a pickled board. Version 1 goes on with the rules' JSON, the first FEN and the moves.
const VERSION: u32 = 1;

type Saved = (u32, String, String, String);

pub fn save(game: &Game) -> PyResult<Saved> {
    let rules = serde_json::to_string(&game.start().rules()).map_err(value_error)?;
    Ok((VERSION, rules, game.start().fen(), spaced(game.moves())))
}

pub fn load(saved: &Bound<PyTuple>) -> PyResult<Game> {
    let version = saved.get_item(0)?;
    if version.ne(VERSION)? {
        return Err(value_error(format!(
            "the pickled board has version {}, and this release reads version {VERSION}",
            quoted(&version)
        )));
    }
    let (_, rules, fen, moves): Saved = saved.extract()?;
    let Ok(rules) = serde_json::from_str(&rules) else {
        let rules = quoted(&saved.get_item(1)?);
        return Err(value_error(format!("the pickled board has rules that do not exist: {rules}")));
    };
    let moves: Vec<&str> = moves.split_whitespace().collect();
    Reading::under(rules).game(Some(&fen), &moves).map_err(value_error)
}
