//! The whole game in memory, as an engine asks it.

use std::fmt;
use std::sync::Arc;

use super::budget::MEGABYTE;
use super::tablebase::Tablebase;
use crate::book::Book;
use crate::rules::Rules;

/// The whole game under one set of rules, with which an engine answers in microseconds.
/// [`Solver::table_memory`](crate::Solver::table_memory) decides its size. Any number of engines can share it.
///
/// ```
/// # use chessquito_core as chessquito;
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
    pub(crate) tablebase: Tablebase,
    pub(super) was_cut_short: bool,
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

    /// The memory that it holds, in millions of bytes. Its solve took somewhat more.
    pub fn megabytes(&self) -> usize {
        self.tablebase.bytes().div_ceil(MEGABYTE)
    }

    /// Whether the system refused some of the memory, so that the table is smaller than it might
    /// be. Its answers are the same.
    pub fn was_cut_short(&self) -> bool {
        self.was_cut_short
    }
}

impl fmt::Debug for WholeTable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "WholeTable({})", self.rules())
    }
}
