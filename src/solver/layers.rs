//! A layer: the values of one set of pieces at one quiet count, from those at the next.
//!
//! A position is worth the best of its quiet moves, which lead into the next layer, and of its best
//! capture, which is known already.
//!
//! This restates how pieces step, and the order of the endings: mate comes before the quiet limit.

use super::SolveError;
use super::block::{Block, Blocks, Row, columns, raise, vacant_columns};
use super::pass::{Class, Passes, highest_layer};
use super::store::Tables;
use super::table::Table;
use crate::book::cell;
use crate::rules::attacks::{between, quiet_reach, unobstructed};
use crate::rules::{ActionSet, Bitboard, Piece, ROLES, bit, ones};

impl Passes<'_> {
    /// Fills the layer for one quiet count. `next` has the layers for the count after it.
    pub fn layer(
        &self,
        table: &mut Table,
        quiet: u8,
        captures: &Tables,
        next: &Tables,
    ) -> Result<(), SolveError> {
        let at_limit = quiet == self.rules.quiet_limit();
        // The positions after a quiet move. There are none if such a move ends the game.
        let after = if at_limit {
            // Here it matters only whether a move is legal, and the captures tell.
            Some(&captures[&table.reversed()])
        } else {
            (quiet < highest_layer(self.rules)).then(|| &next[&table.reversed()])
        };
        let captures = &captures[&(table.mover.roles, table.waiter.roles)];
        self.pass(
            table,
            #[inline(always)]
            |class, scratch, rows| {
                let by_total = cell::at_end(class.any_board().outcome_by_total(self.rules));
                match after {
                    Some(after) => {
                        after.gather(
                            class.waiter.spots(class.still),
                            &class.origins,
                            &mut scratch.arrivals,
                        );
                    }
                    None => fill_vacant(class, self.ending_move(class), &mut scratch.arrivals),
                }
                self.quiet_moves(class, &scratch.arrivals, rows);

                let if_stuck = cell::at_end(class.any_board().outcome_if_stuck(self.rules));
                let captures = captures.class(class.index).as_flattened();
                for (cell, &capture) in rows.as_flattened_mut().iter_mut().zip(captures) {
                    let best = capture.max(*cell);
                    let played = if at_limit && best != cell::ILLEGAL { by_total } else { best };
                    *cell = if best == cell::NO_MOVE { if_stuck } else { played };
                }
            },
        )
    }

    /// The value of a quiet move that reaches the limit.
    fn ending_move(&self, class: &Class) -> u8 {
        let mut ended = class.any_board();
        std::mem::swap(&mut ended.mover, &mut ended.waiter);
        cell::one_ply_earlier(cell::at_end(ended.outcome_by_total(self.rules)))
    }

    /// Writes the best quiet move of each position. One that lands on a piece has no value.
    #[inline(always)]
    fn quiet_moves(&self, class: &Class, arrivals: &Blocks, rows: &mut [Row]) {
        let pieces = self.rules.variant().pieces();
        for (&origin, rows) in class.origins.iter().zip(rows.chunks_exact_mut(class.height())) {
            let outer = class.outer_squares(origin);
            // A set of actions lists the steps, with each piece's place standing in for its role.
            let mut targets = [0; ROLES];
            for (place, &role) in class.mover.outer().iter().rev().enumerate() {
                let (piece, from) = (pieces[role], origin.square(place));
                targets[place] =
                    quiet_reach(piece, from) & unobstructed(piece, from, outer) & !outer;
            }
            let mut best = lane_moves(pieces[class.mover.lane()], outer, &arrivals[origin]);
            for step in ActionSet::from_targets(targets).iter() {
                let (place, from, to) = (step.role(), origin.square(step.role()), step.to());
                let arrival = origin.moved(place, to);
                best.raise(&arrivals[arrival], self.paths.clear(from, to));
            }
            for (row, square) in rows.iter_mut().zip(ones(!outer)) {
                *row = *best.row(square);
            }
        }
    }
}

/// The best quiet move of the mover's lane piece, which goes from row to row within a block.
#[inline(always)]
fn lane_moves(piece: Piece, outer: Bitboard, arrivals: &Block) -> Block {
    if piece == Piece::Knight {
        // Written out, so that every row number is a constant and the block stays in registers.
        macro_rules! from_each {
            ($($square:literal)*) => { Block([$(best_jump::<$square>(arrivals)),*]) };
        }
        return from_each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15);
    }
    let mut best = Block::filled(cell::NO_MOVE);
    for from in ones(!outer) {
        for to in ones(quiet_reach(piece, from) & unobstructed(piece, from, outer) & !outer) {
            raise(best.row(from), &arrivals.0[usize::from(to) % 16], &columns(!between(from, to)));
        }
    }
    best
}

#[inline(always)]
fn best_jump<const FROM: u8>(arrivals: &Block) -> Row {
    let mut left = const { quiet_reach(Piece::Knight, FROM) };
    let mut best = [cell::NO_MOVE; 16];
    while left != 0 {
        raise(&mut best, &arrivals.0[left.trailing_zeros() as usize], &[0xff; 16]);
        left &= left - 1;
    }
    best
}

/// Gives every arrival the same value, except where pieces collide.
#[inline(always)]
fn fill_vacant(class: &Class, value: u8, arrivals: &mut Blocks) {
    for &origin in &class.origins {
        let outer = class.outer_squares(origin);
        for (square, row) in (0..).zip(&mut arrivals[origin].0) {
            let value = if outer & bit(square) == 0 { value } else { cell::NO_MOVE };
            let vacant = vacant_columns(outer, square);
            *row = std::array::from_fn(|column| vacant[column] & value);
        }
    }
}
