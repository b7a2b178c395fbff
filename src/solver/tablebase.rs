//! Solved tables that stay in memory, and the way from a board to its cell in them.

use std::sync::Arc;

use super::block::Row;
use super::table::Table;
use super::team::Team;
use crate::book::layout::{Folding, MAX_FOLDED};
use crate::book::section::Section;
use crate::platform::Memory;
use crate::rules::{Board, ROLES, Rules};

/// Any of the tables of one set of rules. A clone shares their memory.
#[derive(Clone)]
pub(crate) struct Tablebase {
    memories: Vec<Arc<Memory>>,
    /// For each quiet count, and each slot of a section: which memory has its table, and where.
    index: Vec<[Option<(u8, usize)>; Section::SLOTS]>,
    /// By their roles.
    teams: [Option<Team>; 1 << ROLES],
    foldings: [Folding; MAX_FOLDED + 1],
}

/// Which positions a table is of.
#[derive(Clone, Copy)]
pub(super) struct Contents {
    pub teams: (Team, Team),
    pub placing: bool,
    pub quiet: u8,
}

impl Contents {
    fn slot(&self) -> usize {
        let (mover, waiter) = self.teams;
        Section { placing: self.placing, mover: mover.roles, waiter: waiter.roles }.slot()
    }
}

impl Tablebase {
    pub fn empty(rules: Rules) -> Self {
        Self {
            memories: Vec::new(),
            index: Vec::new(),
            teams: std::array::from_fn(|roles| Team::new(roles as u8)),
            foldings: Folding::all(rules.variant()),
        }
    }

    /// Takes a memory that holds these tables, one after another.
    pub(super) fn add(&mut self, memory: Memory, tables: impl IntoIterator<Item = Contents>) {
        let mut start = 0;
        for table in tables {
            let quiet = usize::from(table.quiet);
            self.index.resize(self.index.len().max(quiet + 1), [None; Section::SLOTS]);
            self.index[quiet][table.slot()] = Some((self.memories.len() as u8, start));
            start += Table::size(table.teams, &self.foldings) * size_of::<Row>();
        }
        self.memories.push(Arc::new(memory));
    }

    pub fn bytes(&self) -> usize {
        self.memories.iter().map(|memory| memory.as_slice().len()).sum()
    }

    pub(super) fn table(&self, contents: Contents) -> Option<Table<'_, &[Row]>> {
        let (memory, start) = self.index.get(usize::from(contents.quiet))?[contents.slot()]?;
        let (mover, waiter) = contents.teams;
        let rows = self.memories[usize::from(memory)].as_slice()[start..].as_chunks().0;
        let rows = &rows[..Table::size(contents.teams, &self.foldings)];
        Some(Table { mover, waiter, folding: &self.foldings[waiter.outer_count()], rows })
    }

    /// Where the cell of a board is. It is not read yet, so that the waits for several can overlap.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn cell(&self, board: Board) -> Option<&u8> {
        let section = Section::with_pieces_of(board);
        let (memory, start) = self.index.get(usize::from(board.quiet))?[section.slot()]?;
        let mover = self.teams[usize::from(section.mover)].as_ref()?;
        let waiter = self.teams[usize::from(section.waiter)].as_ref()?;
        let place = Table::place((mover, waiter), &self.foldings[waiter.outer_count()], board);
        Some(&self.memories[usize::from(memory)].as_slice()[start + place])
    }
}
