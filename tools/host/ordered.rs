//! Works through a stream on several threads, and gives the results in the stream's order.

use std::sync::{Arc, Mutex, mpsc};
use std::{io, thread};

use chessquito_core::Engine;
use chessquito_core::platform::affordable_threads;

/// How far the threads may run ahead of the result that is awaited.
const WINDOW: usize = 256;

/// Each thread gets a worker from `new_worker`. Items are taken only as threads come free, so memory
/// stays flat, and a result is ready as soon as those before it are.
///
/// # Errors
/// If a thread cannot be started.
pub fn map_in_order<T, R, W>(
    items: impl Iterator<Item = T> + Send + 'static,
    threads: usize,
    new_worker: impl Fn() -> W,
) -> io::Result<impl Iterator<Item = R>>
where
    R: Send + 'static,
    W: FnMut(T) -> R + Send + 'static,
{
    let (tickets, queue) = mpsc::sync_channel(WINDOW);
    let source = Arc::new(Mutex::new(items.fuse()));
    let mut handles = Vec::new();
    // Most workers have an engine.
    for _ in 0..affordable_threads(threads, Engine::DEFAULT_HASH_MEGABYTES << 20, 0) {
        let (source, tickets, mut work) = (Arc::clone(&source), tickets.clone(), new_worker());
        // A ticket is queued under the same lock as its item is taken, which fixes the order.
        let take = move || {
            let mut source = source.lock().ok()?;
            let item = source.next()?;
            let (result, ticket) = mpsc::sync_channel(1);
            tickets.send(ticket).ok().map(|()| (item, result))
        };
        handles.push(thread::Builder::new().spawn(move || {
            while let Some((item, result)) = take() {
                let _ = result.send(work(item));
            }
        })?);
    }
    let results = queue.into_iter().map(|ticket| ticket.recv().expect("a worker panicked"));
    // Joined only at the natural end: one that waits for input must not hold up an early exit.
    let join = handles.into_iter().filter_map(|handle| {
        handle.join().expect("a worker panicked");
        None
    });
    Ok(results.chain(join))
}
