//! The order of a solve: from two pieces up to eight, then back through placement to none.

use std::collections::HashMap;
use std::mem::swap;

use rayon::prelude::*;

use super::pass::{Solver, for_each_table};
use super::section::{BOOK_PIECES, Section};
use super::store::{Store, Tables};
use super::table::Table;
use super::team::Team;
use super::{Book, Census, Solution, SolveError, cell, packed};
use crate::rules::{Board, LEADER, PLACEMENT_PLIES, Rules};

const ALL_ROLES: u8 = 0b1111;

/// Sections with a byte for each cell.
type Plain = Vec<(Section, Vec<u8>)>;

/// The teams of the mover and of the waiter that can be left, when `count` pieces are.
fn survivors(rules: Rules, count: u8) -> Vec<(Team, Team)> {
    let sides = || (1..=ALL_ROLES).filter(|roles| !rules.has_kings() || roles >> LEADER & 1 != 0);
    let pairs = sides().flat_map(|mover| sides().map(move |waiter| (mover, waiter)));
    as_teams(
        pairs
            .filter(|(mover, waiter)| mover.count_ones() + waiter.count_ones() == u32::from(count)),
    )
}

/// The roles of the mover and of the waiter that can be on the board after `plies` drops.
fn placed(rules: Rules, plies: u8) -> Vec<(u8, u8)> {
    let sides = |count: u8| {
        let reachable = move |roles: &u8| *roles == 0 || roles & rules.droppable(ALL_ROLES) != 0;
        (0..=ALL_ROLES)
            .filter(move |roles| roles.count_ones() == u32::from(count))
            .filter(reachable)
    };
    sides(plies / 2)
        .flat_map(|mover| sides(plies.div_ceil(2)).map(move |waiter| (mover, waiter)))
        .collect()
}

fn as_teams(pairs: impl IntoIterator<Item = (u8, u8)>) -> Vec<(Team, Team)> {
    pairs
        .into_iter()
        .filter_map(|(mover, waiter)| Team::new(mover).zip(Team::new(waiter)))
        .collect()
}

impl Solver<'_> {
    fn rows(&self, teams: &[(Team, Team)]) -> usize {
        teams.iter().map(|&teams| Table::size(teams, &self.foldings)).sum()
    }

    /// The rows that all the passes of [`run`](Self::run) fill, as a measure of progress.
    pub fn planned_rows(&self) -> u64 {
        let moving: usize =
            (2..=PLACEMENT_PLIES).map(|count| self.rows(&survivors(self.rules, count))).sum();
        let placing = |plies| self.rows(&as_teams(placed(self.rules, plies)));
        let dropping: usize = (BOOK_PIECES..PLACEMENT_PLIES).map(placing).sum();
        let checking =
            (dropping + placing(PLACEMENT_PLIES)) * usize::from(self.rules.guards_every_drop());
        (moving * (2 + usize::from(self.highest_layer())) + dropping + checking) as u64
    }

    pub fn run(&self) -> Result<Solution, SolveError> {
        // The full set has more positions than all the sets of any other step together.
        let full_set = survivors(self.rules, PLACEMENT_PLIES);
        let store = || Store::new(self.rows(&full_set), &self.foldings).map_err(SolveError::Memory);
        let (mut solved, mut spare, mut best_captures) = (store()?, store()?, store()?);

        let mut sections = Plain::new();
        for count in 2..=PLACEMENT_PLIES {
            let teams = survivors(self.rules, count);
            let mut captures = best_captures.tables(&teams);
            let fewer = solved.tables(&survivors(self.rules, count - 1));
            for_each_table(&mut captures, |table| self.captures(table, &fewer))?;
            for quiet in (0..=self.highest_layer()).rev() {
                let next = solved.tables(&teams);
                for_each_table(&mut spare.tables(&teams), |table| {
                    self.layer(table, quiet, &captures, &next)
                })?;
                swap(&mut solved, &mut spare);
            }
            if count <= BOOK_PIECES {
                sections.extend(self.export(&solved.tables(&teams), false));
            }
        }
        let census = Census::take(&solved.tables(&full_set)[&(ALL_ROLES, ALL_ROLES)], self.vectors);

        let at_ply = |plies| as_teams(placed(self.rules, plies));
        self.forbid_checks_if_needed(&mut solved.tables(&full_set))?;
        for plies in (BOOK_PIECES..PLACEMENT_PLIES).rev() {
            let (mut tables, more) =
                (spare.tables(&at_ply(plies)), solved.tables(&at_ply(plies + 1)));
            for_each_table(&mut tables, |table| self.drops(table, &more))?;
            self.forbid_checks_if_needed(&mut tables)?;
            swap(&mut solved, &mut spare);
        }
        sections.extend(self.export(&solved.tables(&at_ply(BOOK_PIECES)), true));
        drop((solved, spare, best_captures));
        for plies in (0..BOOK_PIECES).rev() {
            sections.extend(self.first_plies(plies, &sections));
        }

        sections.sort_by_key(|(section, _)| section.slot());
        sections.par_iter_mut().for_each(|(_, cells)| *cells = packed::pack(cells));
        Ok(Solution { book: Book::assemble(self.rules, &sections), census })
    }

    fn forbid_checks_if_needed(&self, tables: &mut Tables) -> Result<(), SolveError> {
        if self.rules.guards_every_drop() {
            for_each_table(tables, |table| self.forbid_checks(table))?;
        }
        Ok(())
    }

    fn export(&self, tables: &Tables, placing: bool) -> Plain {
        let export = |(&(mover, waiter), table): (&(u8, u8), &Table)| {
            let section = Section { placing, mover, waiter };
            let cells = self.vectors.run(
                #[inline(always)]
                || {
                    section.cells(
                        &self.foldings,
                        #[inline(always)]
                        |board| table.get(board),
                    )
                },
            );
            (section, cells)
        };
        tables.par_iter().map(export).collect()
    }

    /// The first plies have so few positions that they are solved one by one.
    fn first_plies(&self, plies: u8, later: &Plain) -> Plain {
        let later: HashMap<usize, &[u8]> =
            later.iter().map(|(section, cells)| (section.slot(), &cells[..])).collect();
        let cell_after = |child: Board| {
            let section = Section::of(child)?;
            let cell = later.get(&section.slot())?[section.locate(child, &self.foldings).0];
            Some(cell::one_ply_earlier(cell))
        };
        let solve = |board: Board| {
            let best = board.children(self.rules).filter_map(cell_after).max();
            best.unwrap_or_else(|| cell::at_end(board.outcome_if_stuck(self.rules)))
        };
        let sections = placed(self.rules, plies).into_par_iter();
        let sections = sections.map(|(mover, waiter)| Section { placing: true, mover, waiter });
        sections.map(|section| (section, section.cells(&self.foldings, solve))).collect()
    }
}
