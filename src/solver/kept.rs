//! What the solve of a whole table keeps as it goes.

use std::io;

use rayon::prelude::*;

use super::budget::{Budget, Sizes};
use super::store::{Store, Tables};
use super::tablebase::{Contents, Tablebase};
use super::team::Team;
use crate::platform::Memory;
use crate::rules::Rules;

pub(super) struct Kept {
    pub budget: Budget,
    /// The stores that the solver has done with.
    tablebase: Tablebase,
    /// Tables from the stores that it goes on to use again, one after another.
    copies: Memory,
    copied: Vec<Contents>,
    copied_bytes: usize,
}

impl Kept {
    /// The memory is asked for at once, so that a refusal comes before the work.
    pub fn new(rules: Rules, budget: Budget, sizes: Sizes) -> io::Result<Self> {
        Ok(Self {
            budget,
            tablebase: Tablebase::empty(rules),
            copies: Memory::zeroed(budget.copied_bytes(sizes), 0)?,
            copied: Vec::new(),
            copied_bytes: 0,
        })
    }

    /// Keeps a copy of a layer.
    pub fn copy(&mut self, tables: &Tables, quiet: u8) {
        for table in tables.values() {
            let cells = table.rows.as_flattened();
            copy_cells(cells, &mut self.copies.bytes()[self.copied_bytes..][..cells.len()]);
            self.copied.push(Contents {
                teams: (table.mover, table.waiter),
                placing: false,
                quiet,
            });
            self.copied_bytes += cells.len();
        }
    }

    /// Keeps a store, with the tables that it has for these teams.
    pub fn adopt(&mut self, store: Store, teams: &[(Team, Team)], placing: bool, quiet: u8) {
        let tables = teams.iter().map(|&teams| Contents { teams, placing, quiet });
        self.tablebase.add(store.into_memory(), tables);
    }

    pub fn into_tablebase(mut self) -> Tablebase {
        self.tablebase.add(self.copies, self.copied);
        self.tablebase
    }
}

/// On all threads, since most of the time goes to the system's supplying new pages.
pub(super) fn copy_cells(from: &[u8], to: &mut [u8]) {
    const STRETCH: usize = 2 << 20;
    let stretches = to.par_chunks_mut(STRETCH).zip(from.par_chunks(STRETCH));
    stretches.for_each(|(to, from)| to.copy_from_slice(from));
}
