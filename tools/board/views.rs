//! A game as JSON, with all that a page needs to show it without knowing the rules.

use chessquito::internal::pgn::Record;
use chessquito::{Color, Move, Piece, Position, Square};
use serde_json::{Value as Json, json};

pub fn game(record: &Record) -> Json {
    let game = &record.game;
    let rules = game.start().rules();
    let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
    json!({
        "variant": rules.variant().name(),
        "quiet_limit": rules.quiet_limit(),
        "pawn_value": rules.piece_value(Piece::Pawn),
        "king_placement": rules.king_placement().name(),
        "fen": game.start_fen(),
        "moves": game.plies().map(|(position, mv)| legal_move(position, mv)).collect::<Json>(),
        "positions": positions.map(position).collect::<Json>(),
        "pgn": record.to_string(),
    })
}

fn position(position: &Position) -> Json {
    let rules = position.rules();
    let piece = |color: Color, piece: Piece| {
        let square =
            Square::all().find(|&square| position.piece_at(square) == Some((color, piece)));
        let off_board = if position.hand(color).contains(&piece) { "hand" } else { "captured" };
        let place = square.map_or(off_board.into(), |square| square.to_string());
        json!({"color": color.name(), "piece": piece.name(), "value": rules.piece_value(piece), "place": place})
    };
    let pieces = Color::ALL
        .into_iter()
        .flat_map(|color| rules.variant().pieces().map(|kind| piece(color, kind)));
    let ending = position.ending().map(|ending| {
        json!({"result": ending.result(), "winner": ending.winner.map(Color::name), "reason": ending.reason.name()})
    });
    json!({
        "fen": position.fen(),
        "turn": position.turn().name(),
        "number": position.move_number(),
        "placing": position.is_placing(),
        "check": position.in_check(),
        "countdown": rules.quiet_limit() - position.quiet_count(),
        "material": {"white": position.material(Color::White), "black": position.material(Color::Black)},
        "pieces": pieces.collect::<Json>(),
        "legal": position.legal_moves().into_iter().map(|mv| legal_move(position, mv)).collect::<Json>(),
        "ending": ending,
    })
}

fn legal_move(position: &Position, mv: Move) -> Json {
    let (piece, from) = match mv {
        Move::Drop { piece, .. } => (Some(piece), None),
        Move::Step { from, .. } => {
            (position.piece_at(from).map(|(_, piece)| piece), Some(from.to_string()))
        }
    };
    json!({
        "move": mv.to_string(),
        "san": position.san(mv).ok(),
        "piece": piece.map(Piece::name),
        "from": from,
        "to": mv.to().to_string(),
        "capture": position.piece_at(mv.to()).is_some(),
    })
}
