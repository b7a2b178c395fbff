//! Reads lines of bounded length.

use std::io::{self, BufRead};

use super::encoding::Encoding;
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

/// A line, without its ending.
#[derive(Debug)]
pub struct Line {
    /// Counted from 1.
    pub number: usize,
    /// The text, unless there is too much of it.
    pub text: Result<String, LineTooLong>,
}

/// Reads lines as people save them: ended by LF, CRLF or CR, in UTF-8, Latin-1 or UTF-16, with or
/// without a byte order mark. A line comes as soon as it has ended, or has passed the limit.
pub struct Lines<R> {
    reader: R,
    /// What was read, of which all from `start` on is still to come.
    buffer: Vec<u8>,
    start: usize,
    encoding: Encoding,
    is_pipe: bool,
    number: usize,
    after_return: bool,
    in_long_line: bool,
    limit: usize,
}

impl<R: BufRead> Lines<R> {
    /// Lines from `reader`.
    pub fn new(reader: R) -> Self {
        Self {
            reader,
            buffer: Vec::new(),
            start: 0,
            encoding: Encoding::Bytes,
            is_pipe: false,
            number: 0,
            after_return: false,
            in_long_line: false,
            limit: MAX_LINE,
        }
    }

    /// Lines from a program or a keyboard, all in the encoding of the first.
    pub fn of_pipe(reader: R) -> Self {
        Self { is_pipe: true, ..Self::new(reader) }
    }

    /// Allows longer lines, in a file that one of our programs wrote.
    pub fn with_limit(self, limit: usize) -> Self {
        Self { limit, ..self }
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
            let (rest, width) = (&self.buffer[self.start..], self.encoding.width());
            match self.encoding.find_break(rest) {
                Some(end) => self.pass_break(end),
                None => self.start += rest.len() / width * width,
            }
        }
        if self.after_return && self.next_unit() == Some(0x0a) {
            self.pass_break(0);
        }
    }

    fn next_unit(&self) -> Option<u16> {
        self.encoding.units(&self.buffer[self.start..]).next()
    }

    fn pass_break(&mut self, at: usize) {
        self.start += at;
        self.after_return = self.next_unit() == Some(0x0d);
        self.start += self.encoding.width();
        self.in_long_line = false;
    }

    /// The next line, if it has come already. It never waits for input.
    pub fn next_at_hand(&mut self) -> Option<Line> {
        self.read(false).unwrap_or_default()
    }

    fn read(&mut self, may_wait: bool) -> io::Result<Option<Line>> {
        let (mut has_more, mut searched) = (true, 0);
        loop {
            self.skip_leftovers();
            let rest = &self.buffer[self.start..];
            let is_fixed = self.is_pipe && self.number > 0;
            let encoding = if is_fixed { self.encoding } else { self.encoding.of_next(rest) };
            let end = encoding.find_break(&rest[searched..]).map(|at| searched + at);
            let is_last = !has_more && !rest.is_empty();
            if end.is_some() || is_last || rest.len() > self.limit * encoding.width() {
                self.encoding = encoding;
                return Ok(Some(self.take(end)));
            } else if encoding == Encoding::Bytes {
                searched = rest.len() & !1;
            }
            if !has_more || !may_wait {
                return Ok(None);
            }
            has_more = self.fill()?;
        }
    }

    /// The line up to the break at `end`, or else all that has been read.
    fn take(&mut self, mut end: Option<usize>) -> Line {
        let (rest, width) = (&self.buffer[self.start..], self.encoding.width());
        let mut line = &rest[..end.unwrap_or(rest.len())];
        // A file in UTF-16 may be joined to one whose last line has no ending.
        let starts_file = |&at: &usize| Encoding::marked(&rest[at..]).is_some();
        let may_hold_file = !self.is_pipe && width == 1 && line.contains(&0);
        if may_hold_file && let Some(at) = (1..line.len()).find(starts_file) {
            (line, end) = (&line[..at], None);
        }
        let text = self.encoding.decode(line);
        let is_long = line.len() > self.limit * width;
        self.after_return = false;
        match end {
            Some(end) => self.pass_break(end),
            None if is_long => self.in_long_line = true,
            None => self.start += line.len(),
        }
        self.number += 1;
        let text = if is_long { Err(LineTooLong::new(&text)) } else { Ok(text) };
        Line { number: self.number, text }
    }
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
        Lines::new(bytes).map(|line| line.unwrap().text.ok()).collect()
    }

    #[test]
    fn every_way_of_saving_reads_the_same() {
        let clean = read("Chloé\n\ncœur".as_bytes());
        assert_eq!(clean, ["Chloé", "", "cœur"].map(|line| Some(line.to_owned())));
        assert_eq!(read("\u{feff}Chloé\r\n\r\ncœur\r\n".as_bytes()), clean);
        assert_eq!(read(b"Chlo\xe9\r\rc\x9cur\r"), clean);
        let units = || "\u{feff}Chloé\r\n\r\ncœur".encode_utf16();
        assert_eq!(read(&units().flat_map(u16::to_le_bytes).collect::<Vec<_>>()), clean);
        assert_eq!(read(&units().flat_map(u16::to_be_bytes).collect::<Vec<_>>()), clean);
    }

    #[test]
    fn files_in_any_encodings_can_be_joined() {
        let text = "[White \"Chloé 中\"]\r\n\r\n1. Q@a1 *\r\n";
        let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
            format!("{mark}{text}").encode_utf16().flat_map(bytes).collect::<Vec<_>>()
        };
        let files = [
            text.into(),
            wide("", u16::to_le_bytes),
            wide("", u16::to_be_bytes),
            wide("\u{feff}", u16::to_le_bytes),
            format!("\u{feff}{text}").into(),
        ];
        let clean = read(text.repeat(2).as_bytes());
        for (first, second) in
            files.iter().flat_map(|first| files.iter().map(move |second| (first, second)))
        {
            assert_eq!(read(&[&first[..], second].concat()), clean, "{first:?} {second:?}");
        }
        assert_eq!(read(&[text.trim_end().as_bytes(), &files[3]].concat()), clean);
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
        let mut lines = Lines::new(io::BufReader::new(io::repeat(b'x')));
        assert!(lines.next().unwrap().unwrap().text.is_err());
    }
}
