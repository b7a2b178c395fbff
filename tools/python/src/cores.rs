//! Shares work between the cores, on threads that end with the call, so that the process can fork.

use std::sync::{LazyLock, Mutex};
use std::thread;

use chessquito::platform::cores;

use crate::state::lock;

/// Asking the system takes as long as a step of a small batch.
pub static CORES: LazyLock<usize> = LazyLock::new(cores);

/// Does `work` on every item. Each thread has a tool of its own, and takes the next item that is
/// left. The caller's thread is one of them, so the work gets done even if no other can start.
pub fn share<T: Send, Tool>(
    items: impl ExactSizeIterator<Item = T> + Send,
    new_tool: impl Fn() -> Tool + Sync,
    work: impl Fn(&mut Tool, T) + Sync,
) {
    let helpers = CORES.min(items.len()).saturating_sub(1);
    let items = Mutex::new(items);
    let take_items = || {
        let mut tool = new_tool();
        std::iter::from_fn(|| lock(&items).next()).for_each(|item| work(&mut tool, item));
    };
    thread::scope(|scope| {
        for _ in 0..helpers {
            let _ = thread::Builder::new().spawn_scoped(scope, take_items);
        }
        take_items();
    });
}
