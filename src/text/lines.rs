//! Reads lines of bounded length.

use std::io::{self, BufRead, BufReader};

use super::decoder::Decoded;
use super::quote::quote;

/// The most bytes in a line of any input.
pub const MAX_LINE: usize = 64 * 1024;

/// A line of more than 64 KiB.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the line is longer than {} KiB: {}", MAX_LINE / 1024, quote(.start))]
#[non_exhaustive]
pub struct LineTooLong {
    /// The first words of the line.
    pub start: String,
}

impl LineTooLong {
    pub(crate) fn new(line: &str) -> Self {
        Self { start: line.trim().chars().take(200).collect() }
    }
}

/// Why a line cannot be read.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LineError {
    /// It is past the limit.
    #[error(transparent)]
    TooLong(LineTooLong),
    /// It is in another encoding. This is the line, with `\u{fffd}` in place of each bad byte.
    #[error("the text is not UTF-8, so save it as UTF-8: {}", quote(.0))]
    NotUtf8(String),
}

impl LineError {
    /// What could be read of the line.
    pub fn text(&self) -> &str {
        match self {
            Self::TooLong(LineTooLong { start: text }) | Self::NotUtf8(text) => text,
        }
    }
}

/// A line, without its ending.
#[derive(Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// The text, or why there is none.
    pub text: Result<String, LineError>,
}

/// The lines of a file or a pipe: in UTF-8, or in UTF-16 with a byte order mark.
pub fn lines(input: impl BufRead) -> Lines<impl BufRead> {
    Lines::of_utf8(BufReader::with_capacity(MAX_LINE, Decoded::new(input)))
}

/// Lines that end with LF, CRLF or CR. Each comes as soon as it has ended, or has passed the limit.
pub struct Lines<R> {
    reader: R,
    /// What was read, of which all from `start` on is still to come.
    buffer: Vec<u8>,
    start: usize,
    number: usize,
    after_return: bool,
    in_long_line: bool,
    limit: usize,
}

impl<R: BufRead> Lines<R> {
    /// For a string. Without the decoder, the WebAssembly is spared its tables.
    pub(crate) fn of_utf8(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            number: 0,
            after_return: false,
            in_long_line: false,
            limit: MAX_LINE,
        }
    }

    /// Allows longer lines, in a file that one of our programs wrote.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// The next line, if it has come already. It never waits for input.
    pub(crate) fn next_at_hand(&mut self) -> Option<Line> {
        self.read(false).unwrap_or_default()
    }

    fn read(&mut self, may_wait: bool) -> io::Result<Option<Line>> {
        let (mut has_more, mut searched) = (true, 0);
        loop {
            self.skip_leftovers();
            let rest = &self.buffer[self.start..];
            let end = find_break(&rest[searched..]).map(|at| searched + at);
            let is_last = !has_more && !rest.is_empty();
            if end.is_some() || is_last || rest.len() > self.limit {
                return Ok(Some(self.take(end)));
            } else if !has_more || !may_wait {
                return Ok(None);
            }
            searched = rest.len();
            has_more = self.fill()?;
        }
    }

    /// Reads more. Returns `false` at the end.
    fn fill(&mut self) -> io::Result<bool> {
        self.buffer.drain(..std::mem::take(&mut self.start));
        let more = loop {
            match self.reader.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                more => break more?,
            }
        };
        let count = more.len().min(MAX_LINE);
        self.buffer.extend_from_slice(&more[..count]);
        self.reader.consume(count);
        Ok(count > 0)
    }

    /// Passes over the rest of a long line, and the LF of a CRLF.
    fn skip_leftovers(&mut self) {
        if self.in_long_line {
            match find_break(&self.buffer[self.start..]) {
                Some(end) => self.pass_break(end),
                None => self.start = self.buffer.len(),
            }
        }
        if self.after_return && self.buffer.get(self.start) == Some(&b'\n') {
            self.pass_break(0);
        }
    }

    fn pass_break(&mut self, at: usize) {
        self.after_return = self.buffer[self.start + at] == b'\r';
        self.start += at + 1;
        self.in_long_line = false;
    }

    /// The line up to the break at `end`, or else all that has been read.
    fn take(&mut self, end: Option<usize>) -> Line {
        let rest = &self.buffer[self.start..];
        let line = &rest[..end.unwrap_or(rest.len())];
        let is_long = line.len() > self.limit;
        let text = match str::from_utf8(line) {
            _ if is_long => {
                Err(LineError::TooLong(LineTooLong::new(&String::from_utf8_lossy(line))))
            }
            Ok(text) => Ok(text.into()),
            Err(_) => Err(LineError::NotUtf8(String::from_utf8_lossy(line).into())),
        };
        self.after_return = false;
        match end {
            Some(end) => self.pass_break(end),
            None => (self.start, self.in_long_line) = (self.buffer.len(), is_long),
        }
        self.number += 1;
        Line { number: self.number, text }
    }
}

fn find_break(bytes: &[u8]) -> Option<usize> {
    bytes.iter().position(|byte| matches!(byte, b'\n' | b'\r'))
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true).transpose()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(bytes: &[u8]) -> Vec<Option<String>> {
        lines(bytes).map(|line| line.unwrap().text.ok()).collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = read("Chloé\n\ncœur".as_bytes());
        assert_eq!(clean, ["Chloé", "", "cœur"].map(|line| Some(line.to_owned())));
        assert_eq!(read("\u{feff}Chloé\r\n\r\ncœur\r\n".as_bytes()), clean);
        assert_eq!(read("Chloé\r\rcœur\r".as_bytes()), clean);
        let units = || "\u{feff}Chloé\r\n\r\ncœur".encode_utf16();
        assert_eq!(read(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
        assert_eq!(read(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), clean);
    }

    #[test]
    fn malformed_text_costs_only_its_line() {
        let [first, last] = ["a", "c"].map(|line| Some(line.to_owned()));
        assert_eq!(read(b"a\nChlo\xe9\nc"), [first.clone(), None, last.clone()]);
        assert_eq!(read(b"\xff\xfea\0\n\0\0\xd8\n\0c\0"), [first.clone(), None, last]);
        assert_eq!(read(b"a\n\xc3"), [first, None]);
        assert_eq!(read(b"\xef"), [None]);
        assert_eq!(read("\u{fffd}".as_bytes()), [Some("\u{fffd}".into())]);
    }

    #[test]
    fn stray_zeros_cost_only_their_line() {
        assert_eq!(read(b"a\0b\0\nisready\n")[1].as_deref(), Some("isready"));
    }

    #[test]
    fn a_long_line_is_refused_and_the_next_is_read() {
        let longest = "x".repeat(MAX_LINE);
        let lines = read(format!("{longest}\n{longest}yyy\r\nnext").as_bytes());
        assert_eq!(lines, [Some(longest), None, Some("next".into())]);
    }

    #[test]
    fn a_line_without_end_is_refused_before_it_ends() {
        let mut lines = lines(BufReader::new(io::repeat(b'x')));
        assert!(lines.next().unwrap().unwrap().text.is_err());
    }
}
