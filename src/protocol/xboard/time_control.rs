//! XBoard's time controls: `level`, `st`, `sd` and `time`.

use std::time::Duration;

use anyhow::{Context, Result, bail};

use crate::protocol::clock::{Clock, fixed_allowance};

#[derive(Default)]
pub(super) struct TimeControl {
    pub depth: Option<u32>,
    per_move: Option<Duration>,
    remaining: Option<Duration>,
    increment: Duration,
    base: Option<Duration>,
    moves_per_session: u32,
    /// The moves made when the session began. A `level` may come during a game.
    session_start: u32,
}

impl TimeControl {
    /// Applies one of the four commands.
    pub fn set(&mut self, command: &str, arguments: &str, moves_made: u32) -> Result<()> {
        match (command, &arguments.split_whitespace().collect::<Vec<_>>()[..]) {
            ("sd", [depth]) => self.depth = Some(depth.parse().context("not a depth")?),
            ("st", [time]) => self.per_move = Some(seconds(time, 1.0)?),
            ("time", [time]) => self.remaining = Some(seconds(time, 0.01)?),
            ("level", [moves, base, increment]) => {
                // What follows the minutes and seconds is for later versions of the protocol.
                let base = base
                    .split(|c: char| !c.is_ascii_digit() && !":.".contains(c))
                    .next()
                    .unwrap_or_default();
                let (minutes, rest) = base.split_once(':').unwrap_or((base, "0"));
                let base = Some(seconds(minutes, 60.0)?.saturating_add(seconds(rest, 1.0)?));
                *self = Self {
                    depth: self.depth,
                    per_move: None,
                    remaining: base,
                    base,
                    session_start: moves_made,
                    increment: seconds(increment, 1.0)?,
                    moves_per_session: moves.parse().context("not a number of moves")?,
                };
            }
            _ => bail!("wrong number of arguments"),
        }
        Ok(())
    }

    /// For a new game: the clock is full again, and there is no limit on the depth.
    pub fn restart(&mut self) {
        (self.depth, self.session_start, self.remaining) = (None, 0, self.base.or(self.remaining));
    }

    /// The time for a move, when the engine has made `moves_made` in this game.
    pub fn allowance(&self, moves_made: u32, overhead: Duration) -> Option<Duration> {
        let session = self.moves_per_session;
        let moves_to_go = moves_made
            .saturating_sub(self.session_start)
            .checked_rem(session)
            .map(|made| session - made);
        let clock = |remaining| Clock { remaining, increment: self.increment, moves_to_go };
        let fixed = self.per_move.map(|time| fixed_allowance(time, overhead));
        fixed.or(self.remaining.map(|remaining| clock(remaining).allowance(overhead)))
    }
}

/// A number of units of so many seconds. A clock that has run over counts as 0.
fn seconds(text: &str, unit: f64) -> Result<Duration> {
    let number: f64 = text.parse().context("not a time")?;
    Duration::try_from_secs_f64((number * unit).max(0.0)).context("not a time")
}
