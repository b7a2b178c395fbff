//! How far the search has come, on stderr: a counter on a terminal, and elsewhere a line now and then.

use chessquito_core::text::counted;
use chessquito_host::{progress_bar, warn};
use indicatif::ProgressBar;

use crate::progress_timer::ProgressTimer;

pub struct RefuteProgress {
    counter: ProgressBar,
    timer: ProgressTimer,
}

impl RefuteProgress {
    pub fn new() -> Self {
        let counter = progress_bar(None);
        Self { timer: ProgressTimer::start(&counter), counter }
    }

    pub fn update(&mut self, questions: u32, waiting: usize, has_draw: bool) {
        let Some(elapsed) = self.timer.tick() else { return };
        let state = if has_draw { "Found a draw, and looking for a win" } else { "No game yet" };
        let news = format!("{state}. Positions waiting: {waiting}");
        if self.counter.is_hidden() {
            let questions = counted(questions.into(), "question");
            warn(format_args!("Asked {questions} in {} s. {news}", elapsed.as_secs()));
        } else {
            self.counter.set_message(format!("questions. {news}"));
            self.counter.set_position(questions.into());
        }
    }
}
