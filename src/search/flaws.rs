//! The ways in which a weak level goes wrong. Each depends only on the seed and the position.

use crate::rules::{Board, Variant};

/// How much a player misjudges and overlooks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Flaws {
    pub seed: u64,
    /// The most that a judgement is off, in hundredths of a point.
    pub misjudgement: i32,
    /// The chance, in percent, of missing a later move, or that the game ends at the horizon.
    pub oversight: u32,
}

impl Flaws {
    fn dice(self, board: Board, variant: Variant) -> fastrand::Rng {
        let key = fastrand::Rng::with_seed(board.key(variant).0).u64(..);
        fastrand::Rng::with_seed(key ^ self.seed)
    }

    /// Whether the move that leads to `board` goes unnoticed.
    pub(super) fn overlooks(self, board: Board, variant: Variant) -> bool {
        self.dice(board, variant).u32(..100) < self.oversight
    }

    /// The error in judging `board`. Two dice make small errors likelier than large ones.
    pub(super) fn error(self, board: Board, variant: Variant) -> i32 {
        let mut dice = self.dice(board, variant).fork();
        dice.i32(0..=self.misjudgement) - dice.i32(0..=self.misjudgement)
    }
}
