//! The solver's memory. The system takes longer to supply new pages than a pass takes to fill
//! them, so three stores are taken once, and serve every step in turn.

use std::collections::HashMap;
use std::io;

use memmap2::MmapMut;

use super::block::Row;
use super::layout::Folding;
use super::table::Table;
use super::team::Team;

/// Tables by the roles of their mover and of their waiter.
pub(super) type Tables<'a> = HashMap<(u8, u8), Table<'a>>;

pub(super) struct Store<'a> {
    memory: MmapMut,
    foldings: &'a [Folding],
}

impl<'a> Store<'a> {
    pub fn new(rows: usize, foldings: &'a [Folding]) -> io::Result<Self> {
        let memory = MmapMut::map_anon(rows * size_of::<Row>())?;
        // Large pages suit scattered reads. Without them, it only runs slower.
        #[cfg(target_os = "linux")]
        memory.advise(memmap2::Advice::HugePage).ok();
        Ok(Self { memory, foldings })
    }

    /// Divides the memory into a table for each mover and waiter. The same list always gives the
    /// same tables, with whatever was last written there.
    pub fn tables(&mut self, teams: &[(Team, Team)]) -> Tables<'_> {
        let mut rest: &mut [Row] = self.memory.as_chunks_mut().0;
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
