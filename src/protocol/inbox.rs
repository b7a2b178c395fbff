//! The lines that wait their turn. They come in at any time, so that a search can be interrupted.

use std::collections::{BTreeMap, VecDeque};
use std::io::BufRead;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};

use super::message::Message;
use crate::text::{LineError, LineTooLong, MAX_LINE, lines};

const MAX_MESSAGES: usize = 4096;
const MAX_BYTES: usize = 4 << 20;

/// The messages that wait their turn.
#[derive(Default)]
pub(super) struct Queue {
    messages: VecDeque<Message>,
    bytes: usize,
    /// How many there are of each UCI command, since a long script would be slow to go through.
    counts: BTreeMap<&'static str, usize>,
}

impl Queue {
    pub fn keywords(&self) -> impl Iterator<Item = &str> {
        let whole = self.messages.iter().map(|message| (message, message.error.is_none()));
        whole.map(|(message, whole)| if whole { message.keyword.as_str() } else { "" })
    }

    pub fn messages(&self) -> impl Iterator<Item = &Message> {
        self.messages.iter()
    }

    pub fn holds_uci(&self, name: &str) -> bool {
        self.counts.get(name).is_some_and(|&count| count > 0)
    }

    fn push(&mut self, message: Message) {
        self.bytes += message.text.len();
        *self.counts.entry(message.uci_name()).or_default() += 1;
        self.messages.push_back(message);
    }

    pub fn remove(&mut self, index: usize) -> Option<Message> {
        let message = self.messages.remove(index)?;
        self.bytes -= message.text.len();
        *self.counts.entry(message.uci_name()).or_default() -= 1;
        Some(message)
    }

    /// While the queue is full, no more input is read.
    pub fn is_full(&self) -> bool {
        self.messages.len() >= MAX_MESSAGES || self.bytes >= MAX_BYTES
    }
}

type Watcher = Box<dyn FnMut(&mut Queue) + Send>;

#[derive(Default)]
struct Contents {
    queue: Queue,
    watcher: Option<Watcher>,
    /// Whether a line has come since the session last ran.
    has_news: bool,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    contents: Mutex<Contents>,
    changed: Condvar,
}

/// The way into a [`Session`](super::Session), from any thread. Its clones are the same inbox.
#[derive(Clone)]
pub struct Inbox(Arc<Shared>);

impl Inbox {
    /// Adds a line. It never waits, and a running search sees the line at once.
    pub fn send(&self, line: &str) {
        self.receive(if line.len() > MAX_LINE {
            Err(LineError::TooLong(LineTooLong::new(line)))
        } else {
            Ok(line.into())
        });
    }

    /// For a thread of its own: sends each line of `input` in bounded memory, and then `quit`.
    /// It is in UTF-8, or in UTF-16 with a byte order mark.
    pub fn read_from(&self, input: impl BufRead) {
        let lines = lines(input).map_while(Result::ok).map(|line| line.text);
        let lines = lines.chain([Ok("quit".into())]);
        lines.take_while(|_| self.wait_for_room()).for_each(|line| self.receive(line));
    }

    /// For a thread that sends: waits while the queue is full, which keeps memory bounded.
    /// Returns `false` once the session is gone.
    pub fn wait_for_room(&self) -> bool {
        !self.lock_when(|contents| !contents.queue.is_full() || contents.is_closed).is_closed
    }

    /// For the thread that runs the session: waits until a line has come since the last run began.
    pub fn wait_for_line(&self) {
        drop(self.lock_when(|contents| contents.has_news));
    }

    /// As [`send`](Self::send), for a line that may not have been readable.
    fn receive(&self, line: Result<String, LineError>) {
        let Some(message) = Message::new(line) else { return };
        log::debug!("< {}", message.text);
        let mut contents = self.lock();
        let Contents { queue, watcher, has_news, .. } = &mut *contents;
        queue.push(message);
        watcher.iter_mut().for_each(|watcher| watcher(queue));
        *has_news = true;
        drop(contents);
        self.0.changed.notify_all();
    }

    pub(super) fn new() -> Self {
        Self(Arc::default())
    }

    pub(super) fn mark_seen(&self) {
        self.lock().has_news = false;
    }

    pub(super) fn next(&self) -> Option<Message> {
        self.lock_to_take().queue.remove(0)
    }

    /// Shows `watcher` the queue: once now, and again as each message comes, until `unwatch`.
    pub(super) fn watch(&self, mut watcher: impl FnMut(&mut Queue) + Send + 'static) {
        let mut contents = self.lock_to_take();
        watcher(&mut contents.queue);
        contents.watcher = Some(Box::new(watcher));
    }

    pub(super) fn unwatch(&self) {
        self.lock().watcher = None;
    }

    /// Whether a message with such a keyword is waiting.
    pub(super) fn holds(&self, is_wanted: impl Fn(&str) -> bool) -> bool {
        self.lock().queue.keywords().any(is_wanted)
    }

    pub(super) fn close(&self) {
        self.lock().is_closed = true;
        self.0.changed.notify_all();
    }

    fn lock(&self) -> MutexGuard<'_, Contents> {
        self.0.contents.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Locks, and wakes a sender that waits for the room about to be made.
    fn lock_to_take(&self) -> MutexGuard<'_, Contents> {
        let contents = self.lock();
        if contents.queue.is_full() {
            self.0.changed.notify_all();
        }
        contents
    }

    fn lock_when(&self, is_ready: impl Fn(&Contents) -> bool) -> MutexGuard<'_, Contents> {
        let contents = self.0.changed.wait_while(self.lock(), |contents| !is_ready(contents));
        contents.unwrap_or_else(PoisonError::into_inner)
    }
}
