//! A plan as the search writes it down.

use super::rule::Rule;

#[derive(Debug)]
pub(crate) struct Recipe {
    /// Each is a game whose last drop is to be learnt.
    pub by_heart: &'static [&'static str],
    /// Black's first drops that hold out longest, one of each pair of mirror images.
    pub hard_replies: &'static str,
    pub rules: Rankings,
    pub figures: Figures,
}

/// In each list of rules, a rule decides where those before it tie.
#[derive(Debug)]
pub struct Rankings {
    /// For White's last two drops.
    pub white: [Rule; 3],
    /// For Black's drops.
    pub black: [Rule; 3],
    /// For either side, after placement.
    pub moving: [Rule; 3],
}

/// How well White does by the plan alone, with any ties broken at random. Shares are in percent,
/// rounded down.
#[derive(Debug)]
pub struct Figures {
    /// Whether no defence at all makes the placement give the win away.
    pub is_proved: bool,
    /// The share of games in which the placement keeps the win against the strong defence. That picks
    /// each of its first three drops from the best quarter, and then plays perfectly.
    pub kept: u8,
    /// The share of whole games that are won against the levels 0, 5, 10, 15 and 20.
    pub wins: [u8; 5],
    /// The same against the strong defence.
    pub wins_against_strong: u8,
}
