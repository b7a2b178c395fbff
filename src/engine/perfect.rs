//! From exact values to moves and lines. Equal moves always come in the same order.

use std::cmp::Reverse;

use crate::rules::{Action, ActionSet, Board, Rules, Value};
use crate::search::{Searcher, Stopped};

const USUAL_DRAW_PLIES: u8 = 16;

/// Captures of dearer pieces first, and otherwise the order of the legal moves.
#[inline]
pub(crate) fn in_fixed_order(
    board: Board,
    rules: Rules,
    actions: ActionSet,
) -> impl Iterator<Item = Action> {
    let victim =
        move |action: &Action| board.waiter.role_at(action.to()).map(|role| rules.values()[role]);
    let enemies = board.waiter.occupied();
    let mut captures = actions.landing_on(enemies);
    let dearest_first = std::iter::from_fn(move || {
        let next = captures.iter().min_by_key(|action| Reverse(victim(action)))?;
        captures = captures.without(next);
        Some(next)
    });
    dearest_first.chain(actions.landing_on(!enemies).iter())
}

/// Each of the actions with its value, best first.
pub(crate) fn valued(
    searcher: &mut Searcher,
    board: Board,
    actions: ActionSet,
) -> Result<Vec<(Action, Value)>, Stopped> {
    let mut valued = Vec::with_capacity(actions.len());
    let mut values = [None; 64];
    searcher.look_up_all(board, actions, |action, value| values[action.index()] = Some(value));
    for action in in_fixed_order(board, searcher.rules, actions) {
        let value = match values[action.index()] {
            Some(value) => value,
            None => searcher.value(board.after(action))?.one_ply_earlier(),
        };
        valued.push((action, value));
    }
    valued.sort_by_key(|&(_, value)| Reverse(value.rank()));
    Ok(valued)
}

/// The first action that keeps the board's `value`. A finished game has none.
pub(crate) fn best_action(
    searcher: &mut Searcher,
    board: Board,
    value: Value,
) -> Result<Option<Action>, Stopped> {
    let actions = board.actions(searcher.rules);
    let enemies = board.waiter.occupied();
    let mut untried = actions.len();
    // A capture is usually best, so the other actions are looked up only if none is.
    for group in [actions.landing_on(enemies), actions.landing_on(!enemies)] {
        let mut is_known_best = [false; 64];
        let unknown = searcher
            .look_up_all(board, group, |action, own| is_known_best[action.index()] = own >= value);
        for action in in_fixed_order(board, searcher.rules, group) {
            untried -= 1;
            if untried == 0
                || is_known_best[action.index()]
                || unknown.contains(action) && searcher.achieves(board, action, value)?
            {
                return Ok(Some(action));
            }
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
    let mut line = Vec::with_capacity(value.plies().unwrap_or(USUAL_DRAW_PLIES).into());
    line.push(action);
    while line.len() < plies {
        (board, value) = (board.after(action), value.one_ply_later());
        let Some(next) = best_action(searcher, board, value)? else { break };
        line.push(next);
        action = next;
    }
    Ok(line)
}
