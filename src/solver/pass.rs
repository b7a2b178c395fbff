//! One pass over a table: its classes are shared among the threads, and each is filled by a kernel.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use rayon::prelude::*;

use super::SolveError;
use super::block::{Block, Blocks, Paths, Row, vacant_columns};
use super::store::Tables;
use super::table::Table;
use super::team::Team;
use crate::book::cell;
use crate::book::layout::{self, Folding, MAX_FOLDED, Spots};
use crate::rules::{Army, Bitboard, Board, Rules, ones};
use crate::stop::StopHandle;
use crate::vector::Vectors;

/// The memory that each thread works in, at most.
pub(super) const SCRATCH_BYTES: usize = 4 << 20;

/// Mate comes before the quiet limit, so with kings the layer at the limit has to be worked out.
pub(super) fn highest_layer(rules: Rules) -> u8 {
    rules.quiet_limit() - u8::from(!rules.has_kings())
}

/// Runs `pass` on each table, on all threads.
pub(super) fn for_each_table(
    tables: &mut Tables,
    pass: impl Fn(&mut Table) -> Result<(), SolveError> + Sync,
) -> Result<(), SolveError> {
    tables.par_iter_mut().try_for_each(|(_, table)| pass(table))
}

/// What every pass of one solve shares.
pub(super) struct Passes<'a> {
    pub rules: Rules,
    pub vectors: Vectors,
    pub paths: Paths,
    pub foldings: [Folding; MAX_FOLDED + 1],
    /// Without it, a pass runs on the caller's thread alone.
    pub is_parallel: bool,
    pub scratch: Mutex<Vec<Scratch>>,
    rows_done: AtomicU64,
    rows_planned: AtomicU64,
    stop: &'a StopHandle,
    progress: &'a (dyn Fn(f64) + Sync),
}

/// A thread's working space.
pub(super) struct Scratch {
    /// The values of arriving at each position.
    pub arrivals: Blocks,
    /// The best move found so far from each position.
    pub best: Blocks,
}

impl Scratch {
    #[inline(always)]
    pub fn forget_best(&mut self, class: &Class) {
        for &origin in &class.origins {
            self.best[origin] = Block::filled(cell::NO_MOVE);
        }
    }
}

/// The part of a table in which the waiter's outer pieces stand in one way.
pub(super) struct Class {
    pub index: usize,
    pub mover: Team,
    pub waiter: Team,
    /// The waiter's outer pieces.
    pub still: Army,
    /// Where the mover's outer pieces can stand, in the order of the rows.
    pub origins: Vec<Spots>,
}

impl Class {
    /// The squares of the outer pieces of both sides.
    #[inline(always)]
    pub fn outer_squares(&self, origin: Spots) -> Bitboard {
        self.still.occupied() | origin.occupied(self.mover.outer_count())
    }

    /// The number of rows for each origin.
    #[inline(always)]
    pub fn height(&self) -> usize {
        16 - self.mover.outer_count() - self.waiter.outer_count()
    }

    /// A board with these pieces, for the rules that do not depend on squares.
    pub fn any_board(&self) -> Board {
        Board {
            mover: self.mover.anywhere(),
            waiter: self.waiter.anywhere(),
            quiet: 0,
            drops_left: 0,
        }
    }

    /// Writes the blocks as rows, with the cells where pieces collide marked illegal.
    #[inline(always)]
    pub fn store(&self, blocks: &Blocks, rows: &mut [Row]) {
        for (&origin, rows) in self.origins.iter().zip(rows.chunks_exact_mut(self.height())) {
            let outer = self.outer_squares(origin);
            for (row, square) in rows.iter_mut().zip(ones(!outer)) {
                let best = &blocks[origin].0[usize::from(square) % 16];
                let vacant = vacant_columns(outer, square);
                *row = std::array::from_fn(|column| best[column] | !vacant[column]);
            }
        }
    }
}

impl<'a> Passes<'a> {
    pub fn new(
        rules: Rules,
        vectors: Vectors,
        stop: &'a StopHandle,
        progress: &'a (dyn Fn(f64) + Sync),
    ) -> Self {
        Self {
            rules,
            vectors,
            paths: Paths::new(),
            foldings: Folding::all(rules.variant()),
            is_parallel: true,
            scratch: Mutex::default(),
            rows_done: AtomicU64::new(0),
            rows_planned: AtomicU64::new(0),
            stop,
            progress,
        }
    }

    /// Says how many rows all the passes will fill, which is the measure of progress.
    pub fn expect_rows(&self, rows: usize) {
        self.rows_planned.store(rows as u64, Relaxed);
    }

    /// Fills each class of `table` with `kernel`, which must be `#[inline(always)]`.
    pub fn pass(
        &self,
        table: &mut Table,
        kernel: impl Fn(&Class, &mut Scratch, &mut [Row]) + Sync,
    ) -> Result<(), SolveError> {
        let (mover, waiter, folding) = (table.mover, table.waiter, table.folding);
        let fill = |(index, rows): (usize, &mut [Row])| {
            if self.stop.is_stopped() {
                return Err(SolveError::Stopped);
            }
            let still = waiter.army(folding.classes[index].0);
            let origins = layout::arrangements(mover.outer_count(), still.occupied());
            let class = Class { index, mover, waiter, still, origins };

            let pool = || self.scratch.lock().unwrap_or_else(PoisonError::into_inner);
            let spare = pool().pop();
            let mut scratch =
                spare.unwrap_or_else(|| Scratch { arrivals: Blocks::new(), best: Blocks::new() });
            let fits = self.vectors.run(
                #[inline(always)]
                || {
                    kernel(&class, &mut scratch, rows);
                    can_grow_longer(rows.as_flattened())
                },
            );
            pool().push(scratch);
            let count = rows.len() as u64;
            let done = self.rows_done.fetch_add(count, Relaxed) + count;
            (self.progress)(done as f64 / self.rows_planned.load(Relaxed) as f64);
            if fits { Ok(()) } else { Err(SolveError::TooLong) }
        };
        let class_rows = Table::class_rows(mover, waiter);
        if self.is_parallel {
            table.rows.par_chunks_mut(class_rows).with_max_len(4).enumerate().try_for_each(fill)
        } else {
            table.rows.chunks_mut(class_rows).enumerate().try_for_each(fill)
        }
    }
}

/// Whether no cell is at the longest distance, one ply before it would be read as a draw.
#[inline(always)]
fn can_grow_longer(cells: &[u8]) -> bool {
    let mut at_limit = 0;
    for &cell in cells {
        at_limit |= u8::from(cell.abs_diff(cell::DRAW) == 1);
    }
    at_limit == 0
}
