//! A moment that threads share, and that may never come.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use crate::platform::now;

const NEVER: u64 = u64::MAX;

/// In microseconds, by [`now`].
#[derive(Debug)]
pub(crate) struct Deadline(AtomicU64);

impl Deadline {
    pub fn never() -> Self {
        Self(NEVER.into())
    }

    pub fn set(&self, time: Option<Duration>) {
        self.0.store(time.map_or(NEVER, micros), Relaxed);
    }

    /// Sets it, unless it is earlier already.
    pub fn bring_forward(&self, time: Duration) {
        self.0.fetch_min(micros(time), Relaxed);
    }

    pub fn is_set(&self) -> bool {
        self.0.load(Relaxed) != NEVER
    }

    pub fn has_passed(&self) -> bool {
        self.is_set() && micros(now()) >= self.0.load(Relaxed)
    }
}

fn micros(time: Duration) -> u64 {
    time.as_micros().try_into().unwrap_or(NEVER)
}
