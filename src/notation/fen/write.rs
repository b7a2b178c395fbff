//! Writes a FEN.

use std::fmt;

use crate::rules::{Color, Game, Position, Rules, Square};

impl Position {
    /// The position as a FEN.
    pub fn fen(&self) -> String {
        let mut symbols = [None; 16];
        let mut hands = String::new();
        for color in Color::ALL {
            for (piece, square) in self.pieces(color) {
                match square {
                    Some(square) => symbols[usize::from(square.0)] = Some(piece.symbol(color)),
                    None => hands.push(piece.symbol(color)),
                }
            }
        }
        let mut fen = fen_board(|square| symbols[usize::from(square.0)]);
        fen.extend(["[", &hands, "] ", &self.turn().name()[..1], " - - "]);
        push_number(&mut fen, self.quiet_count().into());
        fen.push(' ');
        push_number(&mut fen, self.move_number());
        fen
    }
}

impl Game {
    /// The FEN that a record of the game needs: none if it starts from the empty board.
    pub fn start_fen(&self) -> Option<String> {
        let start = self.start();
        (*start != Position::new(start.rules())).then(|| start.fen())
    }
}

impl Rules {
    /// The rules as operations of EPD, such as `Variant "chessquito"; QuietLimit 10;`. They may
    /// follow a FEN, and every reader obeys them.
    pub fn epd_operations(self) -> String {
        let mut text = format!("Variant \"{}\";", self.variant().long_name());
        for (name, value) in self.changed_house_rules() {
            // Other programs take a bare word for a move.
            let quote = if value.parse::<u8>().is_ok() { "" } else { "\"" };
            text += &format!(" {name} {quote}{value}{quote};");
        }
        text
    }
}

/// The first field of a FEN, with any symbols on its squares.
pub(crate) fn fen_board(symbol: impl Fn(Square) -> Option<char>) -> String {
    const USUAL_FEN: usize = 48;
    let mut text = String::with_capacity(USUAL_FEN);
    for row in Square::rows() {
        let mut empty = b'0';
        for square in row {
            let Some(symbol) = symbol(square) else {
                empty += 1;
                continue;
            };
            push_gap(&mut text, std::mem::replace(&mut empty, b'0'));
            text.push(symbol);
        }
        push_gap(&mut text, empty);
        text.push('/');
    }
    text.pop();
    text
}

fn push_gap(text: &mut String, digit: u8) {
    if digit > b'0' {
        text.push(digit.into());
    }
}

/// Several times quicker than `write!`.
fn push_number(text: &mut String, number: u32) {
    if number >= 10 {
        push_number(text, number / 10);
    }
    text.push((b'0' + (number % 10) as u8).into());
}

impl fmt::Display for Position {
    /// The FEN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.fen())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules())
    }
}
