//! The values of every position with the same pieces and the same quiet count.

use std::ops::Deref;

use super::block::{Block, Blocks, Row};
use super::team::Team;
use crate::book::cell;
use crate::book::layout::{self, Folding, Spots};
use crate::rules::{Board, ones};

/// Rows are stored in this order, and none is kept for a square that is taken:
///
/// ```text
/// class of the waiter's outer pieces → mover's outer pieces → mover's lane piece → a Row
/// ```
///
/// The waiter's pieces stand still during a ply, so all the positions that the mover can reach
/// from one class fit the processor's cache, and no move needs folding.
pub(super) struct Table<'a, Rows = &'a mut [Row]> {
    pub mover: Team,
    pub waiter: Team,
    pub folding: &'a Folding,
    pub rows: Rows,
}

impl Table<'_> {
    /// The number of rows in each class.
    #[inline(always)]
    pub fn class_rows(mover: Team, waiter: Team) -> usize {
        layout::arrangement_count(mover.outer_count() + 1, waiter.outer_count())
    }

    /// The number of rows in a whole table.
    pub fn size((mover, waiter): (Team, Team), foldings: &[Folding]) -> usize {
        foldings[waiter.outer_count()].classes.len() * Self::class_rows(mover, waiter)
    }

    /// The key of the table with the same pieces and the other side to move.
    pub fn reversed(&self) -> (u8, u8) {
        (self.waiter.roles, self.mover.roles)
    }

    pub fn class(&self, class: usize) -> &[Row] {
        let rows = Self::class_rows(self.mover, self.waiter);
        &self.rows[class * rows..][..rows]
    }

    /// The cell of a board that has this table's pieces.
    #[inline(always)]
    pub fn get(&self, board: Board) -> u8 {
        self.rows.as_flattened()[Self::place((&self.mover, &self.waiter), self.folding, board)]
    }

    /// Which of a table's cells is that of a board.
    #[inline(always)]
    pub fn place((mover, waiter): (&Team, &Team), folding: &Folding, board: Board) -> usize {
        let (class, symmetry) = folding.fold(waiter.spots(board.waiter));
        let taken = folding.classes[class].0.occupied(waiter.outer_count());
        let roles = mover.outer().iter().copied().chain([mover.lane()]);
        let row =
            layout::rank(class, roles.map(|role| symmetry.square(board.mover.square(role))), taken);
        row * size_of::<Row>() + usize::from(symmetry.square(board.waiter.square(waiter.lane())))
    }

    /// The same table, to read only.
    pub fn view(&self) -> Table<'_, &[Row]> {
        Table { mover: self.mover, waiter: self.waiter, folding: self.folding, rows: self.rows }
    }
}

impl<Rows: Deref<Target = [Row]>> Table<'_, Rows> {
    /// Looks at this table from one ply earlier, when its sides had the other parts.
    ///
    /// This table's mover stands on `still`. For each of the `arrivals` of the other side, that
    /// entry of `blocks` gets the values of arriving there.
    #[inline(always)]
    pub fn gather(&self, still: Spots, arrivals: &[Spots], blocks: &mut Blocks) {
        const BATCH: usize = 32;
        let rows = &*self.rows;
        let (still_count, arriving_count) = (self.mover.outer_count(), self.waiter.outer_count());
        let height = 16 - still_count - arriving_count;
        for batch in arrivals.chunks(BATCH) {
            // The rows are scattered in memory. Touching a batch first makes the waits overlap.
            let mut starts = [0; BATCH];
            for (start, &arrival) in starts.iter_mut().zip(batch) {
                let (class, symmetry) = self.folding.fold(arrival);
                let taken = arrival.image(symmetry).occupied(arriving_count);
                let still = still.image(symmetry).squares(still_count);
                *start = layout::rank(class, still, taken) * height;
            }
            let mut touched = 0;
            for start in starts {
                for row in [0, 4, 8, height - 1] {
                    touched ^= rows[start + row][0];
                }
            }
            std::hint::black_box(touched);

            for (&start, &arrival) in starts.iter().zip(batch) {
                let symmetry = self.folding.fold(arrival).1;
                let taken = arrival.image(symmetry).occupied(arriving_count)
                    | still.image(symmetry).occupied(still_count);
                // The stored rows are of a mirror image, and for the other player. So the squares
                // are mapped back, the values turned round, and the rows swapped with the columns.
                let undo = symmetry.undo_table();
                let mut stored = Block::filled(cell::ILLEGAL);
                for (row, square) in rows[start..][..height].iter().zip(ones(!taken)) {
                    *stored.row(undo[usize::from(square) % 16]) = *row;
                }
                for cell in stored.cells_mut() {
                    *cell = cell::one_ply_earlier(*cell);
                }
                let block = &mut blocks[arrival];
                for (row, &square) in stored.transposed().0.into_iter().zip(undo) {
                    *block.row(square) = row;
                }
            }
        }
    }
}
