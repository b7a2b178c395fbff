//! An engine's process. Whatever it does, it cannot block the tool or fill its memory.

use std::io::{self, BufReader, Read, Write};
use std::process::{ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use chessquito::internal::{Lines, quote};
use process_wrap::std::{ChildWrapper, CommandWrap};

use crate::stop;

/// An engine that prints more than this while nobody listens has to wait.
const MAX_UNREAD_LINES: usize = 64;
/// How often a wait checks for Ctrl-C, and for an engine whose child keeps its pipe open.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const FAREWELL: Duration = Duration::from_millis(100);

/// Hears every line, marked `>` if it was sent, `<` if it was received, and `!` if it came on stderr.
pub type Listener = Arc<dyn Fn(char, &str) + Send + Sync>;

/// Why no line came.
#[derive(Debug)]
pub enum Silence {
    TimeUp,
    /// The engine is gone. The text tells what is known of how.
    Ended(String),
    /// The tool itself is stopping.
    Stopping,
}

pub struct Process {
    child: Box<dyn ChildWrapper>,
    stdin: Option<ChildStdin>,
    /// Each with the moment that it was read, so that a busy referee costs the engine no time.
    lines: Receiver<(String, Instant)>,
    last_complaint: Arc<Mutex<String>>,
    listener: Option<Listener>,
}

impl Process {
    pub fn start(command: &[String], listener: Option<Listener>) -> io::Result<Self> {
        let mut plain = Command::new(&command[0]);
        plain
            .args(&command[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        // In a group of its own, the engine's children end with it.
        let mut wrapped = CommandWrap::from(plain);
        #[cfg(unix)]
        wrapped.wrap(process_wrap::std::ProcessGroup::leader());
        #[cfg(windows)]
        wrapped.wrap(process_wrap::std::JobObject);
        let mut child = wrapped.spawn()?;

        let (sender, lines) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let (stdin, stdout, stderr) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let process = Self { child, stdin, lines, last_complaint: Arc::default(), listener };
        // Search output is of no use to a referee, and passing it on would wake a thread for each line.
        let is_wanted = |line: &str| !line.starts_with("info ") || line.starts_with("info string");
        process.read(stdout, '<', move |line| {
            !is_wanted(&line) || sender.send((line, Instant::now())).is_ok()
        })?;
        let complaint = Arc::clone(&process.last_complaint);
        process
            .read(stderr, '!', move |line| complaint.lock().map(|mut last| *last = line).is_ok())?;
        Ok(process)
    }

    /// Hands the lines of a pipe to `take`, on a thread of its own, for as long as that accepts them.
    fn read(
        &self,
        pipe: Option<impl Read + Send + 'static>,
        mark: char,
        mut take: impl FnMut(String) -> bool + Send + 'static,
    ) -> io::Result<()> {
        let lines = Lines::new(BufReader::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?));
        let listener = self.listener.clone();
        let pump = move || {
            let texts = lines
                .map_while(Result::ok)
                .map(|line| line.text.unwrap_or_else(|error| format!("({error})")));
            texts.filter(|text| !text.trim().is_empty()).all(|text| {
                listener.iter().for_each(|listener| listener(mark, &text));
                take(text)
            })
        };
        thread::Builder::new().spawn(pump).map(drop)
    }

    /// Forgets what the engine said unasked.
    pub fn drop_unread(&mut self) {
        self.lines.try_iter().take(MAX_UNREAD_LINES).for_each(drop);
    }

    /// If the engine is gone, the next wait says so.
    pub fn send(&mut self, lines: &str) {
        if let Some(listener) = &self.listener {
            lines.lines().for_each(|line| listener('>', line));
        }
        if let Some(stdin) = &mut self.stdin {
            let _ = stdin.write_all(format!("{lines}\n").as_bytes());
        }
    }

    /// The next line, and when it came.
    pub fn receive(&mut self, deadline: Instant) -> Result<(String, Instant), Silence> {
        let mut has_exited = false;
        while !stop::is_requested() {
            let left = deadline.saturating_duration_since(Instant::now());
            match self.lines.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok((line, at)) if at <= deadline => return Ok((line, at)),
                Err(RecvTimeoutError::Timeout) if !has_exited && !left.is_zero() => {
                    has_exited = matches!(self.child.try_wait(), Ok(Some(_)));
                }
                Err(error) if has_exited || error == RecvTimeoutError::Disconnected => {
                    return Err(Silence::Ended(self.last_words()));
                }
                _ => return Err(Silence::TimeUp),
            }
        }
        Err(Silence::Stopping)
    }

    /// Waits a moment for the process to exit, and for its stderr to be read to the end.
    fn settle(&mut self) -> Option<std::process::ExitStatus> {
        let start = Instant::now();
        while Arc::strong_count(&self.last_complaint) > 1 && start.elapsed() < FAREWELL {
            thread::sleep(Duration::from_micros(200));
        }
        self.child.try_wait().ok().flatten()
    }

    fn last_words(&mut self) -> String {
        let status = self.settle().map(|status| format!(" ({status})")).unwrap_or_default();
        match self.last_complaint.lock().as_deref().map(String::as_str) {
            Ok("") | Err(_) => format!("it ended{status}"),
            Ok(last) => format!("it ended{status}, after printing {} on stderr", quote(last)),
        }
    }

    /// Lets a healthy engine finish its own files, unless the user is waiting after Ctrl-C.
    pub fn quit(&mut self) {
        if !stop::was_interrupted() {
            self.send("quit");
            self.stdin = None;
            self.settle();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // An error means that it is gone already.
        let _ = self.child.start_kill();
        let _ = self.child.wait();
    }
}
