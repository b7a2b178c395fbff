//! Steps back through placement, from the tables with one more piece on the board.
//!
//! This restates that a piece may be dropped on any empty square.

use super::SolveError;
use super::block::{Block, Row, raise};
use super::pass::{Class, Passes, Scratch};
use super::store::Tables;
use super::table::Table;
use crate::book::cell;
use crate::book::layout;
use crate::rules::{Board, PLACEMENT_PLIES, ones};

impl Passes<'_> {
    /// Fills a table whose missing pieces are in hand.
    pub fn drops(&self, table: &mut Table, more: &Tables) -> Result<(), SolveError> {
        let (mover, waiter) = (table.mover, table.waiter);
        self.pass(
            table,
            #[inline(always)]
            |class, scratch, rows| {
                scratch.forget_best(class);
                for role in ones(self.rules.droppable(mover.anywhere().absent_roles())) {
                    drop_piece(class, &more[&(waiter.roles, mover.roles | 1 << role)], scratch);
                }
                class.store(&scratch.best, rows);
                let if_stuck = cell::at_end(class.any_board().outcome_if_stuck(self.rules));
                for cell in rows.as_flattened_mut() {
                    *cell = if *cell == cell::NO_MOVE { if_stuck } else { *cell };
                }
            },
        )
    }

    /// Marks the positions that `KingPlacement` lets no drop reach.
    pub fn forbid_checks(&self, table: &mut Table) -> Result<(), SolveError> {
        self.pass(
            table,
            #[inline(always)]
            |class, _, rows| self.forbid_checks_in(class, rows),
        )
    }

    #[inline(always)]
    fn forbid_checks_in(&self, class: &Class, rows: &mut [Row]) {
        let pieces = class.mover.roles.count_ones() + class.waiter.roles.count_ones();
        let drops_left = PLACEMENT_PLIES - pieces as u8;
        for (&origin, rows) in class.origins.iter().zip(rows.chunks_exact_mut(class.height())) {
            let (army, free) = (class.mover.army(origin), !class.outer_squares(origin));
            for (row, square) in rows.iter_mut().zip(ones(free)) {
                let mover = army.with(class.mover.lane(), square);
                for (column, cell) in (0..).zip(row).filter(|(_, cell)| **cell != cell::ILLEGAL) {
                    let waiter = class.still.with(class.waiter.lane(), column);
                    if !(Board { mover, waiter, quiet: 0, drops_left })
                        .follows_legal_drop(self.rules)
                    {
                        *cell = cell::ILLEGAL;
                    }
                }
            }
        }
    }
}

/// Raises each position to the best drop of the piece that `after` has and the mover has not.
#[inline(always)]
fn drop_piece(class: &Class, after: &Table, scratch: &mut Scratch) {
    let (team, larger) = (class.mover, after.waiter);
    let arrivals = layout::arrangements(larger.outer_count(), class.still.occupied());
    after.gather(class.waiter.spots(class.still), &arrivals, &mut scratch.arrivals);
    for arrival in arrivals {
        let army = larger.army(arrival);
        let values = &scratch.arrivals[arrival];
        let best = &mut scratch.best[team.spots(army)];
        if larger.lane() == team.lane() {
            best.raise(values, &Block::filled(0xff));
        } else {
            // The new piece took over the lanes, so each row is one of its drops.
            for drop in &values.0 {
                raise(best.row(army.square(team.lane())), drop, &[0xff; 16]);
            }
        }
    }
}
