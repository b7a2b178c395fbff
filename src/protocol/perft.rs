//! Counts lines of play move by move, for `go perft` and `chessquito perft`.

use std::io;

use crate::{Move, Position, StopHandle};

/// Perft, with a line to `say` for each move. Returns the line with the total, unless it was stopped.
pub fn divide(
    position: &Position,
    depth: u32,
    stop: &StopHandle,
    mut say: impl FnMut(String) -> io::Result<()>,
) -> io::Result<Option<String>> {
    let mut total = u64::from(depth == 0);
    for (mv, child) in children(position).filter(|_| depth > 0) {
        let Some(lines) = child.perft_until(depth - 1, stop) else { return Ok(None) };
        say(format!("{mv}: {lines}"))?;
        total += lines;
    }
    Ok(Some(format!("Nodes searched: {total}")))
}

fn children(position: &Position) -> impl Iterator<Item = (Move, Position)> {
    position.legal_moves().into_iter().filter_map(|mv| Some((mv, position.play(mv).ok()?)))
}
