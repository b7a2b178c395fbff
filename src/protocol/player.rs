//! An engine of the host's own, for which the session speaks the protocols and referees.

use std::io;
use std::time::Duration;

use super::options::Kind;
use crate::{Game, Limits, Move, Report, Score, StopHandle};

/// What chooses the moves, in place of our engine. See [`Host::player`](super::Host::player).
pub trait Player {
    /// The name that GUIs show.
    fn name(&self) -> &str;

    /// Who wrote it.
    fn author(&self) -> &str;

    /// The move for a game that is not over. An error or an illegal move ends the session.
    fn choose(&self, game: &Game, limits: &Limits, stop: &StopHandle) -> io::Result<Move>;

    /// Adds its own options to those that the handshake lists.
    fn add_own_options<'a>(&'a self, _options: &mut Vec<(&'a str, Kind)>) {}

    /// Sets one of those. It returns `false` if it has none of that name.
    fn set_own_option(&self, _name: &str, _value: &str) -> Result<bool, String> {
        Ok(false)
    }

    /// As [`choose`](Self::choose), with a way to tell how the search stands.
    fn choose_with_progress(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        _on_progress: &dyn Fn(&SearchInfo),
    ) -> io::Result<Move> {
        self.choose(game, limits, stop)
    }
}

/// What a player says of its search so far. Unlike a [`Report`], it may lack any part, or be wrong.
pub struct SearchInfo {
    /// In plies.
    pub depth: Option<u32>,
    /// For the player to move.
    pub centipoints: Option<i32>,
    /// The moves to the end of the game, negative for a loss. It comes in place of `centipoints`.
    pub mate: Option<i32>,
    /// Since the search began.
    pub time: Duration,
    /// The line that it expects.
    pub pv: Vec<Move>,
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
    on_progress: &dyn Fn(&SearchInfo),
) -> io::Result<Option<Report>> {
    if game.position().ending().is_some() {
        return Ok(None);
    }
    let mv = player.choose_with_progress(game, limits, stop, on_progress)?;
    let refusal = |cause| io::Error::new(io::ErrorKind::InvalidData, format!("{mv}: {cause}"));
    game.position().play(mv).map_err(refusal)?;
    let lines = vec![(Score::Estimate(0), vec![mv])];
    Ok(Some(Report { depth: 0, nodes: 0, time: Duration::ZERO, lines }))
}
