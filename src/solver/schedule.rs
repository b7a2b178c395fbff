//! The order of a solve: from two pieces up to eight, then back through placement to none.
//!
//! 1. For each number of pieces: the best captures, from the tables with one piece less, and then
//!    a layer for each quiet count, from the limit down to 0. The next step reads only the last.
//! 2. The census of the eight-piece layer.
//! 3. The drops, back to the last ply that a book holds.
//! 4. The plies before that, position by position.

use std::collections::HashMap;
use std::mem::{replace, swap};

use rayon::prelude::*;

use super::block::Row;
use super::budget::Sizes;
use super::kept::{Kept, copy_cells};
use super::pass::{Passes, for_each_table, highest_layer};
use super::store::{Store, Tables};
use super::table::Table;
use super::team::Team;
use super::{Census, Solution, SolveError};
use crate::book::section::{BOOK_PIECES, Section};
use crate::book::{Book, cell, packed};
use crate::rules::{Board, LEADER, PLACEMENT_PLIES, Position, Rules};

const ALL_ROLES: u8 = 0b1111;

/// Sections with a byte for each cell.
type Unpacked = Vec<(Section, Vec<u8>)>;

pub(super) struct Stores<'a> {
    /// What the last step found.
    solved: Store<'a>,
    /// Where the next step writes, before the two change places.
    spare: Store<'a>,
    /// For the best captures, which every layer reads.
    captures: Store<'a>,
}

