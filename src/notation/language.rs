//! The letters for the pieces.

use crate::rules::{Color, Piece};

/// Whose piece letters are in use. R is a rook in English and a king in French, so it is never guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Q, R, N, B, P, K.
    #[default]
    English,
    /// D, T, C, F, P, R.
    French,
}

impl Language {
    /// A piece's letter, in upper case.
    pub fn letter(self, piece: Piece) -> char {
        match self {
            Self::English => piece.letter(),
            Self::French => ['D', 'T', 'C', 'F', 'P', 'R'][piece as usize],
        }
    }

    /// The letter that a diagram shows: lower case for Black.
    pub(super) fn symbol(self, color: Color, piece: Piece) -> char {
        match color {
            Color::White => self.letter(piece),
            Color::Black => self.letter(piece).to_ascii_lowercase(),
        }
    }

    /// The piece of a letter in either case, or of a figurine.
    pub(super) fn piece(self, letter: char) -> Option<Piece> {
        let named =
            Piece::ALL.into_iter().find(|&piece| self.letter(piece) == letter.to_ascii_uppercase());
        named.or_else(|| Some(figurine(letter)?.1))
    }
}

/// What a sign such as ♕ shows.
pub(super) fn figurine(sign: char) -> Option<(Color, Piece)> {
    use Piece::*;
    let index = (sign as usize).checked_sub('♔' as usize)?;
    Some((*Color::ALL.get(index / 6)?, [King, Queen, Rook, Bishop, Knight, Pawn][index % 6]))
}
