//! The solver's vector: 256 cells that differ only in where one piece of each side stands.
//!
//! Here each side has a rook and a knight. The knights are the lane pieces. This is the block in
//! which the mover's rook is on b1 and the waiter's on d1:
//!
//! ```text
//!                  the waiter's knight
//!                  a1  b1  c1  d1  a2  …  d4
//!   the      a1     x   x   ·   x   ·  …   ·     ·  the value of that position
//!   mover's  b1     x   x   x   x   x  …   x     x  two pieces on one square
//!   knight   c1     ·   x   x   x   ·  …   ·
//!            d1     x   x   x   x   x  …   x     A table stores no row that is all x.
//!            a2     ·   x   ·   x   x  …   ·
//!            …
//!            d4     ·   x   ·   x   ·  …   x
//! ```
//!
//! A move of the mover's knight from a1 to c2 leads from row a1 to row c2 of this block. A move of
//! the rook from b1 to b3 leads from each cell to the same cell of another block, except in row b2
//! and column b2, where a knight is in the way. So that move is tried in all 256 positions by one
//! [`raise`], under a mask from [`Paths`].

use std::ops::{Index, IndexMut};

use crate::book::layout::Spots;
use crate::rules::attacks::between;
use crate::rules::{Bitboard, bit, ones};

/// A cell for each square of the waiter's lane piece.
pub(super) type Row = [u8; 16];

/// A row for each square of the mover's lane piece.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(super) struct Block(pub [Row; 16]);

/// A block for each way that the mover's outer pieces can stand.
pub(super) struct Blocks(Vec<Block>);

impl Blocks {
    pub fn new() -> Self {
        Self(vec![Block::filled(0); Spots::INDICES])
    }
}

impl Index<Spots> for Blocks {
    type Output = Block;

    #[inline(always)]
    fn index(&self, spots: Spots) -> &Block {
        &self.0[spots.index()]
    }
}

impl IndexMut<Spots> for Blocks {
    #[inline(always)]
    fn index_mut(&mut self, spots: Spots) -> &mut Block {
        &mut self.0[spots.index()]
    }
}

/// Keeps the larger of each cell and its candidate, where `mask` is set.
#[inline(always)]
pub(super) fn raise<const N: usize>(cells: &mut [u8; N], candidates: &[u8; N], mask: &[u8; N]) {
    let mut raised = *cells;
    for lane in 0..N {
        raised[lane] = raised[lane].max(candidates[lane] & mask[lane]);
    }
    *cells = raised;
}

/// A mask that is set in the columns of `squares`.
#[inline(always)]
pub(super) fn columns(squares: Bitboard) -> Row {
    static SPREAD: [[u8; 8]; 256] = {
        let mut table = [[0; 8]; 256];
        let mut entry = 0;
        while entry < 256 * 8 {
            table[entry / 8][entry % 8] = ((entry / 8) >> (entry % 8) & 1) as u8 * 255;
            entry += 1;
        }
        table
    };
    zerocopy::transmute!([SPREAD[usize::from(squares & 0xff)], SPREAD[usize::from(squares >> 8)]])
}

impl Block {
    #[inline(always)]
    pub const fn filled(cell: u8) -> Self {
        Self([[cell; 16]; 16])
    }

    #[inline(always)]
    pub fn cells(&self) -> &[u8; 256] {
        zerocopy::transmute_ref!(&self.0)
    }

    #[inline(always)]
    pub fn cells_mut(&mut self) -> &mut [u8; 256] {
        zerocopy::transmute_mut!(&mut self.0)
    }

    #[inline(always)]
    pub fn row(&mut self, square: u8) -> &mut Row {
        &mut self.0[usize::from(square) % 16]
    }

    #[inline(always)]
    pub fn raise(&mut self, candidates: &Self, mask: &Self) {
        raise(self.cells_mut(), candidates.cells(), mask.cells());
    }

    /// Swaps rows and columns. Interleaving the two halves turns the eight bits of each cell's
    /// index by one place, and compilers know the instructions for it.
    #[inline(always)]
    pub fn transposed(mut self) -> Self {
        for _ in 0..4 {
            let old = *self.cells();
            for index in 0..128 {
                self.cells_mut()[2 * index] = old[index];
                self.cells_mut()[2 * index + 1] = old[index + 128];
            }
        }
        self
    }
}

/// For each move, a mask that is set where neither lane piece is in its way.
pub(super) struct Paths {
    /// Few paths differ, and sharing their masks keeps them in the fastest cache.
    masks: Vec<Block>,
    mask_of: [[u8; 16]; 16],
    to_lane_piece: Vec<Block>,
}

impl Paths {
    pub fn new() -> Self {
        let all = || (0..=255).map(|pair: u8| between(pair / 16, pair % 16));
        let mut paths: Vec<Bitboard> = all().collect();
        paths.sort_unstable();
        paths.dedup();
        let mut mask_of = [[0; 16]; 16];
        for (index, path) in mask_of.as_flattened_mut().iter_mut().zip(all()) {
            *index = paths.partition_point(|&other| other < path) as u8;
        }
        let mask = |path: Bitboard, open_columns: Bitboard| {
            let mut mask = Block([columns(open_columns); 16]);
            ones(path).for_each(|square| *mask.row(square) = [0; 16]);
            mask
        };
        Self {
            masks: paths.into_iter().map(|path| mask(path, !path)).collect(),
            mask_of,
            to_lane_piece: (0..=255)
                .zip(all())
                .map(|(pair, path)| mask(path, bit(pair % 16)))
                .collect(),
        }
    }

    /// As [`clear`](Self::clear), but set only where the waiter's lane piece stands on `to`.
    #[inline(always)]
    pub fn to_lane_piece(&self, from: u8, to: u8) -> &Block {
        &self.to_lane_piece[usize::from(from << 4 | to)]
    }

    /// The mask for a move from `from` to `to`.
    #[inline(always)]
    pub fn clear(&self, from: u8, to: u8) -> &Block {
        &self.masks[usize::from(self.mask_of[usize::from(from) % 16][usize::from(to) % 16])]
    }
}

/// A mask that is set where the waiter's lane piece has a square of its own, given the outer
/// pieces and the square of the mover's.
#[inline(always)]
pub(super) fn vacant_columns(outer: Bitboard, lane_square: u8) -> Row {
    columns(!(outer | bit(lane_square)))
}
