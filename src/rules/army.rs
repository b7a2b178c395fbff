//! One side's four pieces.

use super::attacks::attacks;
use super::{Bitboard, Rules, Variant, bit};

/// The "square" of a piece that is in hand or captured.
pub(crate) const OFF_BOARD: u8 = 16;

const EACH_ROLE: u32 = 0x0101_0101;

/// Where one side's pieces stand, a byte for each role:
///
/// ```text
/// 31    24 23    16 15     8 7      0
/// | bishop | knight |  rook  | leader |    0 to 15, or OFF_BOARD
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Army(pub(super) u32);

impl Army {
    pub const EMPTY: Self = Self(EACH_ROLE * OFF_BOARD as u32);

    #[inline(always)]
    pub fn square(self, role: usize) -> u8 {
        (self.0 >> (8 * role)) as u8
    }

    #[inline(always)]
    pub fn with(self, role: usize, square: u8) -> Self {
        Self(self.0 & !(0xff << (8 * role)) | u32::from(square) << (8 * role))
    }

    #[inline(always)]
    pub fn occupied(self) -> Bitboard {
        bit(self.square(0)) | bit(self.square(1)) | bit(self.square(2)) | bit(self.square(3))
    }

    /// The roles on the board, a bit each.
    #[inline(always)]
    pub fn roles(self) -> u8 {
        // The product gathers one bit of each byte in the top byte.
        (self.present_bytes().wrapping_mul(0x0102_0408) >> 24) as u8
    }

    /// The roles off the board, a bit each.
    #[inline(always)]
    pub fn absent_roles(self) -> u8 {
        self.roles() ^ 0xf
    }

    /// The number of pieces on the board.
    #[inline(always)]
    pub fn count(self) -> u8 {
        (self.present_bytes().wrapping_mul(EACH_ROLE) >> 24) as u8
    }

    /// The total value of the pieces on the board.
    #[inline(always)]
    pub fn total(self, rules: Rules) -> u8 {
        (self.present_bytes().wrapping_mul(u32::from_be_bytes(rules.values())) >> 24) as u8
    }

    /// 1 in the byte of each piece on the board.
    #[inline(always)]
    pub(super) fn present_bytes(self) -> u32 {
        !self.0 >> 4 & EACH_ROLE
    }

    /// The role of the piece on `square`.
    #[inline(always)]
    pub fn role_at(self, square: u8) -> Option<usize> {
        // Bytes are below 0x20, so the subtraction keeps that bit only where they equal `square`.
        let flags = 0x20 * EACH_ROLE;
        let matches = (flags - (self.0 ^ (EACH_ROLE * u32::from(square)))) & flags;
        (matches != 0).then(|| matches.trailing_zeros() as usize / 8)
    }

    /// Every square that a piece of this side attacks or defends.
    #[inline(always)]
    pub fn attacks(self, variant: Variant, occupied: Bitboard) -> Bitboard {
        let pieces = variant.pieces();
        let mut attacked = 0;
        for (role, piece) in pieces.into_iter().enumerate() {
            attacked |= attacks(piece, self.square(role), occupied);
        }
        attacked
    }
}
