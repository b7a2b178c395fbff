//! The `--log` file: every line that passes between the tool and the engines.

use std::fs::File;
use std::io::Write;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use chessquito::internal::printable;
use chessquito::internal::warn;

use crate::engines::process::Listener;

pub struct TalkLog {
    /// `None` once a write has failed.
    file: Mutex<Option<File>>,
    start: Instant,
    processes: AtomicUsize,
}

impl TalkLog {
    pub fn new(file: File) -> Arc<Self> {
        Arc::new(Self { file: Mutex::new(Some(file)), start: Instant::now(), processes: 0.into() })
    }

    /// A listener for a new process, which gets a number of its own.
    pub fn listener(self: &Arc<Self>, name: &str) -> Listener {
        let (log, label) =
            (Arc::clone(self), format!("{name}#{}", self.processes.fetch_add(1, Relaxed) + 1));
        Arc::new(move |mark, line| {
            let entry = format!(
                "{:.3} {label} {mark} {}\n",
                log.start.elapsed().as_secs_f64(),
                printable(line)
            );
            if let Ok(mut file) = log.file.lock()
                && let Some(Err(error)) = file.as_mut().map(|file| file.write_all(entry.as_bytes()))
            {
                warn(format_args!("warning: the log stops here: {error}"));
                *file = None;
            }
        })
    }
}
