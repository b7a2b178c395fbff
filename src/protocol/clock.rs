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
        // With a book, hardly any exact answer takes longer.
        const EXACT_ANSWER: Duration = Duration::from_millis(50);
        let moves = self.moves_to_go.unwrap_or(u32::MAX).max(1);
        let spare = self.remaining.saturating_sub(overhead);
        let reserve = overhead.saturating_sub(self.increment) * (moves.min(RESERVED_MOVES) - 1);
        // A move made with no thought loses as surely as the clock does, so the reserve gives way.
        let usable = spare - reserve.min(spare / 2);
        let share =
            (usable / moves.min(COSTLY_MOVES)).saturating_add(self.increment).min(usable / 2);
        share.max(EXACT_ANSWER.min(spare / 3))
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
    fn a_move_always_fits_the_clock_and_gets_a_fair_share_of_what_is_spare() {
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
            assert!(allowance >= clock.remaining.saturating_sub(overhead) / 10, "{clock:?}");
            let richer = Clock { remaining: clock.remaining + millis(1000), ..clock };
            assert!(richer.allowance(overhead) >= allowance, "{clock:?}");
        }
    }

    #[test]
    fn a_short_clock_and_a_large_overhead_leave_time_for_an_exact_answer() {
        for (remaining, overhead, expected) in [(80, 10, 23), (8000, 1000, 700), (10, 10, 0)] {
            let [remaining, overhead] = [remaining, overhead].map(Duration::from_millis);
            let clock = Clock { remaining, increment: Duration::ZERO, moves_to_go: None };
            assert_eq!(clock.allowance(overhead).as_millis(), expected);
        }
    }
}
