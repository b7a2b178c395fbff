//! A position drawn in plain text.

use super::Language;
use crate::rules::{Color, Position, Square};

/// The parts of any board in text, for a caller to frame.
pub struct TextBoard {
    /// The number and the cells of each rank, from the top.
    pub ranks: [(u8, String); 4],
    /// The letters of the files, which go below.
    pub files: String,
}

impl TextBoard {
    /// `cell` draws a square, and `label` the letter of a file, in the same width.
    pub fn new(cell: impl Fn(Square) -> String, label: impl Fn(char) -> String) -> Self {
        let cells =
            |rank| Square::all().filter(|square| square.rank() == rank).map(&cell).collect();
        Self {
            ranks: [3, 2, 1, 0].map(|rank| (rank + 1, cells(rank))),
            files: ('a'..='d').map(label).collect(),
        }
    }
}

impl Position {
    /// The board, with the hands, the material and the quiet count beside it.
    pub fn diagram(&self) -> String {
        self.diagram_in(Language::English)
    }

    /// As [`diagram`](Self::diagram), with the piece letters of a language.
    pub fn diagram_in(&self, language: Language) -> String {
        let side = |color: Color| {
            let hand: Vec<String> = self
                .hand(color)
                .iter()
                .map(|&piece| language.symbol(color, piece).into())
                .collect();
            let hand = if hand.is_empty() { "-".into() } else { hand.join(" ") };
            format!("{color}: material {}, in hand {hand}", self.material(color))
        };
        let state = match self.ending() {
            Some(ending) => format!("Game over: {ending}"),
            None if self.in_check() => format!("{} to move, in check", self.turn()),
            None => format!("{} to move", self.turn()),
        };
        let quiet =
            format!("Quiet count: {} of {}", self.quiet_count(), self.rules().quiet_limit());
        let margin = [side(Color::Black), side(Color::White), quiet, state];

        let symbol = |square| {
            self.piece_at(square).map_or('.', |(color, piece)| language.symbol(color, piece))
        };
        let TextBoard { ranks, files } =
            TextBoard::new(|square| format!(" {}", symbol(square)), |file| format!(" {file}"));
        let rows = ranks.into_iter().zip(margin);
        let rows = rows.map(|((rank, cells), note)| format!("{rank} |{cells} |   {note}\n"));
        format!("  +---------+\n{}  +---------+\n   {files}", rows.collect::<String>())
    }
}
