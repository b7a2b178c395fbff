//! Counts lines of play move by move, for `go perft` and `chessquito perft`.

use std::io;

use crate::{Move, Position};

/// Deep enough to be efficient, and shallow enough to take milliseconds.
const UNINTERRUPTED_DEPTH: u32 = 4;

/// Gives `say` a line for each move. Returns the line with the total, unless it was stopped.
pub(crate) fn divide(
    position: &Position,
    depth: u32,
    should_stop: &dyn Fn() -> bool,
    mut say: impl FnMut(String) -> io::Result<()>,
) -> io::Result<Option<String>> {
    let mut total = u64::from(depth == 0);
    for (mv, child) in children(position).filter(|_| depth > 0) {
        let Some(lines) = count(&child, depth - 1, should_stop) else { return Ok(None) };
        say(format!("{mv}: {lines}"))?;
        total += lines;
    }
    Ok(Some(format!("Nodes searched: {total}")))
}

fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().filter_map(|mv| Some((mv, position.play(mv).ok()?)))
}

fn count(position: &Position, depth: u32, should_stop: &dyn Fn() -> bool) -> Option<u64> {
    if depth <= UNINTERRUPTED_DEPTH {
        Some(position.perft(depth))
    } else if should_stop() {
        None
    } else {
        children(position).map(|(_, child)| count(&child, depth - 1, should_stop)).sum()
    }
}
