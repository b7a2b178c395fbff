//! The solver's memory. The system takes longer to supply new pages than a pass takes to fill
//! them, so three stores are taken once, and serve every number of pieces in turn.

use std::collections::HashMap;
use std::io;

use super::block::Row;
use super::table::Table;
use super::team::Team;
use crate::book::layout::Folding;
use crate::platform::Memory;

/// Tables by the roles of their mover and of their waiter.
pub(super) type Tables<'a, Rows = &'a mut [Row]> = HashMap<(u8, u8), Table<'a, Rows>>;

pub(super) struct Store<'a> {
    memory: Memory,
    foldings: &'a [Folding],
}

impl<'a> Store<'a> {
    pub fn new(rows: usize, foldings: &'a [Folding]) -> io::Result<Self> {
        /// For all else that a solve allocates, where a refusal would abort the program.
        const ROOM_TO_SPARE: usize = 48 << 20;
        let memory = Memory::zeroed(rows * size_of::<Row>(), 0)?;
        Memory::zeroed(ROOM_TO_SPARE, usize::MAX).map(|_| Self { memory, foldings })
    }

    pub fn into_memory(self) -> Memory {
        self.memory
    }

    pub fn bytes(&mut self) -> &mut [u8] {
        self.memory.bytes()
    }

    /// Divides the memory into a table for each mover and waiter. The same list always gives the
    /// same tables, with whatever was last written there.
    pub fn tables(&mut self, teams: &[(Team, Team)]) -> Tables<'_> {
        let mut rest: &mut [Row] = self.memory.bytes().as_chunks_mut().0;
        let mut tables = Tables::new();
        for &(mover, waiter) in teams {
            let rows;
            (rows, rest) = rest.split_at_mut(Table::size((mover, waiter), self.foldings));
            let folding = &self.foldings[waiter.outer_count()];
            tables.insert((mover.roles, waiter.roles), Table { mover, waiter, folding, rows });
        }
        tables
    }
}
