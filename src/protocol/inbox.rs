//! Reads input on its own thread, into a bounded queue, so that a search can be interrupted.

use std::collections::VecDeque;
use std::io::{self, BufRead};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use crate::text::{LineTooLong, Lines};

const MAX_MESSAGES: usize = 4096;
const MAX_BYTES: usize = 4 << 20;

/// A line that is not blank.
pub(super) struct Message {
    /// The first word, in lower case.
    pub keyword: String,
    pub text: String,
    /// If this is set, `text` is only the start of the line.
    pub too_long: Option<LineTooLong>,
}

impl Message {
    fn new(line: Result<String, LineTooLong>) -> Option<Self> {
        let (text, too_long) = match line {
            Ok(text) if text.trim().is_empty() => return None,
            Ok(text) => (text.trim().to_owned(), None),
            Err(error) => (error.start.clone(), Some(error)),
        };
        let keyword = text.split_whitespace().next().unwrap_or_default().to_ascii_lowercase();
        Some(Self { keyword, text, too_long })
    }

    /// What follows the first word.
    pub fn arguments(&self) -> &str {
        self.text[self.keyword.len()..].trim()
    }
}

/// The messages that wait their turn.
#[derive(Default)]
pub(super) struct Queue {
    messages: VecDeque<Message>,
    bytes: usize,
}

impl Queue {
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let whole = self.messages.iter().map(|message| (message, message.too_long.is_none()));
        whole.map(|(message, whole)| if whole { message.keyword.as_str() } else { "" })
    }

    pub fn pop(&mut self) -> Option<Message> {
        self.messages.pop_front().inspect(|message| self.bytes -= message.text.len())
    }

    /// While the queue is full, no more input is read.
    pub fn is_full(&self) -> bool {
        self.messages.len() >= MAX_MESSAGES || self.bytes >= MAX_BYTES
    }
}

type Watcher = Box<dyn FnMut(&mut Queue) + Send>;

#[derive(Default)]
struct State {
    queue: Queue,
    watcher: Option<Watcher>,
    closed: bool,
}

#[derive(Default)]
struct Shared {
    state: Mutex<State>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lock_when(&self, is_ready: impl Fn(&State) -> bool) -> MutexGuard<'_, State> {
        let state = self.changed.wait_while(self.lock(), |state| !is_ready(state));
        state.unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns whether anyone still listens.
    fn push(&self, message: Message) -> bool {
        log::debug!("< {}", message.text);
        let mut state = self.lock_when(|state| !state.queue.is_full() || state.closed);
        let State { queue, watcher, closed } = &mut *state;
        queue.bytes += message.text.len();
        queue.messages.push_back(message);
        watcher.iter_mut().for_each(|watcher| watcher(queue));
        let is_open = !*closed;
        drop(state);
        self.changed.notify_all();
        is_open
    }
}

pub(super) struct Inbox(Arc<Shared>);

impl Inbox {
    /// Starts to read. The end of the input arrives as `quit`.
    pub fn start(input: impl BufRead + Send + 'static) -> io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let sender = Arc::clone(&shared);
        thread::Builder::new().spawn(move || {
            let lines = Lines::new(input).map_while(Result::ok).map(|line| line.text);
            lines
                .chain([Ok("quit".into())])
                .filter_map(Message::new)
                .all(|message| sender.push(message))
        })?;
        Ok(Self(shared))
    }

    /// Waits for the next message.
    pub fn next(&self) -> Message {
        loop {
            let mut state = self.0.lock_when(|state| !state.queue.messages.is_empty());
            if state.queue.is_full() {
                self.0.changed.notify_all();
            }
            if let Some(message) = state.queue.pop() {
                return message;
            }
        }
    }

    /// Runs `work`. Meanwhile `watcher` sees the queue: once now, and again as each message comes.
    pub fn watching<T>(
        &self,
        mut watcher: impl FnMut(&mut Queue) + Send + 'static,
        work: impl FnOnce() -> T,
    ) -> T {
        let mut state = self.0.lock();
        if state.queue.is_full() {
            self.0.changed.notify_all();
        }
        watcher(&mut state.queue);
        state.watcher = Some(Box::new(watcher));
        drop(state);
        let result = work();
        self.0.lock().watcher = None;
        result
    }

    /// Whether a message with such a keyword is waiting.
    pub fn holds(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.0.lock().queue.keywords().any(is_wanted)
    }

    /// Waits for something that the watcher brings about.
    pub fn wait_until(&self, condition: impl Fn() -> bool) {
        drop(self.0.lock_when(|_| condition()));
    }
}

impl Drop for Inbox {
    fn drop(&mut self) {
        self.0.lock().closed = true;
        self.0.changed.notify_all();
    }
}
