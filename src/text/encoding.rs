//! Tells the encodings that people save in apart, line by line, since files get joined.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// UTF-8, or Windows-1252 for a line that is not valid UTF-8.
    Bytes,
    Utf16Le,
    Utf16Be,
}

fn is_break(byte: u8) -> bool {
    byte == b'\n' || byte == b'\r'
}

impl Encoding {
    /// The bytes in a unit.
    pub fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    /// The unit that `bytes` start with.
    pub fn unit(self, bytes: &[u8]) -> Option<u16> {
        match self {
            Self::Bytes => bytes.first().map(|&byte| byte.into()),
            Self::Utf16Le => bytes.first_chunk().map(|&pair| u16::from_le_bytes(pair)),
            Self::Utf16Be => bytes.first_chunk().map(|&pair| u16::from_be_bytes(pair)),
        }
    }

    /// Where the first line break is.
    pub fn find_break(self, bytes: &[u8]) -> Option<usize> {
        if self == Self::Bytes {
            return bytes.iter().position(|&byte| is_break(byte));
        }
        bytes
            .chunks_exact(2)
            .position(|pair| matches!(self.unit(pair), Some(0x0a | 0x0d)))
            .map(|unit| 2 * unit)
    }

    /// The encoding of a byte order mark. Alone it could be stray bytes, so ASCII must follow it.
    pub fn marked(bytes: &[u8]) -> Option<Self> {
        match bytes {
            [0xff, 0xfe, _, 0, ..] => Some(Self::Utf16Le),
            [0xfe, 0xff, 0, ..] => Some(Self::Utf16Be),
            [0xef, 0xbb, 0xbf, ..] => Some(Self::Bytes),
            _ => None,
        }
    }

    /// The encoding of the line that starts `bytes`, when the last line had this one.
    pub fn of_next(self, bytes: &[u8]) -> Self {
        let start = &bytes[..bytes.len().min(8)];
        if let Some(marked) = Self::marked(bytes) {
            marked
        } else if start.contains(&0) {
            [Self::Utf16Le, Self::Utf16Be].into_iter().find(|wide| wide.fits(bytes)).unwrap_or(self)
        } else if start.len() == 8
            && start.is_ascii()
            && start.iter().any(|byte| b"[.@/".contains(byte))
        {
            // A line of Chinese in UTF-16 has no zeros either, but seldom looks like this.
            Self::Bytes
        } else {
            self
        }
    }

    /// Whether a line with no mark is in this form of UTF-16: it is mostly Latin, and ends as it should.
    fn fits(self, bytes: &[u8]) -> bool {
        let first_break = Self::Bytes.find_break(bytes).map(|at| at & !1);
        let line = &bytes[..first_break.map_or(bytes.len(), |at| bytes.len().min(at + 2))];
        let units = || line.chunks_exact(2).filter_map(|pair| self.unit(pair));
        let is_latin =
            2 * units().filter(|unit| (1..0x100).contains(unit)).count() > units().count();
        is_latin && self.find_break(line) == first_break && units().all(|unit| unit != 0)
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        if self != Self::Bytes {
            let units: Vec<u16> =
                bytes.chunks_exact(2).filter_map(|pair| self.unit(pair)).collect();
            return String::from_utf16_lossy(units.strip_prefix(&[0xfeff]).unwrap_or(&units));
        }
        let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
        str::from_utf8(bytes)
            .map_or_else(|_| bytes.iter().copied().map(windows_1252).collect(), String::from)
    }
}

/// Windows-1252 is Latin-1, with letters and punctuation in place of 32 control codes.
fn windows_1252(byte: u8) -> char {
    let extras = "€\u{81}‚ƒ„…†‡ˆ‰Š‹Œ\u{8d}Ž\u{8f}\u{90}‘’“”•–—˜™š›œ\u{9d}žŸ";
    let extra = byte.checked_sub(0x80).and_then(|index| extras.chars().nth(index.into()));
    extra.unwrap_or(char::from(byte))
}
