//! Writes to an engine without ever waiting for it to read.

use std::io::{self, Write};
use std::process::ChildStdin;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

/// An engine that is this many messages behind is not reading, and gets no more.
const MAX_UNSENT: usize = 16;

pub enum Stdin {
    /// All has fitted the pipe so far. This saves waking a thread for each move.
    Direct(ChildStdin),
    /// A thread does the waiting.
    Queued(SyncSender<Vec<u8>>),
    Closed,
}

impl Stdin {
    pub fn new(stdin: ChildStdin) -> io::Result<Self> {
        if set_blocking(&stdin, false) { Ok(Self::Direct(stdin)) } else { Self::queued(stdin) }
    }

    fn queued(mut stdin: ChildStdin) -> io::Result<Self> {
        set_blocking(&stdin, true);
        let (sender, queue) = mpsc::sync_channel::<Vec<u8>>(MAX_UNSENT);
        let pump = move || queue.iter().try_for_each(|bytes| stdin.write_all(&bytes));
        thread::Builder::new().spawn(pump)?;
        Ok(Self::Queued(sender))
    }

    /// An error is the runner's own. If the engine is gone or deaf, the wait for its answer says so.
    pub fn send(&mut self, mut bytes: &[u8]) -> io::Result<()> {
        if let Self::Direct(stdin) = self {
            bytes = &bytes[stdin.write(bytes).unwrap_or(0)..];
            if !bytes.is_empty()
                && let Self::Direct(stdin) = std::mem::replace(self, Self::Closed)
            {
                *self = Self::queued(stdin)?;
            }
        }
        if let Self::Queued(sender) = self {
            let _ = sender.try_send(bytes.into());
        }
        Ok(())
    }
}

/// Returns whether it could be done.
#[cfg(unix)]
fn set_blocking(stdin: &ChildStdin, blocks: bool) -> bool {
    rustix::io::ioctl_fionbio(stdin, !blocks).is_ok()
}

#[cfg(not(unix))]
fn set_blocking(_: &ChildStdin, _: bool) -> bool {
    false
}
