//! Which pairs of games count.

use std::collections::HashSet;

/// How many pairs scored 0, ½, 1, 1½ and 2.
pub type Pairs = [u64; 5];

/// The pairs of one pairing that count, for its first engine. Only a [`Sifter`] adds to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Evidence(Pairs);

impl Evidence {
    #[cfg(test)]
    pub(super) fn of(pairs: Pairs) -> Self {
        Self(pairs)
    }

    pub fn pairs(&self) -> &Pairs {
        &self.0
    }

    pub fn count(&self) -> u64 {
        self.0.iter().sum()
    }
}

/// One game of a pair.
#[derive(Clone, Copy)]
pub struct Outcome {
    /// Those of the pairing's first engine.
    pub half_points: usize,
    /// A hash of how the game went. It must not tell which engine had White: then, between equal
    /// engines, a pair that counts is as likely as the one with its two games exchanged.
    pub course: u64,
}

/// Parts the pairs that count from those that only repeat earlier games.
#[derive(Default)]
pub struct Sifter {
    evidence: Evidence,
    repeats: u64,
    repeats_in_a_row: u64,
    courses: HashSet<u64>,
}

impl Sifter {
    pub fn add(&mut self, [first, second]: [Outcome; 2]) {
        let is_first_new = self.courses.insert(first.course);
        let is_second_new = self.courses.insert(second.course);
        if is_first_new || is_second_new {
            self.evidence.0[first.half_points + second.half_points] += 1;
            self.repeats_in_a_row = 0;
        } else {
            self.repeats += 1;
            self.repeats_in_a_row += 1;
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
