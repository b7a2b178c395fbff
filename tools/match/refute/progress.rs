//! How far the search has come, on stderr: a counter on a terminal, and elsewhere a line now and then.

use std::time::{Duration, Instant};

use chessquito_core::text::counted;
use chessquito_host::{progress_bar, warn};
use indicatif::ProgressBar;

const COUNTER_INTERVAL: Duration = Duration::from_millis(100);
/// Lines come further and further apart, from the first of these to the second.
const LINE_INTERVALS: [Duration; 2] = [Duration::from_secs(5), Duration::from_secs(60)];

pub struct RefuteProgress {
    counter: ProgressBar,
    start: Instant,
    /// When to say something next, from the start.
    due: Duration,
}

impl RefuteProgress {
    pub fn new() -> Self {
        let counter = progress_bar(None);
        let due = if counter.is_hidden() { LINE_INTERVALS[0] } else { Duration::ZERO };
        Self { counter, start: Instant::now(), due }
    }

    pub fn update(&mut self, questions: u32, waiting: usize, has_draw: bool) {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return;
        }
        let state = if has_draw { "Found a draw, and looking for a win" } else { "No game yet" };
        let news = format!("{state}. Positions waiting: {waiting}");
        if self.counter.is_hidden() {
            let questions = counted(questions.into(), "question");
            warn(format_args!("Asked {questions} in {} s. {news}", elapsed.as_secs()));
            self.due = elapsed + elapsed.clamp(LINE_INTERVALS[0], LINE_INTERVALS[1]);
        } else {
            self.counter.set_message(format!("questions. {news}"));
            self.counter.set_position(questions.into());
            self.due = elapsed + COUNTER_INTERVAL;
        }
    }
}
