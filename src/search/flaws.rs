//! The ways in which a weak level goes wrong. Each depends only on the seed and the position.

/// How much a player misjudges and overlooks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flaws {
    pub seed: u64,
    /// The most that a judgement is off, in hundredths of a point.
    pub misjudgement: i32,
    /// The chance, in percent, of missing a later move, or that the game ends at the horizon.
    pub oversight: u32,
}

// These take a board's key, and not the board, which the search can then keep in registers.
impl Flaws {
    fn dice(self, key: u64) -> fastrand::Rng {
        fastrand::Rng::with_seed(fastrand::Rng::with_seed(key).u64(..) ^ self.seed)
    }

    /// Whether the move that leads to a board goes unnoticed.
    pub(super) fn overlooks(self, key: u64) -> bool {
        self.dice(key).u32(..100) < self.oversight
    }

    /// The error in judging a board. Two dice make small errors likelier than large ones.
    pub(super) fn error(self, key: u64) -> i32 {
        let mut dice = self.dice(key).fork();
        dice.i32(0..=self.misjudgement) - dice.i32(0..=self.misjudgement)
    }
}
