//! `chessquito.Piece`.

use chessquito::{Color, Piece, Position};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, number};

/// A piece on a board or in a hand.
#[pyclass(name = "Piece", module = "chessquito", frozen, eq, hash)]
#[derive(PartialEq, Hash)]
pub struct PyPiece {
    color: Color,
    piece: Piece,
    /// Its points.
    #[pyo3(get)]
    value: u8,
}

impl PyPiece {
    pub fn new(position: &Position, (color, piece): (Color, Piece)) -> Self {
        Self { color, piece, value: position.rules().piece_value(piece) }
    }
}

#[pymethods]
impl PyPiece {
    #[new]
    fn from_fields(piece_type: &str, color: bool, value: Argument) -> PyResult<Self> {
        let piece = arguments::piece_type(piece_type)?;
        let value = number("value", value, 0..=u8::MAX)?;
        Ok(Self { color: arguments::color(color), piece, value })
    }

    /// WHITE or BLACK.
    #[getter]
    fn color(&self) -> bool {
        self.color == Color::White
    }

    /// Its name, such as "rook".
    #[getter]
    fn piece_type(&self) -> &'static str {
        self.piece.name()
    }

    /// Its letter in a FEN: upper case for White.
    fn symbol(&self) -> char {
        self.piece.symbol(self.color)
    }

    fn __getnewargs__(&self) -> (&'static str, bool, u8) {
        (self.piece_type(), self.color(), self.value)
    }

    fn __repr__(&self) -> String {
        format!("<Piece: {} {}>", self.color.name(), self.piece)
    }
}
