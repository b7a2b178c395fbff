//! Text from outside: reading it in bounded lines, and quoting it in errors.

use std::io::{self, BufRead, Read};

/// The most bytes in a line of any input.
pub const MAX_LINE: usize = 64 * 1024;

/// `text` in quotes, on one line and cut to a length that suits an error message.
pub fn quote(text: &str) -> String {
    const MAX_QUOTED: usize = 80;
    let shown: String = text.chars().take(MAX_QUOTED).collect();
    format!("\"{}{}\"", printable(&shown), if shown.len() < text.len() { "…" } else { "" })
}

/// `text` with its control characters spelled out, so that it cannot steer a terminal.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// The items, with a space between each two.
#[cfg(feature = "protocol")]
pub fn spaced(items: impl IntoIterator<Item: ToString>) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ")
}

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

#[derive(Clone, Copy)]
enum Encoding {
    /// UTF-8, or Windows-1252 for a line that is not valid UTF-8.
    Bytes,
    Utf16(fn([u8; 2]) -> u16),
}

/// Reads lines as people save them: ended by LF, CRLF or CR, in UTF-8, Latin-1 or UTF-16, with or
/// without a byte order mark. A long line is reported as soon as it passes the limit.
pub struct Lines<R> {
    reader: R,
    encoding: Option<Encoding>,
    units: Vec<u16>,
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
            encoding: None,
            units: Vec::new(),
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

    fn encoding(&mut self) -> io::Result<Encoding> {
        if let Some(encoding) = self.encoding {
            return Ok(encoding);
        }
        // The mark alone could be stray bytes, so an ASCII character must follow it.
        let encoding = match self.reader.fill_buf()? {
            [0xff, 0xfe, _, 0, ..] => Encoding::Utf16(u16::from_le_bytes),
            [0xfe, 0xff, 0, ..] => Encoding::Utf16(u16::from_be_bytes),
            _ => Encoding::Bytes,
        };
        Ok(*self.encoding.insert(encoding))
    }

    fn next_unit(&mut self, encoding: Encoding) -> io::Result<Option<u16>> {
        let mut bytes = Read::bytes(&mut self.reader);
        let Some(first) = bytes.next().transpose()? else { return Ok(None) };
        Ok(match encoding {
            Encoding::Bytes => Some(first.into()),
            Encoding::Utf16(join) => bytes.next().transpose()?.map(|second| join([first, second])),
        })
    }

    fn read(&mut self) -> io::Result<Option<Line>> {
        let encoding = self.encoding()?;
        self.units.clear();
        while self.units.len() <= self.limit {
            let Some(unit) = self.next_unit(encoding)? else {
                if self.units.is_empty() {
                    return Ok(None);
                }
                break;
            };
            let (is_return, is_feed) = (unit == u16::from(b'\r'), unit == u16::from(b'\n'));
            if std::mem::replace(&mut self.after_return, is_return) && is_feed {
                continue;
            }
            if self.in_long_line {
                self.in_long_line = !(is_return || is_feed);
            } else if is_return || is_feed {
                break;
            } else {
                self.units.push(unit);
            }
        }
        self.number += 1;
        self.in_long_line = self.units.len() > self.limit;
        let mut text = decode(&self.units, encoding);
        if text.starts_with('\u{feff}') {
            text.remove(0);
        }
        let text = if self.in_long_line { Err(LineTooLong::new(&text)) } else { Ok(text) };
        Ok(Some(Line { number: self.number, text }))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = io::Result<Line>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read().transpose()
    }
}

fn decode(units: &[u16], encoding: Encoding) -> String {
    match encoding {
        Encoding::Utf16(_) => String::from_utf16_lossy(units),
        Encoding::Bytes => String::from_utf8(units.iter().map(|&unit| unit as u8).collect())
            .unwrap_or_else(|error| {
                let bytes = error.as_bytes();
                let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
                bytes.iter().copied().map(windows_1252).collect()
            }),
    }
}

/// Windows-1252 is Latin-1, with letters and punctuation in place of 32 control codes.
fn windows_1252(byte: u8) -> char {
    let extras = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let extra = byte.checked_sub(0x80).and_then(|index| extras.chars().nth(index.into()));
    extra.unwrap_or(char::from(byte))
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
