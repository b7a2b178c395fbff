//! Colours and kinds of piece.

use std::fmt;
use std::ops::Not;

/// Each side has one piece in each role: leader (queen, pawn or king), rook, knight and bishop.
pub(crate) const ROLES: usize = 4;
/// The role whose piece depends on the variant.
pub(crate) const LEADER: usize = 0;
pub(crate) const ROOK: usize = 1;
pub(crate) const KNIGHT: usize = 2;
pub(crate) const BISHOP: usize = 3;

/// A side. White drops first and moves first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Color {
    /// The first player.
    White,
    /// The second player.
    Black,
}

impl Color {
    /// White, then Black.
    pub const ALL: [Self; 2] = [Self::White, Self::Black];

    /// `white` or `black`.
    pub fn name(self) -> &'static str {
        match self {
            Self::White => "white",
            Self::Black => "black",
        }
    }
}

impl Not for Color {
    type Output = Self;

    fn not(self) -> Self {
        match self {
            Self::White => Self::Black,
            Self::Black => Self::White,
        }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::White => "White",
            Self::Black => "Black",
        })
    }
}

/// A kind of piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "typescript",
    derive(ts_rs::TS),
    ts(rename = "PieceKind", rename_all = "kebab-case")
)]
pub enum Piece {
    /// Slides along ranks, files and diagonals.
    Queen,
    /// Slides along ranks and files.
    Rook,
    /// Jumps in an L.
    Knight,
    /// Slides along diagonals.
    Bishop,
    /// Steps up or down its file, and captures one square diagonally.
    Pawn,
    /// Steps one square in any direction, and may not be left attacked.
    King,
}

impl Piece {
    pub(crate) const ALL: [Self; 6] =
        [Self::Queen, Self::Rook, Self::Knight, Self::Bishop, Self::Pawn, Self::King];

    /// The English letter, in upper case.
    pub const fn letter(self) -> char {
        ['Q', 'R', 'N', 'B', 'P', 'K'][self as usize]
    }

    /// The English name, in lower case.
    pub fn name(self) -> &'static str {
        ["queen", "rook", "knight", "bishop", "pawn", "king"][self as usize]
    }

    /// The piece with this English letter, in either case.
    pub fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|piece| piece.letter() == letter.to_ascii_uppercase())
    }

    /// The letter that a diagram or a FEN shows: lower case for Black.
    #[inline]
    pub fn symbol(self, color: Color) -> char {
        match color {
            Color::White => self.letter(),
            Color::Black => self.letter().to_ascii_lowercase(),
        }
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
