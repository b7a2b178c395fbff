//! How much of a clock one search may use.

use std::time::Duration;

/// The mover's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Clock {
    pub remaining: Duration,
    pub increment: Duration,
    /// The moves until the clock is refilled.
    pub moves_to_go: Option<u32>,
}

impl Clock {
    /// The time for one move. `overhead` is what a move costs outside the engine.
    pub fn allowance(self, overhead: Duration) -> Duration {
        // Searches get much cheaper as a game goes on, so the early moves get a large share.
        const COSTLY_MOVES: u32 = 5;
        // Enough is held back to make the moves of an ordinary game, even with no thought.
        const RESERVED_MOVES: u32 = 8;
        let moves = self.moves_to_go.unwrap_or(u32::MAX).max(1);
        let reserve = overhead.saturating_sub(self.increment) * (moves.min(RESERVED_MOVES) - 1);
        let usable = self.remaining.saturating_sub(overhead + reserve);
        (usable / moves.min(COSTLY_MOVES)).saturating_add(self.increment).min(usable / 2)
    }
}

/// The part of a fixed time for a move that the search may use.
pub(super) fn fixed_allowance(time: Duration, overhead: Duration) -> Duration {
    time.saturating_sub(overhead).max(time / 2)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_move_and_its_overhead_always_fit_the_clock() {
        let mut random = fastrand::Rng::with_seed(2);
        let mut millis =
            move |most: u64| Duration::from_millis(random.u64(..most) >> random.u32(..16));
        for moves_to_go in (0..10_000).map(|n| Some(n % 50).filter(|_| n % 3 == 0)) {
            let clock =
                Clock { remaining: millis(600_000), increment: millis(30_000), moves_to_go };
            let overhead = millis(5000);
            let allowance = clock.allowance(overhead);
            assert!(
                allowance.is_zero() || 2 * allowance + overhead <= clock.remaining,
                "{clock:?}"
            );
        }
    }
}
