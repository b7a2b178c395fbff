//! What ends all games: a signal, or a match that is decided or has failed.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use chessquito::internal::was_interrupted;

static STOPPING: AtomicBool = AtomicBool::new(false);

pub fn request() {
    STOPPING.store(true, Relaxed);
}

pub fn is_requested() -> bool {
    STOPPING.load(Relaxed) || was_interrupted()
}
