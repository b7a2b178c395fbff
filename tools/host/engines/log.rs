//! The `--log` file: every line that passes between the tool and the engines.

use std::fs::File;
use std::io::{self, Seek, Write};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Instant;

use anyhow::{Context, Result};
use chessquito_core::text::printable;

use super::transcript::Listener;
use crate::{Files, Output, OutputKind, Signature, Writing, temporary_file};

const KIND: OutputKind = OutputKind { name: "a log of engines", signature: Signature::Log };

enum Sink {
    /// An old log stays until a game has been played, and the lines wait in a temporary file.
    Waiting(File),
    Open(Box<dyn Write + Send>),
    /// With the cause, until that has been told.
    Failed(Option<io::Error>),
}

pub struct ProtocolLog {
    output: Output,
    sink: Mutex<Sink>,
    start: Instant,
    processes: AtomicUsize,
}

impl ProtocolLog {
    pub fn open(files: &mut Files, path: &Path, writing: Writing) -> Result<Arc<Self>> {
        let output = files.output(path, "--log", &KIND, writing)?;
        let sink = match output.file() {
            Some(_) => Sink::Waiting(temporary_file()?),
            None => Sink::Open(output.begin("")?),
        };
        Ok(Arc::new(Self {
            output,
            sink: Mutex::new(sink),
            start: Instant::now(),
            processes: 0.into(),
        }))
    }

    /// Writes the lines so far to the log itself.
    pub fn begin(&self) -> Result<()> {
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        if let Sink::Waiting(lines) = &mut *sink {
            let mut file = self.output.begin("\n")?;
            *sink = match lines.rewind().and_then(|()| io::copy(lines, &mut file)) {
                Ok(_) => Sink::Open(file),
                Err(error) => Sink::Failed(Some(error)),
            };
        }
        Ok(())
    }

    /// Fails if some lines could not be written. That stops no game.
    pub fn finish(&self) -> Result<()> {
        match &mut *self.sink.lock().unwrap_or_else(PoisonError::into_inner) {
            Sink::Failed(cause) => cause.take().map_or(Ok(()), Err).context(self.output.refusal()),
            _ => Ok(()),
        }
    }

    /// A listener for a new process, which gets a number of its own.
    pub fn listener(self: &Arc<Self>, name: &str) -> Listener {
        let (log, label) =
            (Arc::clone(self), format!("{name}#{}", self.processes.fetch_add(1, Relaxed) + 1));
        Arc::new(move |mark, line| {
            let seconds = log.start.elapsed().as_secs_f64();
            log.write(&format!("{seconds:.3} {label} {mark} {}\n", printable(line)));
        })
    }

    fn write(&self, entry: &str) {
        let mut sink = self.sink.lock().unwrap_or_else(PoisonError::into_inner);
        let written = match &mut *sink {
            Sink::Waiting(file) => file.write_all(entry.as_bytes()),
            Sink::Open(file) => file.write_all(entry.as_bytes()),
            Sink::Failed(_) => Ok(()),
        };
        if let Err(error) = written {
            *sink = Sink::Failed(Some(error));
        }
    }
}
