//! What a form may offer.

use std::ops::RangeInclusive;

use chessquito_core::{Rules, Theme};
use serde::Serialize;

/// The least and the most that a caller may ask for.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ranges {
    /// Of `QuietLimit`.
    pub quiet_limit: [u8; 2],
    /// Of `PawnValue`.
    pub pawn_value: [u8; 2],
    /// This variant with no house rule.
    pub usual: Rules,
    /// Of the difficulty, for each theme of puzzle that these rules have.
    pub puzzles: Vec<(Theme, [u8; 2])>,
}

impl Ranges {
    pub(super) fn new(rules: Rules) -> Self {
        let ends = |range: RangeInclusive<u8>| [*range.start(), *range.end()];
        let on_offer = |&theme: &Theme| Some((theme, ends(theme.difficulties(rules)?)));
        Self {
            quiet_limit: ends(Rules::QUIET_LIMITS),
            pawn_value: ends(Rules::PAWN_VALUES),
            usual: Rules::new(rules.variant()),
            puzzles: Theme::ALL.iter().filter_map(on_offer).collect(),
        }
    }
}
