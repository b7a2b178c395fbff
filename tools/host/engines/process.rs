//! An engine's process. Whatever it does, it cannot block the tool or fill its memory.

use std::io::{self, BufReader, Read};
use std::process::{Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::thread;
use std::time::Duration;

use chessquito_core::StopHandle;
use chessquito_core::text;
use process_wrap::std::{ChildWrapper, CommandWrap};

use super::claim::Claim;
use super::info::SearchInfo;
use super::stderr::StderrTail;
use super::stdin::Stdin;
use super::stdout::{OutputLine, after, without_escapes};
use super::stop::is_stopping;
use super::stopwatch::{hold, now};
use super::transcript::Listener;
use crate::was_interrupted;

/// An engine that prints more than this while nobody listens has to wait.
const MAX_UNREAD_LINES: usize = 64;
/// How often a wait checks for Ctrl-C, and for an engine whose child keeps its pipe open.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// How long an engine has to exit by itself.
const TIME_TO_EXIT: Duration = Duration::from_millis(100);
/// A shutdown signals each process in turn. After an engine has ended, ours has this long to come.
const SIGNAL_DELAY: Duration = Duration::from_millis(30);
/// The same, if a signal is known to have ended the engine.
const LONG_SIGNAL_DELAY: Duration = Duration::from_secs(1);

/// The engine, with all the processes that it has started.
type Group = Mutex<Box<dyn ChildWrapper>>;

static GROUPS: Mutex<Vec<Weak<Group>>> = Mutex::new(Vec::new());

/// Why no line came.
#[derive(Debug)]
pub enum Silence {
    TimeUp,
    /// The engine is gone. The text tells what is known of how.
    Ended(String),
    /// The tool could not read the pipe.
    Unreadable(io::Error),
    /// The tool itself is stopping, or has no more use for the line.
    Stopping,
}

pub struct Process {
    group: Arc<Group>,
    stdin: Stdin,
    lines: Receiver<io::Result<OutputLine>>,
    /// What it has said of its search since its last answer.
    info: Arc<Mutex<SearchInfo>>,
    stderr: Arc<Mutex<StderrTail>>,
    listener: Option<Listener>,
    /// Ends a wait for this engine alone.
    pub stop: StopHandle,
}

impl Process {
    pub fn start(mut command: Command, listener: Option<Listener>) -> io::Result<Self> {
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        // One start at a time, since each takes twice the files that a running engine does.
        let mut groups = lock(&GROUPS);
        let mut child = spawn_in_own_group(command)?;
        let (stdin, stdout, stderr) =
            (child.stdin().take(), child.stdout().take(), child.stderr().take());
        let group = Arc::new(Mutex::new(child));
        groups.retain(|group| group.strong_count() > 0);
        groups.push(Arc::downgrade(&group));
        drop(groups);

        let (sender, lines) = mpsc::sync_channel(MAX_UNREAD_LINES);
        let mut process = Self {
            group,
            stdin: Stdin::Closed,
            lines,
            info: Arc::default(),
            stderr: Arc::default(),
            listener,
            stop: StopHandle::new(),
        };
        process.stdin = Stdin::new(stdin.ok_or(io::ErrorKind::BrokenPipe)?)?;
        let info = Arc::clone(&process.info);
        process.read(stdout, '<', move |line| {
            // Passing on search output would wake a thread for each line.
            let line = line.map(|text| sort_line(text, &mut lock(&info))).transpose();
            line.is_none_or(|line| sender.send(line).is_ok())
        })?;
        let tail = Arc::clone(&process.stderr);
        process.read(stderr, '!', move |line| line.map(|text| lock(&tail).add(&text)).is_ok())?;
        Ok(process)
    }

    /// Hands the lines of a pipe to `take`, on a thread of its own, for as long as that accepts them.
    fn read(
        &self,
        pipe: Option<impl Read + Send + 'static>,
        mark: char,
        mut take: impl FnMut(io::Result<String>) -> bool + Send + 'static,
    ) -> io::Result<()> {
        let lines = text::lines(BufReader::new(pipe.ok_or(io::ErrorKind::BrokenPipe)?));
        let listener = self.listener.clone();
        let pump = move || {
            for line in lines {
                let text = match line {
                    Ok(line) => line.text.unwrap_or_else(|error| format!("({error})")),
                    Err(error) => {
                        take(Err(error));
                        return;
                    }
                };
                if text.trim().is_empty() {
                    continue;
                }
                if let Some(listener) = &listener {
                    hold(|| listener(mark, &text));
                }
                if !take(Ok(without_escapes(text))) {
                    return;
                }
            }
        };
        thread::Builder::new().spawn(pump).map(drop)
    }

    /// Takes what the engine said unasked.
    pub fn unread(&mut self) -> io::Result<Vec<OutputLine>> {
        self.lines.try_iter().take(MAX_UNREAD_LINES).collect()
    }

    /// Takes what it has said of a search since its last answer.
    pub fn unread_claim(&mut self) -> Claim {
        std::mem::take(&mut *lock(&self.info)).into_claim()
    }

    pub fn send(&mut self, lines: &str) -> io::Result<()> {
        if let Some(listener) = &self.listener {
            hold(|| lines.lines().for_each(|line| listener('>', line)));
        }
        lock(&self.stderr).note_question();
        self.stdin.send(format!("{lines}\n").as_bytes())
    }

    /// The next line, if it comes by `deadline` on the stopwatch.
    pub fn receive(&mut self, deadline: Duration) -> Result<OutputLine, Silence> {
        let mut has_exited = false;
        while !is_stopping() && !self.stop.is_stopped() {
            let left = deadline.saturating_sub(now());
            match self.lines.recv_timeout(left.min(POLL_INTERVAL)) {
                Ok(Ok(line)) if line.at <= deadline => return Ok(line),
                Ok(Err(error)) => return Err(Silence::Unreadable(error)),
                Err(RecvTimeoutError::Timeout) if !has_exited && !left.is_zero() => {
                    has_exited = self.status().is_some();
                }
                Err(error) if has_exited || error == RecvTimeoutError::Disconnected => {
                    return Err(self.how_it_ended().map_or(Silence::Stopping, Silence::Ended));
                }
                _ => return Err(Silence::TimeUp),
            }
        }
        Err(Silence::Stopping)
    }

    /// Asks the engine's own process. On Windows, asking the whole job would use up the message
    /// that it has ended, and a later wait would never return.
    fn status(&self) -> Option<ExitStatus> {
        lock(&self.group).inner_mut().try_wait().ok().flatten()
    }

    /// Waits a moment for the process to exit, and for its stderr to be read to the end.
    fn settle(&self) -> Option<ExitStatus> {
        wait_until(TIME_TO_EXIT, || {
            Arc::strong_count(&self.stderr) == 1 && self.status().is_some()
        });
        self.status()
    }

    /// How the engine ended, unless it was by a shutdown that ends this program too.
    fn how_it_ended(&self) -> Option<String> {
        let status = self.settle();
        let delay =
            if status.is_some_and(was_told_to_end) { LONG_SIGNAL_DELAY } else { SIGNAL_DELAY };
        if wait_until(delay, is_stopping) {
            return None;
        }
        let status = status.map(|status| format!(" ({status})")).unwrap_or_default();
        Some(format!("it ended{status}"))
    }

    pub fn stderr_lines(&self) -> Vec<String> {
        lock(&self.stderr).lines()
    }

    /// Ends the engine's input, as the end of a match does.
    pub fn hang_up(&mut self) {
        // The end of the input says the same.
        let _ = self.send("quit");
        self.stdin = Stdin::Closed;
    }

    /// Lets a healthy engine finish its own files, unless the user is waiting after Ctrl-C.
    pub fn quit(&mut self) {
        if !was_interrupted() {
            self.hang_up();
            self.settle();
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        kill(&self.group);
        wait_until(Duration::from_secs(1), || self.status().is_some());
    }
}

/// Adds search output to `info`, and returns any other line.
fn sort_line(text: String, info: &mut SearchInfo) -> Option<OutputLine> {
    if after(&text, "info").is_some_and(|rest| !rest.starts_with("string")) {
        info.note(&text);
        return None;
    }
    let is_answer = after(&text, "bestmove").or(after(&text, "readyok")).is_some();
    let claim = if is_answer { std::mem::take(info).into_claim() } else { Claim::default() };
    Some(OutputLine { text, at: now(), claim })
}

/// For an exit that cannot wait for each game to end.
pub fn kill_all() {
    lock(&GROUPS).iter().filter_map(Weak::upgrade).for_each(|group| kill(&group));
}

fn kill(group: &Group) {
    // An error means that it is gone already. The second call is for one that has left its group.
    let mut group = lock(group);
    let _ = group.start_kill();
    let _ = group.inner_mut().start_kill();
}

/// In a group of its own, an engine does not get our Ctrl-C, and its children end with it.
#[cfg(unix)]
fn spawn_in_own_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    CommandWrap::from(command).wrap(process_wrap::std::ProcessGroup::leader()).spawn()
}

#[cfg(windows)]
fn spawn_in_own_group(command: Command) -> io::Result<Box<dyn ChildWrapper>> {
    use std::os::windows::process::CommandExt;

    const CREATE_SUSPENDED: u32 = 0x4;
    const CREATE_NEW_PROCESS_GROUP: u32 = 0x200;
    // `JobObject` replaces any earlier flags with the first of these, and resumes the process itself.
    CommandWrap::from(command).wrap(process_wrap::std::JobObject).spawn_with(|command| {
        let child = command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn();
        child.inspect(super::job::end_with_us)
    })
}

/// Whether SIGHUP, SIGINT, SIGKILL or SIGTERM ended it. A shell or Java adds 128 to their numbers.
#[cfg(unix)]
fn was_told_to_end(status: ExitStatus) -> bool {
    let signal = status.code().map(|code| code.wrapping_sub(128));
    matches!(
        signal.or(std::os::unix::process::ExitStatusExt::signal(&status)),
        Some(1 | 2 | 9 | 15)
    )
}

/// Whether Ctrl-C, Ctrl-Break or the closing of its console ended it.
#[cfg(windows)]
fn was_told_to_end(status: ExitStatus) -> bool {
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    status.code() == Some(STATUS_CONTROL_C_EXIT.cast_signed())
}

/// Returns whether the condition came true in time.
fn wait_until(limit: Duration, condition: impl Fn() -> bool) -> bool {
    let (start, mut nap) = (now(), Duration::from_micros(100));
    while !condition() && now() - start < limit {
        thread::sleep(nap);
        nap = (2 * nap).min(Duration::from_millis(5));
    }
    condition()
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
