//! The end of what an engine printed on stderr, which often names its exception.

use std::collections::VecDeque;

use super::transcript::{MAX_LINE_CHARS, cut};

const MAX_LINES: usize = 8;
/// A stack trace is a run of indented lines. Python puts the exception after it, and Java before.
const MAX_FRAME_LINES: usize = 3;

#[derive(Default)]
pub struct StderrTail {
    lines: VecDeque<String>,
    /// How many of the last ones were indented.
    frame_lines: usize,
    /// The first line since the last question. Go names its panic there, and then prints a trace
    /// that is not all indented.
    first_line: Option<String>,
}

impl StderrTail {
    pub fn add(&mut self, line: &str) {
        let is_frame = line.starts_with([' ', '\t']);
        if is_frame && !line.contains(char::is_alphanumeric) {
            // It only underlines the code above it.
            return;
        }
        if !is_frame {
            self.frame_lines = 0;
        } else if self.frame_lines < MAX_FRAME_LINES {
            self.frame_lines += 1;
        } else {
            // The first line of the run stays, with the last ones: either end may be the innermost.
            self.lines.remove(self.lines.len() + 1 - MAX_FRAME_LINES);
        }
        let line = cut(line, MAX_LINE_CHARS);
        self.first_line.get_or_insert_with(|| line.clone());
        self.lines.push_back(line);
        if self.lines.len() > MAX_LINES {
            self.lines.pop_front();
        }
    }

    pub fn note_question(&mut self) {
        self.first_line = None;
    }

    pub fn lines(&self) -> Vec<String> {
        let pushed_out = self.first_line.iter().filter(|line| !self.lines.contains(line));
        pushed_out.chain(&self.lines).cloned().collect()
    }
}
