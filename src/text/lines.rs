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
            number: 0,
            after_return: false,
            in_long_line: false,
            limit: MAX_LINE,
        }
    }

    /// Allows longer lines, in a file that one of our programs wrote.
    #[cfg(feature = "cli")]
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

    /// Passes over the LF of a CRLF, and the rest of a long line. Returns whether that is all done.
    fn skip_leftovers(&mut self) -> bool {
        let width = self.encoding.width();
        if self.in_long_line {
            let rest = &self.buffer[self.start..];
            let Some(end) = self.encoding.find_break(rest) else {
                self.start += rest.len() / width * width;
                return false;
            };
            self.in_long_line = false;
            self.pass_break(end);
        }
        let Some(unit) = self.encoding.unit(&self.buffer[self.start..]) else {
            return !self.after_return;
        };
        if std::mem::take(&mut self.after_return) && unit == u16::from(b'\n') {
            self.start += width;
        }
        true
    }

    fn pass_break(&mut self, at: usize) {
        self.after_return =
            self.encoding.unit(&self.buffer[self.start + at..]) == Some(b'\r'.into());
        self.start += at + self.encoding.width();
    }

    /// The next line, if it has come already. It never waits for input.
    pub fn next_at_hand(&mut self) -> Option<Line> {
        self.read(false).unwrap_or_default()
    }

    fn read(&mut self, may_wait: bool) -> io::Result<Option<Line>> {
        let (mut has_more, mut searched) = (true, 0);
        loop {
            if self.skip_leftovers() {
                let rest = &self.buffer[self.start..];
                let encoding = self.encoding.of_next(rest);
                searched *=
                    usize::from(std::mem::replace(&mut self.encoding, encoding) == encoding);
                let end = encoding.find_break(&rest[searched..]).map(|at| searched + at);
                if end.is_some()
                    || rest.len() > self.limit * encoding.width()
                    || !has_more && !rest.is_empty()
                {
                    return Ok(Some(self.take(end)));
                }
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
        if width == 1
            && line.contains(&0)
            && let Some(at) = (1..line.len())
                .find(|&at| Encoding::marked(&rest[at..]).is_some_and(|next| next.width() == 2))
        {
            (line, end) = (&line[..at], None);
        }
        let (text, length) = (self.encoding.decode(line), line.len());
        let is_long = length > self.limit * width;
        match end {
            Some(end) => self.pass_break(end),
            None if is_long => self.in_long_line = true,
            None => self.start += length,
        }
        self.number += 1;
        Line {
            number: self.number,
            text: if is_long { Err(LineTooLong::new(&text)) } else { Ok(text) },
        }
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
