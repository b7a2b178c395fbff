//! The switch that ends a search or a solve from outside.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use crate::deadline::Deadline;
use crate::platform::now;

/// Stops a search, a review or a solve, from any thread. Its clones are the same switch.
/// Once stopped it stays so: take a new one for the next piece of work.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Limits, Position, Rules, StopHandle};
///
/// let start = Position::new(Rules::default().with_quiet_limit(20)?); // It has no book.
/// let mut limits = Limits::default();
/// limits.infinite = true;
///
/// let stop = StopHandle::new();
/// let switch = stop.clone();
/// let search = std::thread::spawn(move || Engine::new().search(&start, &limits, &stop, |_| ()));
/// switch.stop();
/// assert!(search.join().unwrap().is_some(), "a stopped search still has a move");
/// # Ok::<(), chessquito::RuleError>(())
/// ```
#[derive(Clone, Debug)]
pub struct StopHandle(Arc<Switch>);

#[derive(Debug)]
struct Switch {
    stopped: AtomicBool,
    deadline: Deadline,
    /// When pondering ended.
    clock_started: OnceLock<Duration>,
}

impl Default for StopHandle {
    fn default() -> Self {
        Self::new()
    }
}

impl StopHandle {
    /// A switch that is not yet thrown.
    pub fn new() -> Self {
        Self::with_clock(Duration::ZERO.into())
    }

    /// A switch for a search on the opponent's time: [`Limits::time`](crate::Limits::time) counts
    /// only from [`start_clock`](Self::start_clock).
    pub fn pondering() -> Self {
        Self::with_clock(OnceLock::new())
    }

    fn with_clock(clock_started: OnceLock<Duration>) -> Self {
        Self(Arc::new(Switch { stopped: false.into(), deadline: Deadline::never(), clock_started }))
    }

    /// Stops the work now.
    pub fn stop(&self) {
        self.0.stopped.store(true, Relaxed);
    }

    /// Stops the work once `time` has passed. Of several such calls, the earliest end counts.
    pub fn stop_after(&self, time: Duration) {
        self.0.deadline.bring_forward(now().saturating_add(time));
    }

    /// Whether the work should end.
    pub fn is_stopped(&self) -> bool {
        self.0.stopped.load(Relaxed) || self.0.deadline.has_passed()
    }

    /// Ends the [pondering](Self::pondering).
    pub fn start_clock(&self) {
        self.0.clock_started.get_or_init(now);
    }

    /// Whether the clock has yet to be [started](Self::start_clock).
    pub fn is_pondering(&self) -> bool {
        self.0.clock_started.get().is_none()
    }

    pub(crate) fn has_deadline(&self) -> bool {
        self.0.deadline.is_set()
    }

    /// A switch that throws itself after `time`.
    pub(crate) fn after(time: Duration) -> Self {
        let stop = Self::new();
        stop.stop_after(time);
        stop
    }

    /// Whether a search that began at `start`, with `time` to use, must end now.
    pub(crate) fn ends(&self, start: Duration, time: Option<Duration>) -> bool {
        let expired = |(&clock, time)| now().saturating_sub(start.max(clock)) >= time;
        self.is_stopped() || self.0.clock_started.get().zip(time).is_some_and(expired)
    }
}
