//! Levels of play.

use crate::search::Flaws;

/// How well the engine plays, from 0 (little better than random) to 20 (perfectly).
///
/// Lower levels look less far ahead, overlook more replies, and judge positions less well.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Level(u8);

impl Level {
    /// Level 20.
    pub const PERFECT: Self = Self(20);

    /// `None` above 20.
    pub fn new(number: u8) -> Option<Self> {
        (number <= Self::PERFECT.0).then_some(Self(number))
    }

    /// The level's number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// Whether this level plays from a book, and so is slow under rules that have none.
    pub fn needs_book(self) -> bool {
        self == Self::PERFECT
    }

    /// How many plies it looks ahead. The first drops have too many choices to look far.
    pub(super) fn depth(self, drops_left: u8) -> u32 {
        let most = match drops_left {
            5.. => 3,
            3.. => 5,
            _ => 7,
        };
        u32::from(1 + self.0 / 3).min(most)
    }

    pub(super) fn flaws(self, seed: u64) -> Flaws {
        let weakness = Self::PERFECT.0 - self.0;
        Flaws {
            seed,
            misjudgement: 10 + i32::from(weakness).pow(3) / 3,
            oversight: u32::from(weakness).pow(3) / 100,
        }
    }
}
