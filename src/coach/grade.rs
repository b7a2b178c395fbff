//! Grades for moves, and the accuracy that they add up to.

use std::ops::Add;

use crate::rules::{Outcome, Value};

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Grade {
    /// It keeps the exact value.
    Best,
    /// It keeps the outcome, at a worse distance.
    Slower,
    /// It turns a win into a draw, or a draw into a loss.
    Mistake,
    /// It turns a win into a loss.
    Blunder,
}

impl Grade {
    /// The grades, best first.
    pub const ALL: [Self; 4] = [Self::Best, Self::Slower, Self::Mistake, Self::Blunder];

    /// The grade of a move worth `played`, where the best move is worth `best`.
    pub fn of(best: Value, played: Value) -> Self {
        match (best.outcome(), played.outcome()) {
            _ if played == best => Self::Best,
            (Outcome::Win, Outcome::Loss) => Self::Blunder,
            (before, after) if before == after => Self::Slower,
            _ => Self::Mistake,
        }
    }

    /// `best`, `slower`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        ["best", "slower", "mistake", "blunder"][self as usize]
    }
}

/// How many moves got each grade. Tallies can be added, and collected from grades.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Grade, Tally};
///
/// let tally: Tally = [Grade::Best, Grade::Best, Grade::Best, Grade::Blunder].into_iter().collect();
/// assert_eq!((tally.count(Grade::Blunder), tally.accuracy()), (1, Some(0.75)));
/// assert_eq!((tally + tally).moves(), 8);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally([u64; Grade::ALL.len()]);

impl Tally {
    /// Counts one more move.
    pub fn record(&mut self, grade: Grade) {
        self.0[grade as usize] += 1;
    }

    /// The moves of one grade.
    pub fn count(self, grade: Grade) -> u64 {
        self.0[grade as usize]
    }

    /// The moves of all grades.
    pub fn moves(self) -> u64 {
        self.0.iter().sum()
    }

    /// The share of the moves that kept the exact value, from 0 to 1, if there are any.
    pub fn accuracy(self) -> Option<f64> {
        (self.moves() > 0).then(|| self.count(Grade::Best) as f64 / self.moves() as f64)
    }
}

impl Add for Tally {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(Grade::ALL.map(|grade| self.count(grade) + other.count(grade)))
    }
}

impl FromIterator<Grade> for Tally {
    fn from_iter<I: IntoIterator<Item = Grade>>(grades: I) -> Self {
        let mut tally = Self::default();
        grades.into_iter().for_each(|grade| tally.record(grade));
        tally
    }
}