/// The teams of the mover and of the waiter that can be left, when `count` pieces are.
pub(super) fn survivors(rules: Rules, count: u8) -> Vec<(Team, Team)> {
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
        let placing = |plies| self.rows(&self.teams_at(plies));
        let dropping: usize = (BOOK_PIECES..PLACEMENT_PLIES).map(placing).sum();
        let checking =
            (dropping + placing(PLACEMENT_PLIES)) * usize::from(self.rules.guards_every_drop());
        moving * (2 + usize::from(highest_layer(self.rules))) + dropping + checking
    }

    pub fn sizes(&self) -> Sizes {
        let bytes = |teams: Vec<(Team, Team)>| self.rows(&teams) * size_of::<Row>();
        let placing = (BOOK_PIECES..PLACEMENT_PLIES).map(|plies| bytes(self.teams_at(plies))).sum();
        Sizes {
            layer: std::array::from_fn(|count| bytes(survivors(self.rules, count as u8))),
            placing,
        }
    }

    fn teams_at(&self, plies: u8) -> Vec<(Team, Team)> {
        as_teams(placed(self.rules, plies))
    }

    fn store_for(&self, teams: &[(Team, Team)]) -> Result<Store<'_>, SolveError> {
        Store::new(self.rows(teams), &self.foldings).map_err(SolveError::Memory)
    }

    pub fn stores(&self) -> Result<Stores<'_>, SolveError> {
        // The full set has more positions than all the sets of any other step together.
        let store = || self.store_for(&survivors(self.rules, PLACEMENT_PLIES));
        Ok(Stores { solved: store()?, spare: store()?, captures: store()? })
    }

    /// Solves the game. `kept` gets the layers that its budget allows, and the tables of placement.
    pub fn run(
        &self,
        mut stores: Stores,
        mut kept: Option<&mut Kept>,
    ) -> Result<Solution, SolveError> {
        self.expect_rows(self.planned_rows());
        let mut sections = Unpacked::new();
        for count in 2..=PLACEMENT_PLIES {
            self.solve_movement(count, &mut stores, kept.as_deref_mut())?;
            if count <= BOOK_PIECES {
                sections.extend(
                    self.export(&stores.solved.tables(&survivors(self.rules, count)), false),
                );
            }
        }

        let mut keep = |store, plies, quiet| {
            let placing = plies < PLACEMENT_PLIES;
            if let Some(kept) = kept.as_deref_mut().filter(|kept| kept.budget.keeps(plies, quiet)) {
                kept.adopt(store, &self.teams_at(plies), placing, quiet);
            }
        };
        let Stores { solved: mut setups, spare, captures } = stores;
        let full_set = self.teams_at(PLACEMENT_PLIES);
        let table = &setups.tables(&full_set)[&(ALL_ROLES, ALL_ROLES)];
        let (census, longest) = Census::take(table, self.vectors);
        let longest_setup = Position::in_placement(longest, self.rules);
        keep(spare, PLACEMENT_PLIES, 1);
        let mut later = self.solve_last_drop(&mut setups, captures)?;
        keep(setups, PLACEMENT_PLIES, 0);
        for plies in (BOOK_PIECES..PLACEMENT_PLIES - 1).rev() {
            let earlier = self.solve_drops(plies, &mut later)?;
            keep(replace(&mut later, earlier), plies + 1, 0);
        }
        sections.extend(self.export(&later.tables(&self.teams_at(BOOK_PIECES)), true));
        keep(later, BOOK_PIECES, 0);
        for plies in (0..BOOK_PIECES).rev() {
            sections.extend(self.first_plies(plies, &sections));
        }

        sections.sort_by_key(|(section, _)| section.slot());
        sections.par_iter_mut().for_each(|(_, cells)| *cells = packed::pack(cells));
        Ok(Solution { book: Book::assemble(self.rules, &sections), census, longest_setup })
    }

    /// From the positions with one piece less to those with `count`, both at a quiet count of 0.
    /// The layer at a count of 1 is left in the spare store.
    fn solve_movement(
        &self,
        count: u8,
        stores: &mut Stores,
        mut kept: Option<&mut Kept>,
    ) -> Result<(), SolveError> {
        let teams = survivors(self.rules, count);
        let mut captures = stores.captures.tables(&teams);
        let fewer = stores.solved.tables(&survivors(self.rules, count - 1));
        let fewer = fewer.iter().map(|(&roles, table)| (roles, table.view())).collect();
        for_each_table(&mut captures, |table| self.captures(table, &fewer))?;
        for quiet in (0..=highest_layer(self.rules)).rev() {
            let (next, mut layer) = (stores.solved.tables(&teams), stores.spare.tables(&teams));
            for_each_table(&mut layer, |table| self.layer(table, quiet, &captures, &next))?;
            if let Some(kept) = kept.as_deref_mut().filter(|kept| kept.budget.copies(count, quiet))
            {
                kept.copy(&layer, quiet);
            }
            swap(&mut stores.solved, &mut stores.spare);
        }
        Ok(())
    }

    /// A FEN may give a set-up that no legal drop leads to, so those are marked only in a copy.
    fn solve_last_drop(
        &self,
        setups: &mut Store,
        mut unused: Store,
    ) -> Result<Store<'_>, SolveError> {
        if !self.rules.guards_every_drop() {
            drop(unused);
            return self.solve_drops(PLACEMENT_PLIES - 1, setups);
        }
        copy_cells(setups.bytes(), unused.bytes());
        self.forbid_checks_if_needed(&mut unused.tables(&self.teams_at(PLACEMENT_PLIES)))?;
        self.solve_drops(PLACEMENT_PLIES - 1, &mut unused)
    }

    /// From the positions after one more drop to those after `plies`.
    fn solve_drops(&self, plies: u8, later: &mut Store) -> Result<Store<'_>, SolveError> {
        let mut store = self.store_for(&self.teams_at(plies))?;
        let mut tables = store.tables(&self.teams_at(plies));
        let more = later.tables(&self.teams_at(plies + 1));
        for_each_table(&mut tables, |table| self.drops(table, &more))?;
        self.forbid_checks_if_needed(&mut tables)?;
        Ok(store)
    }

    fn forbid_checks_if_needed(&self, tables: &mut Tables) -> Result<(), SolveError> {
        if self.rules.guards_every_drop() {
            for_each_table(tables, |table| self.forbid_checks(table))?;
        }
        Ok(())
    }

    fn export(&self, tables: &Tables, placing: bool) -> Unpacked {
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
    fn first_plies(&self, plies: u8, later: &Unpacked) -> Unpacked {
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
