//! A position drawn in plain text.

use super::Language;
use crate::rules::{Color, Position, Square};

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
        let rows = Square::rows().zip(margin).map(|(row, note)| {
            let [a, b, c, d] = row.map(symbol);
            format!("{} | {a} {b} {c} {d} |   {note}\n", row[0].rank() + 1)
        });
        format!("  +---------+\n{}  +---------+\n    a b c d", rows.collect::<String>())
    }
}
