//! The last lines that passed between the runner and an engine, to show beside a fault.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use chessquito_core::text::printable;

const MAX_LINES: usize = 10;
pub(super) const MAX_LINE_CHARS: usize = 400;

/// A text that was too long ends in an ellipsis. By that, a page knows the start of a secret.
pub(super) fn cut(text: &str, most_chars: usize) -> String {
    let end = text.char_indices().nth(most_chars);
    end.map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

/// Hears every line, marked `>` if it was sent, `<` if it was received, and `!` if it came on stderr.
/// No engine is charged for the time that it blocks.
pub type Listener = Arc<dyn Fn(char, &str) + Send + Sync>;

#[derive(Clone, serde::Serialize)]
pub struct TranscriptLine {
    /// As a [`Listener`] hears it.
    pub mark: char,
    pub text: String,
}

/// Its clones are the same transcript.
#[derive(Clone, Default)]
pub struct Transcript(Arc<Mutex<VecDeque<TranscriptLine>>>);

impl Transcript {
    /// A listener that adds the lines which have one of these marks.
    pub fn listener(&self, marks: &'static str) -> Listener {
        let transcript = self.clone();
        Arc::new(move |mark, text| {
            if marks.contains(mark) {
                transcript.add(mark, text);
            }
        })
    }

    pub fn lines(&self) -> Vec<TranscriptLine> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).iter().cloned().collect()
    }

    /// Search output gives way first, so that it cannot push the question out.
    fn add(&self, mark: char, text: &str) {
        let text = cut(&printable(text), MAX_LINE_CHARS);
        let mut lines = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        lines.push_back(TranscriptLine { mark, text });
        if lines.len() > MAX_LINES {
            let is_question =
                |line: &TranscriptLine| line.mark == '>' && line.text.starts_with("position");
            let question = lines.iter().rposition(is_question).unwrap_or(0);
            let answer = lines.iter().position(|line| line.mark != '>').unwrap_or(0);
            lines.remove(if question > 0 { 0 } else { answer });
        }
    }
}
