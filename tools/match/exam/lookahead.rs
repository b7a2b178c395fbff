//! A plain search that counts material. It shows which moves would tempt a simple engine.

use chessquito_core::{Move, Position};

const WON: i32 = 1000;

type Evaluation = fn(&Position) -> i32;

/// The points of the player to move, less the other side's.
fn lead(position: &Position) -> i32 {
    let turn = position.turn();
    i32::from(position.material(turn)) - i32::from(position.material(!turn))
}

pub fn is_capture(position: &Position, mv: Move) -> bool {
    position.piece_at(mv.to()).is_some()
}

/// The best score among `moves` for a search of so many plies, and the moves that have it.
pub fn best_of(position: &Position, moves: &[Move], plies: u8) -> (i32, Vec<Move>) {
    search(position, moves, plies, lead)
}

/// The moves that a search of so many plies would choose among.
pub fn favourites(position: &Position, plies: u8) -> Vec<Move> {
    best_of(position, &position.legal_moves(), plies).1
}

/// The moves that a search would choose among, if it played to lose points.
pub fn reversed_favourites(position: &Position, plies: u8) -> Vec<Move> {
    search(position, &position.legal_moves(), plies, |position| -lead(position)).1
}

fn search(
    position: &Position,
    moves: &[Move],
    plies: u8,
    evaluate: Evaluation,
) -> (i32, Vec<Move>) {
    let (mut best, mut best_moves) = (-2 * WON, Vec::new());
    for &mv in moves {
        let after = position.play(mv).expect("the move is legal");
        // The window is one point wider, so that a tie is seen as one.
        let score = -alpha_beta(&after, plies - 1, -3 * WON, 1 - best, evaluate);
        if score > best {
            (best, best_moves) = (score, vec![mv]);
        } else if score == best {
            best_moves.push(mv);
        }
    }
    (best, best_moves)
}

fn alpha_beta(
    position: &Position,
    plies: u8,
    mut alpha: i32,
    beta: i32,
    evaluate: Evaluation,
) -> i32 {
    if let Some(ending) = position.ending() {
        let worth = |winner| if winner == position.turn() { WON } else { -WON };
        return ending.winner.map_or(0, worth);
    }
    if plies == 0 {
        return evaluate(position);
    }
    for mv in position.legal_moves() {
        let after = position.play(mv).expect("the move is legal");
        alpha = alpha.max(-alpha_beta(&after, plies - 1, -beta, -alpha, evaluate));
        if alpha >= beta {
            break;
        }
    }
    alpha
}
