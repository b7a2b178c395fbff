//! The order of a solve: from two pieces up to eight, then back through placement to none.
//!
//! 1. For each number of pieces: the best captures, from the tables with one piece less, and then
//!    a layer for each quiet count, from the limit down to 0. Only the layer at 0 is kept.
//! 2. The census of the eight-piece layer.
//! 3. The drops, back to the last ply that a book holds.
//! 4. The plies before that, position by position.

use std::collections::HashMap;
use std::mem::swap;

use rayon::prelude::*;

use super::pass::{Passes, for_each_table};
use super::store::{Store, Tables};
use super::table::Table;
use super::team::Team;
use super::whole::Kept;
use super::{Census, SolveError};
use crate::book::section::{BOOK_PIECES, Section};
use crate::book::{Book, cell, packed};
use crate::rules::{Board, LEADER, PLACEMENT_PLIES, Rules};

const ALL_ROLES: u8 = 0b1111;

/// Sections with a byte for each cell.
type Plain = Vec<(Section, Vec<u8>)>;

struct Stores<'a> {
    /// What the last step found.
    solved: Store<'a>,
    /// Where the next step writes, before the two change places.
    spare: Store<'a>,
}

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

impl Passes<'_> {
    fn rows(&self, teams: &[(Team, Team)]) -> usize {
        teams.iter().map(|&teams| Table::size(teams, &self.foldings)).sum()
    }

    /// The rows that all the passes of [`run`](Self::run) fill.
    fn planned_rows(&self) -> usize {
        let moving: usize =
            (2..=PLACEMENT_PLIES).map(|count| self.rows(&survivors(self.rules, count))).sum();
        let placing = |plies| self.rows(&as_teams(placed(self.rules, plies)));
        let dropping: usize = (BOOK_PIECES..PLACEMENT_PLIES).map(placing).sum();
        let checking =
            (dropping + placing(PLACEMENT_PLIES)) * usize::from(self.rules.guards_every_drop());
        moving * (2 + usize::from(self.highest_layer())) + dropping + checking
    }

    /// The rows of the tables that [`run`](Self::run) can keep.
    pub fn kept_rows(&self) -> usize {
        let moving = (2..=PLACEMENT_PLIES).map(|count| survivors(self.rules, count));
        let placing =
            (BOOK_PIECES..PLACEMENT_PLIES).map(|plies| as_teams(placed(self.rules, plies)));
        moving.chain(placing).map(|teams| self.rows(&teams)).sum()
    }

    /// Solves the game. `kept` gets the tables that each step ends with.
    pub fn run(&self, mut kept: Option<&mut Kept>) -> Result<(Book, Census), SolveError> {
        let mut keep = |tables: &Tables, placing| {
            kept.iter_mut().for_each(|kept| kept.add(tables, placing));
        };
        self.expect_rows(self.planned_rows());
        // The full set has more positions than all the sets of any other step together.
        let full_set = survivors(self.rules, PLACEMENT_PLIES);
        let store = || Store::new(self.rows(&full_set), &self.foldings).map_err(SolveError::Memory);
        let (mut stores, mut captures) = (Stores { solved: store()?, spare: store()? }, store()?);

        let mut sections = Plain::new();
        for count in 2..PLACEMENT_PLIES {
            self.solve_movement(count, &mut stores, &mut captures)?;
            let tables = stores.solved.tables(&survivors(self.rules, count));
            if count <= BOOK_PIECES {
                sections.extend(self.export(&tables, false));
            }
            keep(&tables, false);
        }
        self.solve_movement(PLACEMENT_PLIES, &mut stores, &mut captures)?;
        // This makes room for the largest table.
        drop(captures);
        let setups = stores.solved.tables(&full_set);
        keep(&setups, false);
        let census = Census::take(&setups[&(ALL_ROLES, ALL_ROLES)], self.vectors);

        self.forbid_checks_if_needed(&mut stores.solved.tables(&full_set))?;
        for plies in (BOOK_PIECES..PLACEMENT_PLIES).rev() {
            self.solve_drops(plies, &mut stores)?;
            keep(&stores.solved.tables(&as_teams(placed(self.rules, plies))), true);
        }
        let last_ply = as_teams(placed(self.rules, BOOK_PIECES));
        sections.extend(self.export(&stores.solved.tables(&last_ply), true));
        drop(stores);
        for plies in (0..BOOK_PIECES).rev() {
            sections.extend(self.first_plies(plies, &sections));
        }

        sections.sort_by_key(|(section, _)| section.slot());
        sections.par_iter_mut().for_each(|(_, cells)| *cells = packed::pack(cells));
        Ok((Book::assemble(self.rules, &sections), census))
    }

    /// From the positions with one piece less to those with `count`, both at a quiet count of 0.
    /// `captures` is for the best captures, which every layer reads.
    fn solve_movement(
        &self,
        count: u8,
        stores: &mut Stores,
        captures: &mut Store,
    ) -> Result<(), SolveError> {
        let teams = survivors(self.rules, count);
        let mut captures = captures.tables(&teams);
        let fewer = stores.solved.tables(&survivors(self.rules, count - 1));
        for_each_table(&mut captures, |table| self.captures(table, &fewer))?;
        for quiet in (0..=self.highest_layer()).rev() {
            let next = stores.solved.tables(&teams);
            for_each_table(&mut stores.spare.tables(&teams), |table| {
                self.layer(table, quiet, &captures, &next)
            })?;
            swap(&mut stores.solved, &mut stores.spare);
        }
        Ok(())
    }

    /// From the positions after one more drop to those after `plies`.
    fn solve_drops(&self, plies: u8, stores: &mut Stores) -> Result<(), SolveError> {
        let at_ply = |plies| as_teams(placed(self.rules, plies));
        let mut tables = stores.spare.tables(&at_ply(plies));
        let more = stores.solved.tables(&at_ply(plies + 1));
        for_each_table(&mut tables, |table| self.drops(table, &more))?;
        self.forbid_checks_if_needed(&mut tables)?;
        swap(&mut stores.solved, &mut stores.spare);
        Ok(())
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
