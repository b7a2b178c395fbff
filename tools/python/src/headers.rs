//! The checks that `_headers.py` makes before it changes a game's tags.

use pyo3::prelude::*;

use crate::board::Board;
use crate::tags::{self, Tag};

/// Refuses any of the tags that the board's game cannot have. Those that it had are trusted.
#[pyfunction]
pub fn check_tags(board: &Board, had: Vec<Tag>, tags: Vec<Tag>) -> PyResult<()> {
    tags::check(&board.game(), &had, &tags)
}

/// Refuses to remove a tag that the game's PGN cannot do without.
#[pyfunction]
pub fn check_removal(board: &Board, name: &str) -> PyResult<()> {
    tags::check_removal(&board.game(), name)
}
