//! The tables of every step of a solve, kept in memory.

use std::fmt;
use std::io;
use std::sync::Arc;

use rayon::prelude::*;

use super::block::Row;
use super::store::Tables;
use super::table::Table;
use super::team::Team;
use crate::book::layout::{Folding, MAX_FOLDED};
use crate::book::section::Section;
use crate::book::{Book, cell};
use crate::platform::Memory;
use crate::rules::{Board, Rules, Value};

/// The whole game under one set of rules, with which an engine answers in microseconds.
/// It takes about 310 MB, or twice that for `pawn`. Any number of engines can share it.
///
/// ```
/// use std::sync::Arc;
///
/// use chessquito::{Engine, Position, Rules, Solver, Value};
///
/// let rules = Rules::default().with_quiet_limit(1)?;
/// let mut engine = Engine::new();
/// engine.set_whole_table(Some(Arc::new(Solver::new(rules).whole_table()?)));
/// assert_eq!(engine.value(&Position::from_fen("r3/4/4/1Q2 w", rules)?), Value::Win(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct WholeTable {
    /// It has the first plies, which need no table.
    pub(super) book: Arc<Book>,
    pub(super) kept: Kept,
}

impl WholeTable {
    /// The book of the same rules, which is the part worth keeping in a file.
    pub fn book(&self) -> &Arc<Book> {
        &self.book
    }

    /// The rules that the table was made for.
    pub fn rules(&self) -> Rules {
        self.book.rules()
    }

    /// The value of an unfinished game whose quiet count is 0, unless no legal drop leads to it.
    #[inline]
    pub(crate) fn value(&self, board: Board) -> Option<Value> {
        self.kept.cell(board).map_or_else(|| self.book.value(board), cell::decode)
    }
}

impl fmt::Debug for WholeTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WholeTable({})", self.rules())
    }
}

/// Copies of tables, one after another.
pub(super) struct Kept {
    memory: Memory,
    used: usize,
    /// By the slot of a section: a table's teams, and where it starts.
    index: Vec<Option<(Team, Team, usize)>>,
    foldings: [Folding; MAX_FOLDED + 1],
}

impl Kept {
    /// All the memory is asked for at once, so that a refusal comes before the work.
    pub fn new(rules: Rules, rows: usize) -> io::Result<Self> {
        Ok(Self {
            memory: Memory::zeroed(rows * size_of::<Row>(), 0)?,
            used: 0,
            index: vec![None; Section::SLOTS],
            foldings: Folding::all(rules.variant()),
        })
    }

    pub fn add(&mut self, tables: &Tables, placing: bool) {
        const STRETCH: usize = 2 << 20;
        for (&(mover, waiter), table) in tables {
            let cells = table.rows.as_flattened();
            let copy = &mut self.memory.bytes()[self.used..][..cells.len()];
            let stretches = copy.par_chunks_mut(STRETCH).zip(cells.par_chunks(STRETCH));
            stretches.for_each(|(copy, cells)| copy.copy_from_slice(cells));
            self.index[Section { placing, mover, waiter }.slot()] =
                Some((table.mover, table.waiter, self.used));
            self.used += cells.len();
        }
    }

    #[inline]
    fn cell(&self, board: Board) -> Option<u8> {
        let (mover, waiter, start) = self.index[Section::with_pieces_of(board).slot()].as_ref()?;
        let place = Table::place((mover, waiter), &self.foldings[waiter.outer_count()], board);
        Some(self.memory.as_slice()[start + place])
    }
}
