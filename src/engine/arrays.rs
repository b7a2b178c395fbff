//! The game as numbers, for the Python package's arrays and its PettingZoo environment.
//!
//! An action is `16 * role + square`, and a set of them has a bit for each.

use super::Engine;
use crate::rules::{Action, Color, Move, OFF_BOARD, Outcome, Position, ROLES, Value};

/// The number of actions.
pub const ACTIONS: usize = 64;
/// Four for the viewer's pieces and four for the other side's. Then whether it is the viewer's turn,
/// whether pieces are being placed, and the plies without a capture that are left.
pub const PLANES: usize = 2 * ROLES + 3;

/// The planes of each square.
pub type Observation = [[u8; PLANES]; 16];

/// The legal actions. A finished game has none.
#[inline]
pub fn legal_actions(position: &Position) -> u64 {
    position.board.actions(position.rules()).bits()
}

/// The position after a legal action.
#[inline]
pub fn after(position: &Position, action: u8) -> Position {
    position.after(Action(action))
}

/// The move that a legal action stands for.
pub fn move_of(position: &Position, action: u8) -> Move {
    position.move_of(Action(action))
}

/// 1, 0 or -1.
#[inline]
pub fn score(outcome: Outcome) -> i8 {
    match outcome {
        Outcome::Win => 1,
        Outcome::Draw => 0,
        Outcome::Loss => -1,
    }
}

/// The score of the player who has just ended a game.
#[inline]
pub fn last_reward(finished: &Position) -> i8 {
    -score(finished.board.final_outcome(finished.rules()))
}

/// Writes the position as one player sees it.
#[inline]
pub fn observe(position: &Position, viewer: Color, observation: &mut Observation) {
    let (board, is_own_turn) = (position.board, position.turn() == viewer);
    let mut empty = [0; PLANES];
    let left = position.rules().quiet_limit() - board.quiet;
    empty[2 * ROLES..].copy_from_slice(&[is_own_turn.into(), board.is_placing().into(), left]);
    *observation = [empty; 16];
    let armies =
        if is_own_turn { [board.mover, board.waiter] } else { [board.waiter, board.mover] };
    for plane in 0..2 * ROLES {
        let square = armies[plane / ROLES].square(plane % ROLES);
        // Whether a piece is on the board cannot be foreseen, and a branch would halve the speed.
        observation[usize::from(square % OFF_BOARD)][plane] = u8::from(square != OFF_BOARD);
    }
}

/// Writes a 1 for each action of a set, and a 0 for each other.
#[inline]
pub fn write_mask(actions: u64, mask: &mut [u8; ACTIONS]) {
    static SPREAD: [[u8; 8]; 256] = {
        let (mut table, mut entry) = ([[0; 8]; 256], 0);
        while entry < 256 * 8 {
            table[entry / 8][entry % 8] = ((entry / 8) >> (entry % 8) & 1) as u8;
            entry += 1;
        }
        table
    };
    for (part, byte) in mask.as_chunks_mut().0.iter_mut().zip(actions.to_le_bytes()) {
        *part = SPREAD[usize::from(byte)];
    }
}

/// Tells `found` the value of each legal action, for the player who takes it.
pub fn action_values(
    engine: &mut Engine,
    position: &Position,
    found: &mut dyn FnMut(usize, Value),
) {
    let (board, rules) = (position.board, position.rules());
    engine.without_limit(position, |searcher| {
        searcher
            .values_of(board, board.actions(rules), |action, value| found(action.index(), value))
    });
}
