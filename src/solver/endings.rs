//! Solves the endings of up to seven pieces a part at a time, for an endgame tablebase.
//!
//! Only a capture changes the material, so each material can be solved apart from the others, from
//! the tables with one piece less. That takes far less memory than all of them at once.

use std::sync::Mutex;

use super::SolveError;
use super::block::Row;
use super::pass::{Passes, SCRATCH_BYTES, Scratch, highest_layer};
use super::schedule::survivors;
use super::store::{Store, Tables};
use super::table::Table;
use super::tablebase::{Contents, Tablebase};
use super::team::Team;
use crate::book::layout::Folding;
use crate::platform::Memory;
use crate::rules::{PLACEMENT_PLIES, Rules};
use crate::stop::StopHandle;
use crate::vector::Vectors;

/// A smaller part would be mostly in small pages, which are slow to fill and to read.
const MIN_PART_BYTES: usize = 6_000_000;

/// Working space that the next part takes over. glibc does not use such blocks again once they are
/// freed, so new ones for each part would pile up beyond the limit on memory.
static IDLE_SCRATCH: Mutex<Vec<Scratch>> = Mutex::new(Vec::new());

/// The mover and the waiter of each table of one material: one table if the teams are equal, or two.
type Material = Vec<(Team, Team)>;

/// Some of the materials with one number of pieces.
#[derive(Clone)]
pub(crate) struct Part {
    rules: Rules,
    pub pieces: u8,
    materials: Vec<Material>,
    /// The rows of all its tables, of its largest material, and of its largest table.
    rows: usize,
    material_rows: usize,
    table_rows: usize,
}

/// The tables of a part, at a quiet count of 0.
pub(crate) struct SolvedPart {
    teams: Vec<(Team, Team)>,
    memory: Memory,
}

fn after_a_capture(teams: (Team, Team)) -> Contents {
    Contents { teams, placing: false, quiet: 0 }
}

impl Part {
    /// All the parts, those with fewer pieces first.
    pub fn all(rules: Rules) -> Vec<Self> {
        let foldings = Folding::all(rules.variant());
        let mut parts = Vec::new();
        for pieces in 2..PLACEMENT_PLIES {
            let mut pairs = survivors(rules, pieces);
            pairs.retain(|(mover, waiter)| mover.roles >= waiter.roles);
            while !pairs.is_empty() {
                let mut part = Self {
                    rules,
                    pieces,
                    materials: Vec::new(),
                    rows: 0,
                    material_rows: 0,
                    table_rows: 0,
                };
                while part.rows * size_of::<Row>() < MIN_PART_BYTES
                    && let Some(teams) = pairs.pop()
                {
                    part.push(teams, &foldings);
                }
                parts.push(part);
            }
        }
        parts
    }

    fn push(&mut self, (mover, waiter): (Team, Team), foldings: &[Folding]) {
        let mut material = vec![(mover, waiter), (waiter, mover)];
        material.dedup();
        let sizes = material.iter().map(|&teams| Table::size(teams, foldings));
        let rows: usize = sizes.clone().sum();
        self.rows += rows;
        self.material_rows = self.material_rows.max(rows);
        self.table_rows = sizes.fold(self.table_rows, usize::max);
        self.materials.push(material);
    }

    /// The memory that it takes while it is being solved.
    pub fn peak_bytes(&self) -> usize {
        (self.rows + self.material_rows + self.table_rows) * size_of::<Row>() + SCRATCH_BYTES
    }

    /// The rows that its passes fill, which is a measure of its time.
    pub fn rows_to_fill(&self) -> usize {
        self.rows * (2 + usize::from(highest_layer(self.rules)))
    }

    pub fn is_in(&self, tablebase: &Tablebase) -> bool {
        tablebase.table(after_a_capture(self.materials[0][0])).is_some()
    }

    /// Solves it on this thread alone. `known` must have every part with one piece less.
    /// `between_steps` is called more than once a millisecond.
    pub fn solve(
        &self,
        known: &Tablebase,
        stop: &StopHandle,
        between_steps: &(dyn Fn() + Sync),
    ) -> Result<SolvedPart, SolveError> {
        let on_progress = |_| between_steps();
        let mut passes = Passes::new(self.rules, Vectors::widest(), stop, &on_progress);
        passes.is_parallel = false;
        let idle = IDLE_SCRATCH.try_lock().ok().and_then(|mut idle| idle.pop());
        passes.scratch = Vec::from_iter(idle).into();
        let solved = self.solve_with(&passes, known);
        if let (Ok(mut idle), Ok(used)) = (IDLE_SCRATCH.try_lock(), passes.scratch.get_mut()) {
            idle.append(used);
        }
        solved
    }

    fn solve_with(&self, passes: &Passes, known: &Tablebase) -> Result<SolvedPart, SolveError> {
        let fewer = survivors(self.rules, self.pieces - 1).into_iter().map(|teams| {
            let table = known.table(after_a_capture(teams)).expect("it was solved first");
            ((teams.0.roles, teams.1.roles), table)
        });
        let fewer: Tables<&[Row]> = fewer.collect();
        let store = |rows| Store::new(rows, &passes.foldings).map_err(SolveError::Memory);
        let (mut solved, mut captures, mut spare) =
            (store(self.rows)?, store(self.material_rows)?, store(self.table_rows)?);
        let teams = self.materials.concat();
        let mut layers = solved.tables(&teams);
        for material in &self.materials {
            let mut captures = captures.tables(material);
            captures.values_mut().try_for_each(|table| passes.captures(table, &fewer))?;
            let mut spare = spare.tables(&material[..1]);
            let spare = spare.values_mut().next().expect("it has one table");
            for quiet in (0..=highest_layer(self.rules)).rev() {
                step_back(passes, &mut layers, quiet, &captures, spare)?;
            }
        }
        Ok(SolvedPart { teams, memory: solved.into_memory() })
    }
}

/// Replaces the tables of one material with those of the quiet count before. Each of the two is
/// solved from the other, so the first waits in `spare` while the second is written in place.
fn step_back(
    passes: &Passes,
    layers: &mut Tables,
    quiet: u8,
    captures: &Tables,
    spare: &mut Table,
) -> Result<(), SolveError> {
    let (first, second) = ((spare.mover.roles, spare.waiter.roles), spare.reversed());
    passes.layer(spare, quiet, captures, layers)?;
    if second != first {
        let mut table = layers.remove(&second).expect("the part has both");
        passes.layer(&mut table, quiet, captures, layers)?;
        layers.insert(second, table);
    }
    layers.get_mut(&first).expect("the part has both").rows.copy_from_slice(spare.rows);
    Ok(())
}

impl SolvedPart {
    pub fn add_to(self, tablebase: &mut Tablebase) {
        tablebase.add(self.memory, self.teams.into_iter().map(after_a_capture));
    }
}
