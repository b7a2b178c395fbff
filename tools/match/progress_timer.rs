//! When to show progress: often on a terminal, and elsewhere in lines that come ever more seldom.

use std::time::{Duration, Instant};

use indicatif::ProgressBar;

const BAR_INTERVAL: Duration = Duration::from_millis(100);
const MIN_LINE_INTERVAL: Duration = Duration::from_secs(5);
const MAX_LINE_INTERVAL: Duration = Duration::from_secs(60);

pub struct ProgressTimer {
    start: Instant,
    /// When to say something next, from the start.
    due: Duration,
    has_bar: bool,
}

impl ProgressTimer {
    pub fn start(bar: &ProgressBar) -> Self {
        let has_bar = !bar.is_hidden();
        let due = if has_bar { Duration::ZERO } else { MIN_LINE_INTERVAL };
        Self { start: Instant::now(), due, has_bar }
    }

    /// The time since the start, if progress is to be shown now.
    pub fn tick(&mut self) -> Option<Duration> {
        let elapsed = self.start.elapsed();
        if elapsed < self.due {
            return None;
        }
        let line_interval = elapsed.clamp(MIN_LINE_INTERVAL, MAX_LINE_INTERVAL);
        self.due = elapsed + if self.has_bar { BAR_INTERVAL } else { line_interval };
        Some(elapsed)
    }
}
