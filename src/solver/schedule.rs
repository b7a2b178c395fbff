//! The order of a solve: from two pieces up to eight, then back through placement to none.

use std::collections::HashMap;

use rayon::prelude::*;

use super::pass::Solver;
use super::section::{BOOK_PIECES, Section};
use super::table::Table;
use super::team::Team;
use super::{Book, Census, Solution, SolveError, Tables, cell, packed};
use crate::rules::{Board, LEADER, PLACEMENT_PLIES, Rules};

const ALL_ROLES: u8 = 0b1111;

/// Sections with a byte for each cell.
type Plain = Vec<(Section, Vec<u8>)>;

/// The pieces that can survive when `count` are left. Of a pair and its reverse, one is listed.
fn survivors(rules: Rules, count: u8) -> Vec<(Team, Team)> {
    let teams = || (1..=ALL_ROLES).filter(|roles| !rules.has_kings() || roles >> LEADER & 1 != 0);
    let pairs = teams().flat_map(|mover| teams().map(move |waiter| (mover, waiter)));
    let fits = |&(mover, waiter): &(u8, u8)| {
        mover <= waiter && mover.count_ones() + waiter.count_ones() == u32::from(count)
    };
    pairs.filter(fits).filter_map(as_teams).collect()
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

fn as_teams((mover, waiter): (u8, u8)) -> Option<(Team, Team)> {
    Team::new(mover).zip(Team::new(waiter))
}

/// A pair of teams with each side to move, or just once if they are alike.
fn both_ways((first, second): (Team, Team)) -> Vec<(Team, Team)> {
    let mut ways = vec![(first, second), (second, first)];
    ways.dedup();
    ways
}

fn by_roles<'a>(tables: impl IntoIterator<Item = Table<'a>>) -> Tables<'a> {
    tables.into_iter().map(|table| ((table.mover.roles, table.waiter.roles), table)).collect()
}

impl Solver<'_> {
    /// The rows that all the passes of [`run`](Self::run) fill, as a measure of progress.
    pub fn planned_rows(&self) -> u64 {
        let rows = |(mover, waiter): (Team, Team)| {
            (self.foldings[waiter.outer_count()].classes.len() * Table::class_rows(mover, waiter))
                as u64
        };
        let moving = (2..=PLACEMENT_PLIES).flat_map(|count| survivors(self.rules, count));
        let moving: u64 = moving.flat_map(both_ways).map(rows).sum();
        let placing = |plies| placed(self.rules, plies).into_iter().filter_map(as_teams).map(rows);
        let dropping: u64 = (BOOK_PIECES..PLACEMENT_PLIES).flat_map(placing).sum();
        let checking: u64 = (BOOK_PIECES..=PLACEMENT_PLIES).flat_map(placing).sum();
        let passes = 1 + u64::from(self.rules.quiet_limit()) + u64::from(self.rules.has_kings());
        moving * passes + dropping + checking * u64::from(self.rules.guards_every_drop())
    }

    pub fn run(&self) -> Result<Solution, SolveError> {
        let mut sections = Plain::new();
        let mut tables = Tables::new();
        for count in 2..=PLACEMENT_PLIES {
            tables = self.add_piece(count, tables)?;
            if count <= BOOK_PIECES {
                sections.extend(self.export(&tables, false));
            }
        }
        let census = Census::take(&tables[&(ALL_ROLES, ALL_ROLES)], self.vectors);

        self.forbid_checks_if_needed(&mut tables)?;
        for plies in (BOOK_PIECES..PLACEMENT_PLIES).rev() {
            let teams = placed(self.rules, plies).into_par_iter().filter_map(as_teams);
            let earlier = teams.map(|(mover, waiter)| self.drops(mover, waiter, &tables));
            tables = by_roles(earlier.collect::<Result<Vec<_>, _>>()?);
            self.forbid_checks_if_needed(&mut tables)?;
        }
        sections.extend(self.export(&tables, true));
        for plies in (0..BOOK_PIECES).rev() {
            sections.extend(self.first_plies(plies, &sections));
        }

        sections.sort_by_key(|(section, _)| section.slot());
        sections.par_iter_mut().for_each(|(_, cells)| *cells = packed::pack(cells));
        Ok(Solution { book: Book::assemble(self.rules, &sections), census })
    }

    /// Solves the positions of `count` pieces at a quiet count of 0, given those of one less.
    fn add_piece(&self, count: u8, fewer: Tables) -> Result<Tables<'_>, SolveError> {
        let capture_tables = |pair| {
            let ways = both_ways(pair).into_iter();
            ways.map(|(mover, waiter)| self.captures(mover, waiter, &fewer)).collect()
        };
        let captures: Result<Vec<Vec<Table>>, _> =
            survivors(self.rules, count).into_par_iter().map(capture_tables).collect();
        // Freed now, so that the three large tables of the full set are all that is held at the peak.
        drop(fewer);
        let solved: Result<Vec<_>, _> =
            captures?.into_par_iter().map(|captures| self.layers(&captures)).collect();
        Ok(by_roles(solved?.into_iter().flatten()))
    }

    fn forbid_checks_if_needed(&self, tables: &mut Tables) -> Result<(), SolveError> {
        if !self.rules.guards_every_drop() {
            return Ok(());
        }
        tables.par_iter_mut().try_for_each(|(_, table)| self.forbid_checks(table))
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
