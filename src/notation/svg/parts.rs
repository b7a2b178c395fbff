//! Diagrams for a page that shows many, and so defines the board and the pieces once.

use crate::rules::{Color, Move, Position, Square, Variant};

/// A comment with the licence, and then a `<symbol>` a line. `tools/board/make-icons.mjs` writes it.
const PIECES: &str = include_str!("../pieces.svg");
/// The side of a square. The board has a margin of half that, for its letters and numbers.
pub const SIDE: i32 = 20;

/// What every diagram refers to: the pieces of a variant, with the note on their licence.
pub fn definitions(variant: Variant) -> String {
    let is_wanted = |line: &&str| {
        line.starts_with("<!--")
            || variant.pieces().iter().any(|piece| line.contains(&format!("id=\"{piece}\"")))
    };
    let squares: String = Square::all()
        .filter(|square| (square.file() + square.rank()) % 2 == 0)
        .map(|square| {
            let [x, y] = corner(square);
            format!("M{x} {y}h{SIDE}v{SIDE}h-{SIDE}z")
        })
        .collect();
    let labels: String = (0..4)
        .map(|line| {
            let middle = line * SIDE + SIDE / 2;
            let file = char::from(b'a' + line as u8);
            format!(
                r#"<text x="{middle}" y="{}">{file}</text><text x="-5" y="{}">{}</text>"#,
                4 * SIDE + 8,
                middle + 2,
                4 - line
            )
        })
        .collect();
    format!(
        r##"<svg class="definitions" aria-hidden="true">{}<g id="board"><rect width="{size}" height="{size}" fill="#f9edd2"/><path d="{squares}" fill="#8cc5b8"/><rect class="frame" width="{size}" height="{size}" fill="none" stroke="#2f6f66"/><g font-size="6.5" text-anchor="middle" fill="#4d5870">{labels}</g></g></svg>"##,
        PIECES.lines().filter(is_wanted).collect::<String>(),
        size = 4 * SIDE,
    )
}

/// The top left corner of a square, as x and y.
pub fn corner(square: Square) -> [i32; 2] {
    [square.file(), 3 - square.rank()].map(|line| i32::from(line) * SIDE)
}

/// The centre of a square, as x and y.
pub fn centre(square: Square) -> [i32; 2] {
    corner(square).map(|at| at + SIDE / 2)
}

/// A position, drawn with the [`definitions`]. `shown` is a move, with the class that colours it.
pub fn diagram(position: &Position, shown: Option<(Move, &str)>) -> String {
    diagram_with(position, shown, "")
}

/// As [`diagram`], with more SVG drawn over it.
pub fn diagram_with(position: &Position, shown: Option<(Move, &str)>, more: &str) -> String {
    let figure = |square, color: Color, piece| {
        let [x, y] = corner(square).map(|at| at + 2);
        format!(
            r##"<use href="#{piece}" class="{}" x="{x}" y="{y}" width="{size}" height="{size}"/>"##,
            color.name(),
            size = SIDE - 4
        )
    };
    let pieces = Square::all().filter_map(|square| {
        position.piece_at(square).map(|(color, piece)| figure(square, color, piece))
    });
    let mark = shown.map(|(mv, class)| match mv {
        Move::Drop { piece, to } => {
            let [x, y] = centre(to);
            format!(
                r#"{}<circle class="ring {class}" cx="{x}" cy="{y}" r="9.5"/>"#,
                figure(to, position.turn(), piece)
            )
        }
        Move::Step { from, to } => arrow(centre(from), centre(to), class),
    });
    format!(
        r##"<svg class="diagram" viewBox="-10 -1 {size} {size}" role="img" aria-label="{position}"><use href="#board"/>{}{}{more}</svg>"##,
        pieces.collect::<String>(),
        mark.unwrap_or_default(),
        size = 4 * SIDE + 11,
    )
}

/// An arrow between two centres, with the class that colours it.
pub fn arrow(from: [i32; 2], to: [i32; 2], class: &str) -> String {
    let [[x, y], [to_x, to_y]] = [from, to].map(|point| point.map(f64::from));
    let (length, angle) = ((to_x - x).hypot(to_y - y), (to_y - y).atan2(to_x - x).to_degrees());
    // It stops short of both centres, so that the pieces stay in view.
    let neck = length - 9.0;
    format!(
        r#"<path class="arrow {class}" transform="translate({x} {y}) rotate({angle:.1})" d="M5 -1.3H{neck:.1}v-2.7l6 4l-6 4v-2.7H5z"/>"#
    )
}
