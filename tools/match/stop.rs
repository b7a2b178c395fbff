//! The signals that end all games: Ctrl-C, or a match that is decided or has failed.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

static STOPPING: AtomicBool = AtomicBool::new(false);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// From now on, Ctrl-C asks the games to stop, so that engines are ended and results are saved.
pub fn catch_interrupts() -> anyhow::Result<()> {
    Ok(ctrlc::set_handler(|| {
        INTERRUPTED.store(true, Relaxed);
        request();
    })?)
}

pub fn request() {
    STOPPING.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    STOPPING.load(Relaxed)
}

pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Relaxed)
}
