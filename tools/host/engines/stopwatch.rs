//! The time that engines are charged with. It stands still while the runner itself is paused, as by
//! Ctrl-Z, a machine that stalls or a log that nobody reads: the runner cannot know when an answer
//! came meanwhile.

use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

const HEARTBEAT: Duration = Duration::from_millis(5);
/// With no heartbeat for this long, the runner was not running.
const PAUSE: Duration = Duration::from_millis(40);

struct Stopwatch {
    last_read: Instant,
    total: Duration,
    /// Without one, a pause cannot be told from a wait.
    has_heartbeat: bool,
}

static STOPWATCH: LazyLock<Mutex<Stopwatch>> = LazyLock::new(|| {
    let beat = || {
        loop {
            thread::sleep(HEARTBEAT);
            now();
        }
    };
    let has_heartbeat = thread::Builder::new().spawn(beat).is_ok();
    Mutex::new(Stopwatch { last_read: Instant::now(), total: Duration::ZERO, has_heartbeat })
});

/// The time since some fixed moment, less the pauses.
pub fn now() -> Duration {
    let mut watch = STOPWATCH.lock().unwrap_or_else(PoisonError::into_inner);
    let now = Instant::now();
    let gap = now - std::mem::replace(&mut watch.last_read, now);
    if gap < PAUSE || !watch.has_heartbeat {
        watch.total += gap;
    }
    watch.total
}

/// Runs work that keeps the runner from the engines. If it takes long, that is a pause.
pub fn hold<T>(work: impl FnOnce() -> T) -> T {
    let _watch = STOPWATCH.lock().unwrap_or_else(PoisonError::into_inner);
    work()
}
