//! The letters for the pieces.

use crate::rules::{Color, Piece};

/// The language of piece letters, or of a reason. R is a rook in English and a king in French, so it
/// is never guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// Q, R, N, B, P, K.
    #[default]
    English,
    /// D, T, C, F, P, R.
    French,
}

impl Language {
    /// A piece's letter, in upper case.
    pub const fn letter(self, piece: Piece) -> char {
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
    #[inline]
    pub(super) fn piece(self, letter: char) -> Option<Piece> {
        static BY_LETTER: [[Option<Piece>; 128]; 2] =
            [Language::English.pieces(), Language::French.pieces()];
        let named = BY_LETTER[self as usize].get(letter as usize);
        named.map_or_else(|| Some(figurine(letter)?.1), |&piece| piece)
    }

    const fn pieces(self) -> [Option<Piece>; 128] {
        let (mut pieces, mut index) = ([None; 128], 0);
        while index < Piece::ALL.len() {
            let letter = self.letter(Piece::ALL[index]);
            pieces[letter as usize] = Some(Piece::ALL[index]);
            pieces[letter.to_ascii_lowercase() as usize] = Some(Piece::ALL[index]);
            index += 1;
        }
        pieces
    }
}

/// What a sign such as ♕ shows.
#[inline]
pub(super) fn figurine(sign: char) -> Option<(Color, Piece)> {
    use Piece::*;
    let index = (sign as usize).checked_sub('♔' as usize)?;
    Some((*Color::ALL.get(index / 6)?, [King, Queen, Rook, Bishop, Knight, Pawn][index % 6]))
}

/// Whether a sign names a piece, in either language.
pub(super) fn is_piece(letter: char) -> bool {
    Language::English.piece(letter).or(Language::French.piece(letter)).is_some()
}
