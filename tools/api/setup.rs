//! A position as a board editor has it.

use chessquito_core::text::quote;
use chessquito_core::{Color, Piece, Position, Rules};
use serde::Deserialize;

use crate::Error;

/// Pieces that were placed freely, and may not make a position.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Setup {
    /// One that is left out was captured.
    pub pieces: Vec<Placed>,
    /// The player to move.
    pub turn: Color,
    /// The plies without a capture that are left.
    pub countdown: u8,
}

/// A piece of a [`Setup`]. Those of an answer's position will do.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Placed {
    /// Its owner.
    pub color: Color,
    /// Its kind.
    pub piece: Piece,
    /// A square, `hand` or `captured`.
    pub place: String,
}

impl Setup {
    pub(super) fn position(&self, rules: Rules) -> Result<Position, Error> {
        let bad = |message| Error::new("bad-request", message);
        let (limit, countdown) = (rules.quiet_limit(), self.countdown);
        let too_long = || bad(format!("the countdown must be from 0 to {limit}, not {countdown}"));
        let mut setup = chessquito_core::Setup::new();
        setup.turn = self.turn;
        setup.quiet_count = limit.checked_sub(countdown).ok_or_else(too_long)?.into();
        for Placed { color, piece, place } in &self.pieces {
            match (place.as_str(), place.parse()) {
                ("captured", _) => {}
                ("hand", _) => setup.hold(*color, *piece),
                (_, Ok(square)) if setup.take(square).is_none() => {
                    setup.put(square, *color, *piece)
                }
                (_, Ok(square)) => return Err(bad(format!("{square} has two pieces"))),
                _ => {
                    return Err(bad(format!("{} is not a square, hand or captured", quote(place))));
                }
            }
        }
        Ok(setup.position(rules)?)
    }
}
