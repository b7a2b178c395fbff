//! What a position is worth under perfect play.

use std::cmp::Ordering;
use std::fmt;
use std::ops::Neg;

/// A result for one player, ordered from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Outcome {
    /// The player loses.
    Loss,
    /// Nobody wins.
    Draw,
    /// The player wins.
    Win,
}

impl Outcome {
    /// `win`, `draw` or `loss`.
    pub fn name(self) -> &'static str {
        ["loss", "draw", "win"][self as usize]
    }
}

impl From<Ordering> for Outcome {
    #[inline(always)]
    fn from(order: Ordering) -> Self {
        match order {
            Ordering::Less => Self::Loss,
            Ordering::Equal => Self::Draw,
            Ordering::Greater => Self::Win,
        }
    }
}

/// An outcome for the player to move, with the plies to the end of the game when the winner
/// hurries and the loser delays. Better values compare greater.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::Value;
///
/// assert!(Value::Win(3) > Value::Win(9) && Value::Loss(9) > Value::Loss(3));
/// assert_eq!(-Value::Win(3), Value::Loss(3));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The player loses after this many plies.
    Loss(u8),
    /// Nobody can force a win.
    Draw,
    /// The player wins after this many plies.
    Win(u8),
}

impl Value {
    /// The rank of a game that is already won. No game lasts this many plies.
    pub(crate) const WON: i32 = 255;
    /// Every real win is worth more than this.
    pub(crate) const SLOWEST_WIN: Self = Self::Win(200);

    /// The outcome, without its distance.
    pub fn outcome(self) -> Outcome {
        self.rank().cmp(&0).into()
    }

    /// The plies to the end of a won or lost game.
    pub fn plies(self) -> Option<u8> {
        match self {
            Self::Win(plies) | Self::Loss(plies) => Some(plies),
            Self::Draw => None,
        }
    }

    /// The value of a finished game.
    #[inline(always)]
    pub(crate) fn at_end(outcome: Outcome) -> Self {
        match outcome {
            Outcome::Loss => Self::Loss(0),
            Outcome::Draw => Self::Draw,
            Outcome::Win => Self::Win(0),
        }
    }

    /// The value of the move that led here, for the player who made it.
    #[inline]
    pub(crate) fn one_ply_earlier(self) -> Self {
        match -self {
            Self::Win(plies) => Self::Win(plies + 1),
            Self::Loss(plies) => Self::Loss(plies + 1),
            Self::Draw => Self::Draw,
        }
    }

    /// The value of the position that a move of this value leads to, for the other player.
    pub fn one_ply_later(self) -> Self {
        match -self {
            Self::Win(plies) => Self::Win(plies.saturating_sub(1)),
            Self::Loss(plies) => Self::Loss(plies.saturating_sub(1)),
            Self::Draw => Self::Draw,
        }
    }

    /// A number in the same order as the values: 0 for a draw, and ±([`WON`](Self::WON) − plies).
    #[inline(always)]
    pub(crate) fn rank(self) -> i32 {
        match self {
            Self::Win(plies) => Self::WON - i32::from(plies),
            Self::Draw => 0,
            Self::Loss(plies) => i32::from(plies) - Self::WON,
        }
    }

    pub(crate) fn from_rank(rank: i32) -> Self {
        let plies = (Self::WON - rank.abs()) as u8;
        match rank.cmp(&0) {
            Ordering::Greater => Self::Win(plies),
            Ordering::Equal => Self::Draw,
            Ordering::Less => Self::Loss(plies),
        }
    }
}

impl Neg for Value {
    type Output = Self;

    /// The same value, for the other player.
    fn neg(self) -> Self {
        Self::from_rank(-self.rank())
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Self) -> Ordering {
        self.rank().cmp(&other.rank())
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Value {
    /// `win in 9`, `draw` or `loss in 12`, in plies.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.plies() {
            Some(plies) => f.pad(&format!("{} in {plies}", self.outcome().name())),
            None => f.pad(self.outcome().name()),
        }
    }
}
