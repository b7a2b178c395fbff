//! The tables that a solve leaves in memory.

use std::io;

use rayon::prelude::*;

use super::block::Row;
use super::budget::{Budget, Sizes};
use super::store::{Store, Tables};
use super::table::Table;
use super::team::Team;
use crate::book::layout::{Folding, MAX_FOLDED};
use crate::book::section::Section;
use crate::platform::Memory;
use crate::rules::{Board, ROLES, Rules};

pub(super) struct Kept {
    pub budget: Budget,
    /// The first holds copies, one after another. The others were the solver's stores.
    memories: Vec<Memory>,
    copied: usize,
    /// For each quiet count, and each slot of a section: which memory has its table, and where.
    index: Vec<[Option<(u8, usize)>; Section::SLOTS]>,
    /// By their roles.
    teams: [Option<Team>; 1 << ROLES],
    foldings: [Folding; MAX_FOLDED + 1],
}

impl Kept {
    /// The memory is asked for at once, so that a refusal comes before the work.
    pub fn new(rules: Rules, budget: Budget, sizes: Sizes) -> io::Result<Self> {
        Ok(Self {
            budget,
            memories: vec![Memory::zeroed(budget.copied_bytes(sizes), 0)?],
            copied: 0,
            index: vec![[None; Section::SLOTS]; budget.most_counts().into()],
            teams: std::array::from_fn(|roles| Team::new(roles as u8)),
            foldings: Folding::all(rules.variant()),
        })
    }

    /// Keeps a copy of a layer.
    pub fn copy(&mut self, tables: &Tables, quiet: u8) {
        for (&(mover, waiter), table) in tables {
            let cells = table.rows.as_flattened();
            copy_cells(cells, &mut self.memories[0].bytes()[self.copied..][..cells.len()]);
            let slot = Section { placing: false, mover, waiter }.slot();
            self.index[usize::from(quiet)][slot] = Some((0, self.copied));
            self.copied += cells.len();
        }
    }

    /// Keeps a store, with the tables that it has for these teams.
    pub fn adopt(&mut self, store: Store, teams: &[(Team, Team)], placing: bool, quiet: u8) {
        let mut start = 0;
        for &(mover, waiter) in teams {
            let slot = Section { placing, mover: mover.roles, waiter: waiter.roles }.slot();
            self.index[usize::from(quiet)][slot] = Some((self.memories.len() as u8, start));
            start += Table::size((mover, waiter), &self.foldings) * size_of::<Row>();
        }
        self.memories.push(store.into_memory());
    }

    pub fn bytes(&self) -> usize {
        self.memories.iter().map(|memory| memory.as_slice().len()).sum()
    }

    /// Where the cell of a board is. It is not read yet, so that the waits for several can overlap.
    #[inline(always)]
    pub fn cell(&self, board: Board) -> Option<&u8> {
        let section = Section::with_pieces_of(board);
        let (memory, start) = self.index.get(usize::from(board.quiet))?[section.slot()]?;
        let mover = self.teams[usize::from(section.mover)].as_ref()?;
        let waiter = self.teams[usize::from(section.waiter)].as_ref()?;
        let place = Table::place((mover, waiter), &self.foldings[waiter.outer_count()], board);
        Some(&self.memories[usize::from(memory)].as_slice()[start + place])
    }
}

/// On all threads, since most of the time goes to the system's supplying new pages.
pub(super) fn copy_cells(from: &[u8], to: &mut [u8]) {
    const STRETCH: usize = 2 << 20;
    let stretches = to.par_chunks_mut(STRETCH).zip(from.par_chunks(STRETCH));
    stretches.for_each(|(to, from)| to.copy_from_slice(from));
}
