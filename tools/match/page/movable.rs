//! A diagram that draws each piece once, and leaves it to CSS variables to say where that stands.
//! So a further position costs a few bytes.

use chessquito_core::{Color, Move, Piece, Position, Square, Variant};

use chessquito_core::svg::{SIDE, arrow, centre, corner};

/// A CSS variable, and its value.
pub type Variable = (String, String);

const HIDDEN: &str = "scale(0)";
/// The side of a piece's place in a hand.
const HAND_SIDE: i32 = SIDE / 2;

/// The rule that a page needs once: for each square, a variable that moves a figure there.
pub fn shared_style() -> String {
    let squares = Square::all().map(|square| {
        let [x, y] = corner(square);
        format!("--{square}:translate({x}px,{y}px);")
    });
    format!(":root{{{}}}", squares.collect::<String>())
}

/// The board, the marks of the last move, and the pieces. `extra` is drawn on top.
pub fn diagram(variant: Variant, extra: &str) -> String {
    let marks = ["--from", "--to"].map(|name| {
        format!(
            r#"<rect class="last" width="{SIDE}" height="{SIDE}" style="transform:var({name})"/>"#
        )
    });
    let pieces = all_pieces(variant).map(|(color, piece)| {
        format!(
            r##"<use href="#{piece}" class="{}" x="2" y="2" width="{size}" height="{size}" style="transform:var({})"/>"##,
            color.name(),
            variable_name(color, piece),
            size = SIDE - 4,
        )
    });
    format!(
        r##"<svg viewBox="-10 -1 {width} {height}" role="img" aria-label="The board after the chosen move"><use href="#board"/>{}{}{extra}</svg>"##,
        marks.concat(),
        pieces.collect::<String>(),
        width = 4 * SIDE + HAND_SIDE + 14,
        height = 4 * SIDE + 11,
    )
}

/// The variables that make the diagram show a position, always in the same order.
pub fn variables(position: &Position, last_move: Option<Move>) -> Vec<Variable> {
    let on = |square: Option<Square>| match square {
        Some(square) => format!("var(--{square})"),
        None => HIDDEN.into(),
    };
    let from = match last_move {
        Some(Move::Step { from, .. }) => Some(from),
        _ => None,
    };
    let mut variables =
        vec![("--from".into(), on(from)), ("--to".into(), on(last_move.map(Move::to)))];
    let variant = position.rules().variant();
    for (color, piece) in all_pieces(variant) {
        let place = if position.hand(color).contains(&piece) {
            let [x, y] = corner_in_hand(variant, color, piece);
            format!("translate({x}px,{y}px)scale(.5)")
        } else {
            on(position.square_of(color, piece))
        };
        variables.push((variable_name(color, piece), place));
    }
    variables
}

/// An arrow for a move that is still to be made. That of a drop starts in the hand.
pub fn move_arrow(position: &Position, mv: Move, class: &str) -> String {
    let from = match mv {
        Move::Step { from, .. } => centre(from),
        Move::Drop { piece, .. } => {
            corner_in_hand(position.rules().variant(), position.turn(), piece)
                .map(|at| at + HAND_SIDE / 2)
        }
    };
    arrow(from, centre(mv.to()), class)
}

fn all_pieces(variant: Variant) -> impl Iterator<Item = (Color, Piece)> {
    Color::ALL.into_iter().flat_map(move |color| variant.pieces().map(|piece| (color, piece)))
}

/// As in a FEN, White's letters are capitals.
fn variable_name(color: Color, piece: Piece) -> String {
    match color {
        Color::White => format!("--{}", piece.letter()),
        Color::Black => format!("--{}", piece.letter().to_ascii_lowercase()),
    }
}

/// The hands are a column to the right of the board, with Black's above White's.
fn corner_in_hand(variant: Variant, color: Color, piece: Piece) -> [i32; 2] {
    let pieces_above = variant.pieces().into_iter().take_while(|&other| other != piece).count();
    let top = if color == Color::Black { 0 } else { 2 * SIDE };
    [4 * SIDE + 3, top + HAND_SIDE * pieces_above as i32]
}
