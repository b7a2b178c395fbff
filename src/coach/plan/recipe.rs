//! A plan as the search writes it down.

use super::opening::{Exception, Opening};
use super::rule::Rule;
use crate::rules::Move;

#[derive(Debug)]
pub(crate) struct Recipe {
    /// The first, the second and the fallback.
    pub drops: [&'static str; 3],
    /// Each has Black's reply and White's answer.
    pub exceptions: &'static [[&'static str; 2]],
    /// For White's last two drops. The shares are of whole placements.
    pub white: Ranking,
    /// For Black's drops. The shares are of single decisions, as are the next.
    pub black: Ranking,
    /// For either side, after placement.
    pub moving: Ranking,
}

/// Three rules, each of which decides where those before it tie.
#[derive(Debug)]
pub struct Ranking {
    /// In order.
    pub rules: [Rule; 3],
    /// How often the outcome is kept: with no rule, with the first, the first two, and all three.
    pub per_mille: [u16; 4],
}

impl Recipe {
    pub fn opening(&self) -> Opening {
        let read = |drop: &str| drop.parse::<Move>().expect("the search wrote it");
        let [first, second, fallback] = self.drops.map(read);
        let exception =
            |&[reply, answer]: &[&str; 2]| Exception { reply: read(reply), answer: read(answer) };
        Opening {
            first,
            second,
            fallback,
            exceptions: self.exceptions.iter().map(exception).collect(),
        }
    }
}
