//! Makes up a game that leads to a position, by retrograde play. A simple engine reads no FEN.

use chessquito_core::{Color, Game, Move, Piece, Position, Setup, Square};

/// Going back at random may lead to a dead end.
const TRIES: usize = 10;

/// A short game from the empty board to `target`, which is after placement.
pub fn game_to(target: &Position, random: &mut fastrand::Rng) -> Option<Game> {
    (0..TRIES).find_map(|_| {
        let (mut position, mut moves) = (*target, Vec::new());
        while !is_just_placed(&position) {
            let ways = ways_to(&position);
            // Drawn as a `u32`, so that a seed gives the same game on any machine.
            let (before, mv) = *ways.get(random.u32(..ways.len().max(1) as u32) as usize)?;
            position = before;
            moves.push(mv);
        }
        let mut game = place(Game::new(Position::new(target.rules())), &position)?;
        moves.into_iter().rev().try_for_each(|mv| game.play(mv)).ok()?;
        Some(game)
    })
}

fn lost_pieces(position: &Position, color: Color) -> Vec<Piece> {
    let pieces = position.rules().variant().pieces().into_iter();
    pieces.filter(|&piece| position.square_of(color, piece).is_none()).collect()
}

fn is_just_placed(position: &Position) -> bool {
    (position.turn(), position.quiet_count()) == (Color::White, 0)
        && Color::ALL.into_iter().all(|color| lost_pieces(position, color).is_empty())
}

/// Positions one ply earlier, each with the move that leads from it to `position`.
fn ways_to(position: &Position) -> Vec<(Position, Move)> {
    let (victim, mover) = (position.turn(), !position.turn());
    let lost = lost_pieces(position, victim);
    let (captures, count_before) = match position.quiet_count() {
        // Captures follow each other as closely as they can, back to White's first move.
        0 => {
            let follows_capture = !lost_pieces(position, mover).is_empty();
            let is_first_move = mover == Color::White && lost.len() == 1;
            (lost.into_iter().map(Some).collect(), u8::from(!follows_capture && !is_first_move))
        }
        count => (vec![None], count - 1),
    };
    let mut ways = Vec::new();
    for to in Square::all() {
        let Some((_, piece)) = position.piece_at(to).filter(|&(color, _)| color == mover) else {
            continue;
        };
        for from in Square::all().filter(|&from| position.piece_at(from).is_none()) {
            for &captured in &captures {
                let mut setup = Setup::from(position);
                (setup.turn, setup.quiet_count) = (mover, count_before.into());
                setup.take(to);
                setup.put(from, mover, piece);
                if let Some(captured) = captured {
                    setup.put(to, victim, captured);
                }
                let mv = Move::Step { from, to };
                let before = setup.position(position.rules()).ok();
                ways.extend(before.filter(|before| before.play(mv).is_ok()).map(|own| (own, mv)));
            }
        }
    }
    ways
}

/// Goes on with the drops that set up `placed`, in any order that the rules allow.
fn place(game: Game, placed: &Position) -> Option<Game> {
    let position = *game.position();
    if !position.is_placing() {
        return Some(game);
    }
    position.hand(position.turn()).into_iter().find_map(|piece| {
        let mut longer = game.clone();
        longer.play(Move::Drop { piece, to: placed.square_of(position.turn(), piece)? }).ok()?;
        place(longer, placed)
    })
}
