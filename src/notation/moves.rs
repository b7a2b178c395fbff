//! Moves in coordinates: `Q@b2` and `a1b2`.

use std::str::FromStr;

use crate::rules::{IllegalMove, Move, Piece, Square};

/// Why some text is not a legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum MoveError {
    #[error("not a drop such as Q@b2 or a move such as a1b2, within a1 to d4")]
    Unreadable,
    #[error("{0} is the letter of a French piece")]
    FrenchLetter(char),
    #[error("the player to move has no such {0}")]
    NoSuchPiece(Piece),
    #[error("nobody may pass")]
    Pass,
    #[error("{0:?} (U+{code:04X}) is no part of a move", code = u32::from(*.0))]
    StrangeCharacter(char),
    #[error(transparent)]
    Illegal(#[from] IllegalMove),
}

pub(super) fn read_file(letter: u8) -> Option<u8> {
    letter.to_ascii_lowercase().checked_sub(b'a').filter(|&file| file < 4)
}

pub(super) fn read_rank(digit: u8) -> Option<u8> {
    digit.checked_sub(b'1').filter(|&rank| rank < 4)
}

pub(super) fn read_square(file: u8, rank: u8) -> Option<Square> {
    Square::new(read_file(file)?, read_rank(rank)?)
}

impl FromStr for Square {
    type Err = MoveError;

    fn from_str(text: &str) -> Result<Self, MoveError> {
        let &[file, rank] = text.as_bytes() else { return Err(MoveError::Unreadable) };
        read_square(file, rank).ok_or(MoveError::Unreadable)
    }
}

impl FromStr for Move {
    type Err = MoveError;

    /// Reads `Q@b2`, `a1b2`, `a1-b2` or `a1xb2`, in any letter case.
    fn from_str(text: &str) -> Result<Self, MoveError> {
        let read = || match *text.as_bytes() {
            [letter, b'@', file, rank] => Some(Self::Drop {
                piece: Piece::from_letter(letter.into())?,
                to: read_square(file, rank)?,
            }),
            [a, b, c, d] | [a, b, b'-' | b'x' | b'X', c, d] => {
                Some(Self::Step { from: read_square(a, b)?, to: read_square(c, d)? })
            }
            _ => None,
        };
        read().ok_or(MoveError::Unreadable)
    }
}
