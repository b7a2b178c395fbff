//! Writes a FEN.

use std::fmt::{self, Write};

use crate::rules::{Color, Game, Position, Square};

impl Position {
    /// The position as a FEN.
    pub fn fen(&self) -> String {
        self.to_string()
    }
}

impl Game {
    /// The FEN that a record of the game needs: none if it starts from the empty board.
    pub fn start_fen(&self) -> Option<String> {
        let start = self.start();
        (*start != Position::new(start.rules())).then(|| start.fen())
    }
}

/// The first field of a FEN, with any symbols on its squares.
pub(crate) fn fen_board(symbol: impl Fn(Square) -> Option<char>) -> String {
    let mut text = String::new();
    for row in Square::rows() {
        for run in row.map(&symbol).chunk_by(|left, right| left.is_none() && right.is_none()) {
            text.push(run[0].unwrap_or(char::from(b'0' + run.len() as u8)));
        }
        text.push('/');
    }
    text.pop();
    text
}

impl fmt::Display for Position {
    /// The FEN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen_board(|square| {
            self.piece_at(square).map(|(color, piece)| piece.symbol(color))
        }))?;
        f.write_char('[')?;
        for color in Color::ALL {
            self.hand(color).iter().try_for_each(|piece| f.write_char(piece.symbol(color)))?;
        }
        let turn = &self.turn().name()[..1];
        write!(f, "] {turn} - - {} {}", self.quiet_count(), self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules())
    }
}
