//! Counts lines of play move by move, for `go perft` and `chessquito perft`.

use std::io;

use crate::rules::{Board, Position, Rules};

/// Deep enough to be efficient, and shallow enough to take milliseconds.
const UNINTERRUPTED_DEPTH: u32 = 4;

/// Gives `say` a line for each move. Returns the line with the total, unless it was stopped.
pub(crate) fn divide(
    position: &Position,
    depth: u32,
    should_stop: &dyn Fn() -> bool,
    mut say: impl FnMut(String) -> io::Result<()>,
) -> io::Result<Option<String>> {
    let (board, rules) = (position.board, position.rules());
    let mut total = u64::from(depth == 0);
    for action in board.actions(rules).iter().filter(|_| depth > 0) {
        let Some(lines) = count(board.after(action), rules, depth - 1, should_stop) else {
            return Ok(None);
        };
        say(format!("{}: {lines}", position.move_of(action)))?;
        total += lines;
    }
    Ok(Some(format!("Nodes searched: {total}")))
}

fn count(board: Board, rules: Rules, depth: u32, should_stop: &dyn Fn() -> bool) -> Option<u64> {
    if depth <= UNINTERRUPTED_DEPTH {
        Some(board.perft(rules, depth))
    } else if should_stop() {
        None
    } else {
        board.children(rules).map(|child| count(child, rules, depth - 1, should_stop)).sum()
    }
}
