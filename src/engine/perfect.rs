//! From exact values to moves and lines. Equal moves always come in the same order.

use std::cmp::Reverse;

use crate::rules::{Action, ActionSet, Board, Rules, Value};
use crate::search::{Searcher, Stopped};

/// Captures of dearer pieces first, and otherwise the order of the legal moves.
pub(crate) fn in_fixed_order(
    board: Board,
    rules: Rules,
    mut actions: ActionSet,
) -> impl Iterator<Item = Action> {
    let victim =
        move |action: &Action| board.waiter.role_at(action.to()).map(|role| rules.values()[role]);
    std::iter::from_fn(move || {
        let captures = actions.landing_on(board.waiter.occupied()).iter();
        let next =
            captures.min_by_key(|action| Reverse(victim(action))).or(actions.iter().next())?;
        actions = actions.without(next);
        Some(next)
    })
}

/// Each of the actions with its value, best first.
pub(crate) fn valued(
    searcher: &mut Searcher,
    board: Board,
    actions: ActionSet,
) -> Result<Vec<(Action, Value)>, Stopped> {
    let actions = in_fixed_order(board, searcher.rules, actions);
    let value = |action| Ok((action, searcher.value(board.after(action))?.one_ply_earlier()));
    let mut valued = actions.map(value).collect::<Result<Vec<_>, _>>()?;
    valued.sort_by_key(|&(_, value)| Reverse(value));
    Ok(valued)
}

/// The first action that keeps the board's `value`. A finished game has none.
pub(crate) fn best_action(
    searcher: &mut Searcher,
    board: Board,
    value: Value,
) -> Result<Option<Action>, Stopped> {
    let actions = board.actions(searcher.rules);
    for (tried, action) in (1..).zip(in_fixed_order(board, searcher.rules, actions)) {
        if tried == actions.len() || searcher.achieves(board, action, value)? {
            return Ok(Some(action));
        }
    }
    Ok(None)
}

/// Perfect play to the end of the game, from a first action of known `value`.
pub(crate) fn line_from(
    searcher: &mut Searcher,
    board: Board,
    first: Action,
    value: Value,
) -> Result<Vec<Action>, Stopped> {
    line_of_at_most(searcher, board, (first, value), usize::MAX)
}

/// The first `plies` of [`line_from`].
pub(crate) fn line_of_at_most(
    searcher: &mut Searcher,
    mut board: Board,
    (mut action, mut value): (Action, Value),
    plies: usize,
) -> Result<Vec<Action>, Stopped> {
    let mut line = vec![action];
    while line.len() < plies {
        (board, value) = (board.after(action), value.one_ply_later());
        let Some(next) = best_action(searcher, board, value)? else { break };
        line.push(next);
        action = next;
    }
    Ok(line)
}
