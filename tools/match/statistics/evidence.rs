//! Which pairs of games count.

use std::collections::HashSet;

/// How many game pairs scored 0, ½, 1, 1½ and 2.
pub type Pentanomial = [u64; 5];

/// The pairs of one pairing that count, for its first engine. Only a [`PairFilter`] adds to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Evidence(Pentanomial);

impl Evidence {
    #[cfg(test)]
    pub(super) fn of(pairs: Pentanomial) -> Self {
        Self(pairs)
    }

    pub fn pairs(&self) -> &Pentanomial {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// One game of a pair.
#[derive(Clone, Copy)]
pub struct PairedGame {
    /// Those of the pairing's first engine.
    pub half_points: usize,
    /// A hash of how the game went. It must not tell which engine had White: then, between equal
    /// engines, a pair that counts is as likely as the one with its two games exchanged.
    pub course: u64,
}

/// Lets a pair count only if neither of its games has counted before. One repeated game is enough
/// to make the errors too small.
#[derive(Default)]
pub struct PairFilter {
    evidence: Evidence,
    repeats: u64,
    repeats_in_a_row: u64,
    /// Of the games that count.
    courses: HashSet<u64>,
}

impl PairFilter {
    pub fn add(&mut self, [first, second]: [PairedGame; 2]) {
        if self.courses.contains(&first.course) || self.courses.contains(&second.course) {
            self.repeats += 1;
            self.repeats_in_a_row += 1;
        } else {
            self.courses.extend([first.course, second.course]);
            self.evidence.0[first.half_points + second.half_points] += 1;
            self.repeats_in_a_row = 0;
        }
    }

    pub fn evidence(&self) -> &Evidence {
        &self.evidence
    }

    /// The pairs that do not count.
    pub fn repeats(&self) -> u64 {
        self.repeats
    }

    /// How many of the latest pairs were all repeats.
    pub(super) fn repeats_in_a_row(&self) -> u64 {
        self.repeats_in_a_row
    }
}
