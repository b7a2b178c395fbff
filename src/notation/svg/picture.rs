//! A picture that stands alone: the diagram, with the hands and the turn beside it.

use super::Overlay;
use super::parts::{definitions, diagram, diagram_with};
use crate::rules::{Color, Game, Move, Position};

/// What every picture starts with.
pub const OPENING: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" class="chessquito""#;

/// A notebook may put this into its own page, so every rule names our class.
const STYLE: &str = "\
.chessquito{font-family:sans-serif}\
.chessquito .white{fill:#fff;stroke:#26324b;stroke-width:1.8;stroke-linejoin:round;paint-order:stroke}\
.chessquito .black{fill:#26324b}\
.chessquito .arrow{fill:#1b7a43;stroke:#fff;stroke-width:.4}\
.chessquito .ring{fill:none;stroke:#1b7a43;stroke-width:1}\
.chessquito .arrow.own{fill:currentColor}\
.chessquito .ring.own{stroke:currentColor}\
.chessquito .cross{stroke:#b3261e;stroke-width:2;stroke-linecap:round}";

impl Position {
    /// The board as an SVG picture, with the hands and the player to move. The pieces are Material
    /// Design Icons, under the Apache License 2.0.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Position, Rules};
    ///
    /// assert!(Position::new(Rules::default()).svg().contains("White to place"));
    /// ```
    pub fn svg(&self) -> String {
        framed(self, &diagram(self, None), None)
    }

    /// As [`svg`](Self::svg), with a move that could be played drawn on it.
    pub fn svg_with_move(&self, mv: Move) -> String {
        framed(self, &diagram(self, Some((mv, "next"))), None)
    }
}

impl Game {
    /// As [`Position::svg`], with the last move marked.
    pub fn svg(&self) -> String {
        self.svg_with(&Overlay::default())
    }

    /// As [`svg`](Self::svg), with more drawn over it.
    pub fn svg_with(&self, overlay: &Overlay) -> String {
        let (position, last) = match self.plies().last() {
            // A diagram adds the piece of a drop by itself.
            Some((before, mv @ Move::Drop { .. })) => (before, Some(mv)),
            last => (self.position(), last.map(|(_, mv)| mv)),
        };
        let board = diagram_with(position, last.map(|mv| (mv, "last")), &overlay.draw());
        framed(self.position(), &board, overlay.size)
    }
}

fn framed(position: &Position, board: &str, size: Option<u32>) -> String {
    let [width, height] = size.map_or([265, 260], |size| [size; 2]);
    let hands = [(Color::Black, 2), (Color::White, 44)].map(|(color, top)| {
        let figure = |(place, piece)| {
            let (class, y) = (color.name(), top + 10 * place);
            format!(
                r##"<use href="#{piece}" class="{class}" x="94" y="{y}" width="10" height="10"/>"##
            )
        };
        (0..).zip(position.hand(color)).map(figure).collect::<String>()
    });
    let (turn, count, limit) =
        (position.turn(), position.quiet_count(), position.rules().quiet_limit());
    let caption = match position.ending() {
        Some(ending) => ending.to_string(),
        None if position.is_placing() => format!("{turn} to place"),
        None => format!("{turn} to move; quiet count {count} of {limit}"),
    };
    format!(
        r##"{OPENING} viewBox="0 -2 106 104" width="{width}" height="{height}" role="img" aria-label="{position}"><style>{STYLE}</style><defs>{}</defs><rect y="-2" width="106" height="104" fill="#fffdf8"/><svg width="91" height="91">{board}</svg>{}<text x="53" y="99" font-size="5.4" text-anchor="middle" fill="#26324b">{caption}</text></svg>"##,
        definitions(position.rules().variant()),
        hands.concat(),
    )
}
