//! Tells the encodings that people save in apart, line by line, since files get joined.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Encoding {
    /// UTF-8, or Windows-1252 for a line that is not valid UTF-8.
    Bytes,
    Utf16Le,
    Utf16Be,
}

impl Encoding {
    /// The bytes in a unit.
    pub fn width(self) -> usize {
        if self == Self::Bytes { 1 } else { 2 }
    }

    /// The whole units of `bytes`.
    pub fn units(self, bytes: &[u8]) -> impl Iterator<Item = u16> {
        bytes.chunks_exact(self.width()).map(move |unit| match self {
            Self::Bytes => unit[0].into(),
            Self::Utf16Le => u16::from_le_bytes([unit[0], unit[1]]),
            Self::Utf16Be => u16::from_be_bytes([unit[0], unit[1]]),
        })
    }

    /// Where the first line break is.
    pub fn find_break(self, bytes: &[u8]) -> Option<usize> {
        let index = self.units(bytes).position(|unit| matches!(unit, 0x0a | 0x0d))?;
        Some(index * self.width())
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
        let is_sign = |byte| b"[.@/".contains(byte);
        if let Some(marked) = Self::marked(bytes) {
            marked
        } else if start.contains(&0) {
            [Self::Utf16Le, Self::Utf16Be].into_iter().find(|wide| wide.fits(bytes)).unwrap_or(self)
        } else if start.len() == 8 && start.is_ascii() && start.iter().any(is_sign) {
            // A line of Chinese in UTF-16 has no zeros either, but seldom looks like this.
            Self::Bytes
        } else {
            self
        }
    }

    /// Whether a line with no mark is in this form of UTF-16: it is mostly Latin, and ends as it should.
    fn fits(self, bytes: &[u8]) -> bool {
        // The other half of a last unit may be on its way.
        let bytes = &bytes[..bytes.len() & !1];
        let end = Self::Bytes.find_break(bytes).map(|at| at & !1);
        let line = end.and_then(|at| bytes.get(..at.max(6) + 2)).unwrap_or(bytes);
        let latin = self.units(line).filter(|unit| (1..0x100).contains(unit)).count();
        // One stray NUL in each line never puts a letter between two.
        let has_letter = bytes.windows(3).take(64).any(|three| matches!(three, [0, 32..=255, 0]));
        has_letter && latin > line.len() / 4 && self.find_break(line) == end
    }

    pub fn decode(self, bytes: &[u8]) -> String {
        if self != Self::Bytes {
            let units: Vec<u16> = self.units(bytes).collect();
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
    extra.unwrap_or(byte.into())
}
