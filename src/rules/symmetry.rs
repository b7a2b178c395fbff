//! The mirror images of a board, and the key that they share.

use super::{Action, Army, Board, Variant};

/// A way to turn or flip the board: first mirror files and ranks, then perhaps swap the two.
///
/// ```text
///     4      3   2   1   0
/// | swap | ranks | files |     a square is `rank * 4 + file`, so mirroring is an exclusive or
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symmetry(u8);

const SWAP: u8 = 16;

/// Swaps file and rank in each group of four bits.
#[inline(always)]
const fn swap_axes(squares: u32) -> u32 {
    (squares & 0x3333_3333) << 2 | squares >> 2 & 0x3333_3333
}

impl Symmetry {
    /// The symmetries of a variant, the identity first. A pawn keeps to its file, so it has no swap.
    pub fn all(variant: Variant) -> &'static [Self] {
        const ALL: [Symmetry; 8] = [
            Symmetry(0),
            Symmetry(3),
            Symmetry(12),
            Symmetry(15),
            Symmetry(SWAP),
            Symmetry(SWAP | 3),
            Symmetry(SWAP | 12),
            Symmetry(SWAP | 15),
        ];
        if variant == Variant::Pawn { &ALL[..4] } else { &ALL }
    }

    #[inline(always)]
    pub const fn square(self, square: u8) -> u8 {
        self.squares(square as u16) as u8 & 15
    }

    /// For each square, the one that [`square`](Self::square) maps to it.
    #[inline(always)]
    pub fn undo_table(self) -> &'static [u8; 16] {
        static UNDO: [[u8; 16]; 32] = {
            let mut table = [[0; 16]; 32];
            let mut entry = 0;
            while entry < 32 * 16 {
                let (symmetry, square) = (Symmetry((entry / 16) as u8), (entry % 16) as u8);
                table[entry / 16][symmetry.square(square) as usize] = square;
                entry += 1;
            }
            table
        };
        &UNDO[usize::from(self.0) % 32]
    }

    /// Maps four squares of four bits each.
    #[inline(always)]
    pub const fn squares(self, squares: u16) -> u16 {
        let mirrored = squares ^ (0x1111 * (self.0 & 15) as u16);
        if self.0 & SWAP == 0 { mirrored } else { swap_axes(mirrored as u32) as u16 }
    }

    #[inline(always)]
    pub fn action(self, action: Action) -> Action {
        Action::new(action.role(), self.square(action.to()))
    }

    /// The action that [`action`](Self::action) maps to this one.
    #[inline(always)]
    pub fn undo_action(self, action: Action) -> Action {
        Action::new(action.role(), self.undo_table()[usize::from(action.to())])
    }
}

impl Board {
    /// The number of bits in a key.
    pub const KEY_BITS: u32 = 45;

    /// A number that only this board and its mirror images have, and the symmetry that turns
    /// this board into the image that the number describes.
    ///
    /// ```text
    ///  44    40 39     32 31                0
    /// | quiet  | present | 8 squares, 4 bits |     quiet is 31 during placement
    /// ```
    #[inline(always)]
    pub fn key(self, variant: Variant) -> (u64, Symmetry) {
        let pack = |part: fn(Army) -> u32| part(self.mover) | part(self.waiter) << 4;
        let squares = pack(|army| army.0 & 0x0f0f_0f0f);
        let present = pack(Army::present_bytes);

        // Mirror the first piece into the a1–b2 corner, then take the smaller of the two swaps.
        let first = squares.checked_shr(present.trailing_zeros()).unwrap_or(0);
        let mirror = (first >> 1 & 0b0101) * 3;
        let mirrored = squares ^ (present * mirror);
        let swap = variant != Variant::Pawn && swap_axes(mirrored) < mirrored;
        let image = if swap { swap_axes(mirrored) } else { mirrored };

        let roles = u64::from(self.mover.roles() | self.waiter.roles() << 4);
        let quiet = if self.is_placing() { 31 } else { u64::from(self.quiet) };
        (
            u64::from(image) | roles << 32 | quiet << 40,
            Symmetry(mirror as u8 | (SWAP * u8::from(swap))),
        )
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::rules::Rules;

    #[test]
    fn keys_fold_mirror_images_and_nothing_else() {
        // By Burnside's lemma: each diagonal mirror fixes the 4·3·2 set-ups on its diagonal.
        let classes = [(Variant::Queen, (3360 + 2 * 24) / 8), (Variant::Pawn, 3360 / 4)];
        for (variant, classes) in classes {
            let rules = Rules::new(variant);
            let mut boards = vec![Board::EMPTY];
            for _ in 0..3 {
                boards = boards.iter().flat_map(|board| board.children(rules)).collect();
            }
            let keys: HashSet<_> = boards.iter().map(|board| board.key(variant).0).collect();
            assert_eq!(keys.len(), 6 * 4 * classes);
        }
    }

    #[test]
    fn a_symmetry_can_be_undone() {
        for symmetry in Symmetry::all(Variant::Queen) {
            for action in (0..64).map(Action) {
                assert_eq!(symmetry.undo_action(symmetry.action(action)), action);
            }
        }
    }
}
