//! Long work runs on a thread of its own. The caller's waits without the GIL, and sees Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use chessquito::StopHandle;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// What `work` gives, which may be `None` only once it is stopped. No thread outlives a call that
/// succeeds, so the process can fork. After Ctrl-C, the work winds down by itself.
pub fn interruptibly<T: Send + 'static>(
    py: Python,
    work: impl FnOnce(&StopHandle) -> Option<T> + Send + 'static,
) -> PyResult<T> {
    let stop = StopHandle::new();
    let (sender, mut outcome) = mpsc::channel();
    let watched = stop.clone();
    let worker = thread::Builder::new().spawn(move || _ = sender.send(work(&watched)))?;
    let outcome = receive(py, &mut outcome).inspect_err(|_| stop.stop())?;
    let _ = worker.join();
    outcome.flatten().ok_or_else(|| PyRuntimeError::new_err("the engine has failed"))
}

/// The next message, or `None` if no more can come.
pub fn receive<T: Send>(py: Python, receiver: &mut Receiver<T>) -> PyResult<Option<T>> {
    loop {
        let receiver = &mut *receiver;
        match py.detach(move || receiver.recv_timeout(POLL_INTERVAL)) {
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            outcome => {
                py.check_signals()?;
                return Ok(outcome.ok());
            }
        }
    }
}
