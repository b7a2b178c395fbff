//! Values, lines and endings, in words for people.

use std::io;

use anstream::{AutoStream, ColorChoice};
use chessquito_core::text::{counted, spaced};
use chessquito_core::{
    Color, Ending, Move, MoveValue, Outcome, Position, Reason, TextBoard, Value,
};
use clap::builder::styling::AnsiColor;

/// Such as "1 ply" or "20 plies".
pub(super) fn plies(count: impl Into<usize>) -> String {
    counted(count.into() as u64, "ply")
}

/// Such as "White wins in 20 plies".
pub(super) fn verdict(position: &Position, value: Value) -> String {
    match position.winner(value.outcome()).zip(value.plies()) {
        Some((winner, distance)) => format!("{winner} wins in {}", plies(distance)),
        None => "Draw with best play".into(),
    }
}

/// The result of a finished game, and its cause.
pub(super) fn ending(position: &Position, ending: Ending) -> String {
    let mover = position.turn();
    let [white, black] = Color::ALL.map(|color| position.material(color));
    let totals = format!("White has {}, and Black has {black}", counted(white.into(), "point"));
    let cause = match ending.reason {
        Reason::Checkmate => format!("{mover}'s king is attacked, and cannot be saved"),
        Reason::Stalemate => format!("{mover} has no legal move, which loses in ChessQuito"),
        Reason::Elimination => format!("{mover} has no piece left"),
        Reason::QuietLimit => {
            format!("{} passed without a capture. {totals}", plies(position.quiet_count()))
        }
        Reason::Blocked => format!("{mover} cannot move. {totals}"),
    };
    let result = ending.winner.map_or("Draw".into(), |winner| format!("{winner} wins"));
    format!("{result} ({ending}): {cause}.")
}

/// A legal move with its number, such as `3. Rxa3` or `3... Nb2`.
pub(super) fn numbered(position: &Position, mv: Move) -> String {
    line(position, &[mv])
}

/// A legal line in SAN, with move numbers.
pub(super) fn line(start: &Position, moves: &[Move]) -> String {
    start.san_line(moves).unwrap_or_else(|_| spaced(moves))
}

/// `text` in green, yellow or red, if stdout shows colours.
pub(super) fn tinted(text: &str, outcome: Outcome) -> String {
    // Making the stream also asks a Windows console to understand the codes.
    if AutoStream::auto(io::stdout()).current_choice() != ColorChoice::AlwaysAnsi {
        return text.to_owned();
    }
    let color = match outcome {
        Outcome::Win => AnsiColor::Green,
        Outcome::Draw => AnsiColor::Yellow,
        Outcome::Loss => AnsiColor::Red,
    };
    let style = color.on_default();
    format!("{style}{text}{style:#}")
}

/// A 4×4 map of the values of the drops, for each piece in the mover's hand, side by side.
/// The hand must not be empty.
pub(super) fn drop_maps(position: &Position, moves: &[MoveValue]) -> String {
    let hand = position.hand(position.turn());
    let cell = |piece, to| match moves.iter().find(|valued| valued.mv == Move::Drop { piece, to }) {
        Some(valued) => {
            let letter = valued.value.outcome().name()[..1].to_uppercase();
            let distance = valued.value.plies().map(|plies| plies.to_string()).unwrap_or_default();
            tinted(&format!("{:>4}", letter + &distance), valued.value.outcome())
        }
        None => format!(
            "{:>4}",
            position.piece_at(to).map_or('-', |(color, piece)| piece.symbol(color))
        ),
    };
    let titles: Vec<String> = hand.iter().map(|piece| format!(" {piece:<15}")).collect();
    let mut lines = vec![format!(" {}", titles.join("  ")).trim_end().to_owned()];
    let map = |&piece| TextBoard::new(|to| cell(piece, to), |file| format!("{file:>4}"));
    let maps: Vec<TextBoard> = hand.iter().map(map).collect();
    for (row, (rank, _)) in maps[0].ranks.iter().enumerate() {
        let cells: Vec<&str> = maps.iter().map(|map| map.ranks[row].1.as_str()).collect();
        lines.push(format!("{rank}{}", cells.join(" |")));
    }
    lines.push(format!(" {}", vec![maps[0].files.as_str(); maps.len()].join("  ")));
    lines.push(
        "W: the drop wins, in so many plies. D: it draws. L: it loses. -: it is illegal.".into(),
    );
    lines.join("\n")
}
