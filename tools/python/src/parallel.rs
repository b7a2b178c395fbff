//! Shares work between the cores, on threads that end with the call, so that the process can fork.

use std::sync::{LazyLock, Mutex};
use std::thread;

use chessquito::platform::cores;

use crate::state::lock;

/// Asking the system takes as long as a step of a small batch.
pub static CORES: LazyLock<usize> = LazyLock::new(cores);

/// Does `work` on every item. Each thread has its own state, from `init`, and takes the next item
/// that is left. The caller's thread is one of them, so the work is done even if no other can start.
pub fn for_each_init<T: Send, State>(
    items: impl ExactSizeIterator<Item = T> + Send,
    init: impl Fn() -> State + Sync,
    work: impl Fn(&mut State, T) + Sync,
) {
    let helpers = CORES.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items);
    let take_items = || {
        let mut state = init();
        std::iter::from_fn(|| lock(&items).next()).for_each(|item| work(&mut state, item));
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            let _ = thread::Builder::new().spawn_scoped(scope, take_items);
        }
        take_items();
    });
}
