//! What ends the talk with all engines: a signal, or a run that is decided or has failed.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::was_interrupted;

static STOPPING: AtomicBool = AtomicBool::new(false);

/// Makes every wait for an engine end at once, for good.
pub fn request_stop() {
    STOPPING.store(true, Relaxed);
}

/// Whether that was asked for, or a signal has come.
pub fn is_stopping() -> bool {
    STOPPING.load(Relaxed) || was_interrupted()
}
