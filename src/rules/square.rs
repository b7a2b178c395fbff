//! Squares and bitboards.

use std::fmt;

/// A set of squares, with one bit for each:
///
/// ```text
/// 4 | 12 13 14 15
/// 3 |  8  9 10 11
/// 2 |  4  5  6  7
/// 1 |  0  1  2  3
///      a  b  c  d
/// ```
pub(crate) type Bitboard = u16;

pub(crate) const CORNERS: Bitboard = 0b1001_0000_0000_1001;
pub(crate) const CENTRE: Bitboard = 0b0000_0110_0110_0000;

/// The set that holds one square. It is empty for [`OFF_BOARD`](super::OFF_BOARD).
#[inline(always)]
pub(crate) const fn bit(square: u8) -> Bitboard {
    (1u32 << (square & 31)) as u16
}

/// The numbers of the set bits, lowest first.
#[inline(always)]
pub(crate) fn ones(bits: impl Into<u64>) -> impl Iterator<Item = u8> {
    let mut bits = bits.into();
    std::iter::from_fn(move || {
        (bits != 0).then(|| {
            let lowest = bits.trailing_zeros() as u8;
            bits &= bits - 1;
            lowest
        })
    })
}

/// One of the 16 squares, `a1` to `d4`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(type = "string"))]
pub struct Square(pub(crate) u8);

impl Square {
    /// The square on a file and a rank, each counted from 0 to 3.
    pub fn new(file: u8, rank: u8) -> Option<Self> {
        (file < 4 && rank < 4).then(|| Self(rank * 4 + file))
    }

    /// Every square: `a1`, `b1`, … `d4`.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    /// The file, from 0 (`a`) to 3 (`d`).
    pub fn file(self) -> u8 {
        self.0 % 4
    }

    /// The rank, from 0 (`1`) to 3 (`4`).
    pub fn rank(self) -> u8 {
        self.0 / 4
    }

    #[inline]
    pub(crate) fn name(self) -> &'static str {
        #[rustfmt::skip]
        const NAMES: [&str; 16] = [
            "a1", "b1", "c1", "d1", "a2", "b2", "c2", "d2", "a3", "b3", "c3", "d3", "a4", "b4", "c4", "d4",
        ];
        NAMES[usize::from(self.0) % 16]
    }

    /// The squares of each rank as a diagram shows them: the fourth rank first.
    #[inline]
    pub(crate) fn rows() -> impl Iterator<Item = [Self; 4]> {
        [12, 8, 4, 0].into_iter().map(|a| [Self(a), Self(a + 1), Self(a + 2), Self(a + 3)])
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
