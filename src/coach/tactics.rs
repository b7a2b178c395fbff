//! What the board alone shows, with no exact values: points, exchanges, forks and forced ends.

use crate::rules::attacks::attacks;
use crate::rules::{Action, Bitboard, Board, LEADER, Piece, ROLES, Reason, Rules, bit};

/// The mover's lead in points. Pieces in hand count, so nobody leads during placement.
#[inline(always)]
pub(super) fn lead(board: Board, rules: Rules) -> i32 {
    if board.is_placing() { 0 } else { board.lead(rules) }
}

/// The piece that an action takes.
pub(super) fn victim(board: Board, rules: Rules, action: Action) -> Option<Piece> {
    board.waiter.role_at(action.to()).map(|role| rules.variant().pieces()[role])
}

#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn captures(board: Board, rules: Rules) -> impl Iterator<Item = Action> {
    board.actions(rules).landing_on(board.waiter.occupied()).iter()
}

/// Whether the mover can capture on one of these squares.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(super) fn can_take(board: Board, rules: Rules, squares: Bitboard) -> bool {
    squares != 0 && !board.actions(rules).landing_on(squares & board.waiter.occupied()).is_empty()
}

/// Whether the mover can win points by captures alone, where either side may stop when it likes.
pub(super) fn can_profit(board: Board, rules: Rules) -> bool {
    can_capture_up_to(board, rules, lead(board, rules) + 1)
}

/// Whether the mover, whose lead is below `least`, can raise it to that by captures alone.
fn can_capture_up_to(board: Board, rules: Rules, least: i32) -> bool {
    captures(board, rules).any(|action| {
        let after = board.after(action);
        -lead(after, rules) >= least && !can_capture_up_to(after, rules, 1 - least)
    })
}

/// The mover's lead once neither side gains by another capture.
pub(super) fn lead_after_captures(board: Board, rules: Rules) -> i32 {
    let after = |action| -lead_after_captures(board.after(action), rules);
    captures(board, rules).map(after).fold(lead(board, rules), i32::max)
}

/// Whether one side can leave the other to move in a game that is over for one of these reasons,
/// within `plies` and whatever the defence.
pub(super) fn can_force_end(
    board: Board,
    rules: Rules,
    is_winners_turn: bool,
    ends: &[Reason],
    plies: usize,
) -> bool {
    if board.is_over(rules) {
        return !is_winners_turn && board.end_reason(rules).is_some_and(|own| ends.contains(&own));
    }
    if plies == 0 {
        return false;
    }
    let mut actions = board.actions(rules).iter();
    let succeeds =
        |action| can_force_end(board.after(action), rules, !is_winners_turn, ends, plies - 1);
    if is_winners_turn { actions.any(succeeds) } else { actions.all(succeeds) }
}

/// The roles that the piece of an action then threatens: a king, or a piece that it would gain by taking.
pub(super) fn threatened(board: Board, rules: Rules, action: Action) -> Vec<usize> {
    let (after, values) = (board.after(action), rules.values());
    let attacked = attacks(rules.variant().pieces()[action.role()], action.to(), after.occupied());
    let defended = after.mover.attacks(rules.variant(), after.occupied() & !bit(action.to()));
    let is_king = |role| rules.has_kings() && role == LEADER;
    let is_threatened = |&role: &usize| {
        let square = bit(after.mover.square(role));
        let is_dearer = values[role] > values[action.role()] && !is_king(action.role());
        attacked & square != 0 && (is_king(role) || is_dearer || defended & square == 0)
    };
    (0..ROLES).filter(is_threatened).collect()
}

/// If a line starts with a fork, the pieces that it threatens. The same piece takes one with its next move.
pub(super) fn forked(board: Board, rules: Rules, line: &[Action]) -> Option<Vec<Piece>> {
    let [fork, reply, capture, ..] = *line else { return None };
    let (after, targets) = (board.after(fork), threatened(board, rules, fork));
    let taken = after.after(reply).waiter.role_at(capture.to())?;
    let is_target = targets.contains(&taken) && after.mover.square(taken) == capture.to();
    (targets.len() >= 2 && capture.role() == fork.role() && is_target)
        .then(|| targets.into_iter().map(|role| rules.variant().pieces()[role]).collect())
}
