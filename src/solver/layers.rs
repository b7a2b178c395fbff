//! Solves one set of pieces, a layer for each quiet count, from the limit down to 0.

use super::block::{Block, Row, columns, raise, vacant_columns};
use super::layout::Spots;
use super::pass::{Class, Solver};
use super::table::Table;
use super::{SolveError, cell};
use crate::rules::attacks::{between, quiet_reach, unobstructed};
use crate::rules::{ActionSet, Piece, ROLES, SquareSet, bit, ones};

impl Solver<'_> {
    /// Takes the best captures with either side to move (one table, if the sides have the same
    /// pieces), and returns the values at a quiet count of 0, in the same order.
    pub fn layers(&self, captures: &[Table]) -> Result<Vec<Table<'_>>, SolveError> {
        let blank = || -> Result<Vec<_>, _> {
            captures.iter().map(|table| self.table(table.mover, table.waiter)).collect()
        };
        let (mut layer, mut next) = (blank()?, blank()?);
        // Mate comes before the quiet limit, so with kings the last layer has to be worked out.
        let limit = self.rules.quiet_limit();
        let highest = if self.rules.has_kings() { limit } else { limit - 1 };
        for quiet in (0..=highest).rev() {
            for (side, table) in layer.iter_mut().enumerate() {
                let other = captures.len() - 1 - side;
                let after = match quiet {
                    // Here it matters only whether a move is legal, and the captures tell.
                    _ if quiet == limit => Some(&captures[other]),
                    _ if quiet == highest => None,
                    _ => Some(&next[other]),
                };
                self.layer(table, &captures[side], after, quiet == limit)?;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(next)
    }

    /// `after` has the positions after a quiet move. With none, such a move ends the game.
    fn layer(
        &self,
        table: &mut Table,
        captures: &Table,
        after: Option<&Table>,
        at_limit: bool,
    ) -> Result<(), SolveError> {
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
    fn quiet_moves(&self, class: &Class, arrivals: &[Block], rows: &mut [Row]) {
        let pieces = self.rules.variant().pieces();
        for (&origin, rows) in class.origins.iter().zip(rows.chunks_exact_mut(class.height())) {
            let outer = class.outer_squares(origin);
            let square_at = |place: usize| (origin >> (4 * place) & 15) as u8;
            let mut targets = [0; ROLES];
            for (place, &role) in class.mover.outer().iter().rev().enumerate() {
                let (piece, from) = (pieces[role], square_at(place));
                targets[place] =
                    quiet_reach(piece, from) & unobstructed(piece, from, outer) & !outer;
            }
            let mut best =
                lane_moves(pieces[class.mover.lane()], outer, &arrivals[usize::from(origin)]);
            for step in ActionSet::from_targets(targets).iter() {
                let (place, from, to) = (step.role(), square_at(step.role()), step.to());
                let arrival = origin ^ Spots::from(from ^ to) << (4 * place);
                best.raise(&arrivals[usize::from(arrival)], self.paths.clear(from, to));
            }
            for (row, square) in rows.iter_mut().zip(ones(!outer)) {
                *row = *best.row(square);
            }
        }
    }
}

/// The best quiet move of the mover's lane piece, which goes from row to row within a block.
#[inline(always)]
fn lane_moves(piece: Piece, outer: SquareSet, arrivals: &Block) -> Block {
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
fn fill_vacant(class: &Class, value: u8, arrivals: &mut [Block]) {
    for &origin in &class.origins {
        let outer = class.outer_squares(origin);
        for (square, row) in (0..).zip(&mut arrivals[usize::from(origin)].0) {
            let value = if outer & bit(square) == 0 { value } else { cell::NO_MOVE };
            let vacant = vacant_columns(outer, square);
            *row = std::array::from_fn(|column| vacant[column] & value);
        }
    }
}
