//! An engine of the host's own, for which the session speaks the protocols and referees.

use std::io;
use std::time::Duration;

use crate::{Game, Limits, Move, Report, Score, StopHandle};

/// What chooses the moves, in place of our engine. See [`Host::player`](super::Host::player).
pub trait Player {
    /// The name that GUIs show.
    fn name(&self) -> &str;

    /// Who wrote it.
    fn author(&self) -> &str;

    /// The move for a game that is not over. An error or an illegal move ends the session.
    fn choose(&self, game: &Game, limits: &Limits, stop: &StopHandle) -> io::Result<Move>;
}

/// Who a session says that it is: a name and an author, each fit to be quoted on one line.
pub(super) fn identity(player: Option<&dyn Player>) -> [String; 2] {
    let own = [concat!("ChessQuito ", env!("CARGO_PKG_VERSION")), "the ChessQuito developers"];
    let words = player.map_or(own, |player| [player.name(), player.author()]);
    words.map(|text| text.replace(char::is_control, " ").replace('"', "'"))
}

/// The player's move, as a report that is never shown. A finished game has none.
pub(super) fn ask(
    player: &dyn Player,
    game: &Game,
    limits: &Limits,
    stop: &StopHandle,
) -> io::Result<Option<Report>> {
    if game.position().ending().is_some() {
        return Ok(None);
    }
    let mv = player.choose(game, limits, stop)?;
    let refusal = |cause| io::Error::new(io::ErrorKind::InvalidData, format!("{mv}: {cause}"));
    game.position().play(mv).map_err(refusal)?;
    let lines = vec![(Score::Estimate(0), vec![mv])];
    Ok(Some(Report { depth: 0, nodes: 0, time: Duration::ZERO, lines }))
}
