//! The file format of a book.
//!
//! Numbers are little-endian. Version 1:
//!
//! ```text
//!  0  magic     8 bytes
//!  8  version   u32
//! 12  length    u32, of the whole file
//! 16  checksum  u32, the CRC-32 of all that follows it
//! 20  rules     variant, QuietLimit, PawnValue, KingPlacement: a byte each
//! 24  offsets   u32 for each slot of `Section`: where it starts in the file, or 0
//!     sections  each as `packed` describes
//! ```

use std::borrow::Cow;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::layout::{Folding, MAX_FOLDED};
use super::section::Section;
use super::{cell, packed};
use crate::rules::{Board, Rules, Value, Variant};

const MAGIC: &[u8; 8] = b"CQBOOK\r\n";
const VERSION: u32 = 1;
const VERSION_AT: usize = 8;
const LENGTH_AT: usize = 12;
const CHECKSUM_AT: usize = 16;
const RULES_AT: usize = 20;
const OFFSETS_AT: usize = 24;
const SECTIONS_AT: usize = OFFSETS_AT + 4 * Section::SLOTS;
const MAX_BYTES: usize = 64 << 20;

/// Why a file cannot serve as a book.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum BookError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is not a ChessQuito book")]
    NotABook,
    #[error("it has format version {0}, and this program reads version {VERSION}")]
    Version(u32),
    #[error("it is cut short, after {0} bytes")]
    Cut(usize),
    #[error("it is damaged: {0}")]
    Damaged(&'static str),
    #[error("it was made for {book}, and the rules are {wanted}")]
    OtherRules { book: Rules, wanted: Rules },
}

/// Exact values for one set of rules. With its book, the engine answers any position at once.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Book, BookError, Rules};
///
/// let bytes = Book::embedded(Rules::default()).unwrap().as_bytes();
/// assert_eq!(Book::from_bytes(bytes.to_vec())?.rules(), Rules::default());
/// assert!(matches!(Book::from_bytes(bytes[..100].to_vec()), Err(BookError::Cut(100))));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Book {
    bytes: Cow<'static, [u8]>,
    rules: Rules,
    foldings: [Folding; MAX_FOLDED + 1],
}

impl Book {
    /// Reads and checks a file that holds the [bytes](Self::as_bytes) of a book.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, BookError> {
        let mut bytes = Vec::new();
        File::open(path)?.take(MAX_BYTES as u64).read_to_end(&mut bytes)?;
        Self::from_bytes(bytes)
    }

    /// Checks the contents of a book file.
    pub fn from_bytes(bytes: Vec<u8>) -> Result<Self, BookError> {
        if bytes.is_empty() || !MAGIC.starts_with(&bytes[..bytes.len().min(MAGIC.len())]) {
            return Err(BookError::NotABook);
        }
        let field = |at| number(&bytes, at).ok_or(BookError::Cut(bytes.len()));
        if field(VERSION_AT)? != VERSION {
            return Err(BookError::Version(field(VERSION_AT)?));
        }
        let length = field(LENGTH_AT)? as usize;
        if bytes.len() < length.max(SECTIONS_AT) {
            return Err(BookError::Cut(bytes.len()));
        } else if bytes.len() > length {
            return Err(BookError::Damaged("it is longer than its header says"));
        } else if crc32fast::hash(&bytes[RULES_AT..]) != field(CHECKSUM_AT)? {
            return Err(BookError::Damaged("its checksum does not match"));
        }
        let rules = read_rules(field(RULES_AT)?.to_le_bytes());
        Ok(Self::trusted(bytes.into(), rules.ok_or(BookError::Damaged("its rules are unknown"))?))
    }

    /// The contents of the book's file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The rules that the book was made for.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// Checks that the book is for these rules. Those that the variant does not use are ignored.
    pub fn check_rules(&self, wanted: Rules) -> Result<(), BookError> {
        let fits = self.rules == wanted.essential();
        if fits { Ok(()) } else { Err(BookError::OtherRules { book: self.rules, wanted }) }
    }

    /// Skips the checks, which would read every byte.
    pub(super) fn trusted(bytes: Cow<'static, [u8]>, rules: Rules) -> Self {
        Self { bytes, rules, foldings: Folding::all(rules.variant()) }
    }

    /// A book of packed sections.
    pub(crate) fn assemble(rules: Rules, sections: &[(Section, Vec<u8>)]) -> Self {
        let rules = rules.essential();
        let mut bytes = MAGIC.to_vec();
        bytes.resize(SECTIONS_AT, 0);
        let set = |bytes: &mut [u8], at: usize, number: u32| {
            bytes[at..at + 4].copy_from_slice(&number.to_le_bytes());
        };
        for (section, packed) in sections {
            let start = bytes.len() as u32;
            set(&mut bytes, OFFSETS_AT + 4 * section.slot(), start);
            bytes.extend(packed);
        }
        let length = bytes.len() as u32;
        set(&mut bytes, VERSION_AT, VERSION);
        set(&mut bytes, LENGTH_AT, length);
        set(&mut bytes, RULES_AT, u32::from_le_bytes(write_rules(rules)));
        let checksum = crc32fast::hash(&bytes[RULES_AT..]);
        set(&mut bytes, CHECKSUM_AT, checksum);
        Self::trusted(bytes.into(), rules)
    }

    /// The value of an unfinished game, if the book holds it.
    #[inline(always)]
    pub(crate) fn value(&self, board: Board) -> Option<Value> {
        let section = Section::of(board)?;
        let start = number(&self.bytes, OFFSETS_AT + 4 * section.slot()).filter(|&at| at != 0)?;
        let (index, count) = section.locate(board, &self.foldings);
        cell::decode(packed::get(self.bytes.get(start as usize..)?, count, index)?)
    }
}

impl fmt::Debug for Book {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Book({})", self.rules)
    }
}

fn number(bytes: &[u8], at: usize) -> Option<u32> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?))
}

/// Version 1 has no room for another house rule. `docs/architecture.md` says how to make some.
fn write_rules(rules: Rules) -> [u8; 4] {
    let [quiet_limit, pawn_value, king_placement] = rules.to_array();
    [rules.variant() as u8, quiet_limit, pawn_value, king_placement]
}

fn read_rules([variant, values @ ..]: [u8; 4]) -> Option<Rules> {
    let variant = *Variant::ALL.get(usize::from(variant))?;
    Rules::from_values(variant, values).ok().map(Rules::essential)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::HouseRule;

    #[test]
    fn the_header_keeps_every_value_of_every_house_rule() {
        for variant in Variant::ALL {
            for rule in HouseRule::ALL {
                for value in rule.range() {
                    let rules =
                        Rules::new(variant).with_house_rule(rule.name, &rule.spell(value)).unwrap();
                    let bytes = Book::assemble(rules, &[]).as_bytes().to_vec();
                    assert_eq!(Book::from_bytes(bytes).unwrap().rules(), rules.essential());
                }
            }
        }
    }
}
