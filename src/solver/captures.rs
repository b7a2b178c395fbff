//! The best capture in each position. A capture resets the count, so this is the same at any count.
//!
//! For each piece of the waiter's, the table without it is gathered, and each origin is raised by
//! the arrivals on that piece's square. Taking a king is worth `ILLEGAL`, the largest cell, which
//! marks the position as one that no legal move leads to. So check needs no test of its own.
//!
//! This restates how pieces capture, and assumes that each captures the same way in both directions.

use super::SolveError;
use super::block::{Block, Row, columns, raise};
use super::pass::{Class, Passes, Scratch};
use super::store::Tables;
use super::table::Table;
use super::team::Team;
use crate::book::cell;
use crate::book::layout::{self, Spots};
use crate::rules::attacks::{attacks, between};
use crate::rules::{Army, Board, LEADER, bit, ones};

impl Passes<'_> {
    /// `fewer` holds the positions with one piece less, at a quiet count of 0.
    pub fn captures(&self, table: &mut Table, fewer: &Tables<&[Row]>) -> Result<(), SolveError> {
        let (mover, waiter) = (table.mover, table.waiter);
        self.pass(
            table,
            #[inline(always)]
            |class, scratch, rows| {
                scratch.forget_best(class);
                for &victim in waiter.outer() {
                    let target = class.still.square(victim);
                    let taken = class.still.occupied() & !bit(target);
                    let arrivals = layout::arrangements(mover.outer_count(), taken);
                    self.gather_without(victim, class, &arrivals, fewer, scratch);
                    self.capture_outer(class, target, scratch);
                }
                self.gather_without(waiter.lane(), class, &class.origins, fewer, scratch);
                self.capture_lane(class, scratch);
                class.store(&scratch.best, rows);
            },
        )
    }

    /// Finds the value of each of the `arrivals` once `victim` is gone.
    #[inline(always)]
    fn gather_without(
        &self,
        victim: usize,
        class: &Class,
        arrivals: &[Spots],
        fewer: &Tables<&[Row]>,
        scratch: &mut Scratch,
    ) {
        let survivors = Team::new(class.waiter.roles & !(1 << victim));
        let decided = match survivors {
            _ if self.rules.has_kings() && victim == LEADER => cell::ILLEGAL,
            Some(survivors) => {
                let table = &fewer[&(survivors.roles, class.mover.roles)];
                return table.gather(survivors.spots(class.still), arrivals, &mut scratch.arrivals);
            }
            None => {
                let eliminated = Board {
                    mover: Army::EMPTY,
                    waiter: class.mover.anywhere(),
                    ..class.any_board()
                };
                cell::one_ply_earlier(cell::at_end(eliminated.outcome_if_stuck(self.rules)))
            }
        };
        for &arrival in arrivals {
            scratch.arrivals[arrival] = Block::filled(decided);
        }
    }

    /// Captures of the outer piece on `target`.
    #[inline(always)]
    fn capture_outer(&self, class: &Class, target: u8, scratch: &mut Scratch) {
        let pieces = self.rules.variant().pieces();
        for &origin in &class.origins {
            let outer = class.outer_squares(origin);
            let best = &mut scratch.best[origin];
            for (place, &role) in class.mover.outer().iter().rev().enumerate() {
                let from = origin.square(place);
                if attacks(pieces[role], from, outer) & bit(target) != 0 {
                    let arrival = origin.moved(place, target);
                    best.raise(&scratch.arrivals[arrival], self.paths.clear(from, target));
                }
            }
            // Every piece captures both ways, so its attacks from the target are its attackers.
            let landed = scratch.arrivals[origin].row(target);
            for from in ones(attacks(pieces[class.mover.lane()], target, outer)) {
                raise(best.row(from), landed, &columns(!between(from, target)));
            }
        }
    }

    /// Captures of the waiter's lane piece, which stands on a different square in each column.
    #[inline(always)]
    fn capture_lane(&self, class: &Class, scratch: &mut Scratch) {
        // The last outer piece took over the lanes. Only the column where it stands is wanted.
        if let Some(&heir) = class.waiter.outer().last() {
            let column = usize::from(class.still.square(heir)) % 16;
            for &origin in &class.origins {
                for row in &mut scratch.arrivals[origin].0 {
                    *row = [row[column]; 16];
                }
            }
        }
        let pieces = self.rules.variant().pieces();
        for &origin in &class.origins {
            let outer = class.outer_squares(origin);
            let mut best = scratch.best[origin];
            for (place, &role) in class.mover.outer().iter().rev().enumerate() {
                let from = origin.square(place);
                for to in ones(attacks(pieces[role], from, outer) & !outer) {
                    let arrival = origin.moved(place, to);
                    best.raise(&scratch.arrivals[arrival], self.paths.to_lane_piece(from, to));
                }
            }
            let landed = &scratch.arrivals[origin];
            let landed = std::array::from_fn(|square| landed.0[square][0]);
            for from in ones(!outer) {
                let targets = attacks(pieces[class.mover.lane()], from, outer);
                raise(best.row(from), &landed, &columns(targets));
            }
            scratch.best[origin] = best;
        }
    }
}
