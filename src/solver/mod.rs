//! Solves the game backwards, by retrograde analysis, and keeps the values that a search would be slow to find in a book.
//!
//! Every ply drops a piece, captures one, or raises the quiet count. So the game has no cycles, and
//! each position is computed once, from positions already known. Read [`schedule`] first, for the
//! order, then [`block`] and [`table`], for where a position is kept, and then a kernel.
//!
//! | Word | Meaning |
//! |---|---|
//! | mover, waiter | The side whose turn it is, and the other. There are no colours. |
//! | team | Which of a side's pieces are on the board, wherever they stand. |
//! | lane piece | The one piece of a team whose square picks a row or a column of a block. |
//! | outer pieces | The rest of the team. Their squares pick the block. |
//! | spots | The squares of one side's outer pieces. |
//! | cell | The value of one position, in a byte. A better value is a larger byte. |
//! | row, block | 16 cells, and 16 rows: positions that differ only in the lane pieces. |
//! | class | All the blocks in which the waiter's outer pieces stand in one way, or in a mirror image of it. |
//! | table | Every class of one mover's team against one waiter's, at one quiet count. |
//! | layer | The tables of one quiet count. |
//! | tablebase | The tables that stay in memory after a solve, for the search to read. |
//! | store | A stretch of memory that is cut into tables. |
//! | origin, arrival | The mover's spots before a move, and after it. |
//! | raise | To keep the larger of two cells, which is how the best move is found. |
//! | gather | To fetch the blocks of a later table, as the player who moves into them sees them. |
//! | kernel | The code that fills one class: [`captures`], [`layers`] or [`drops`]. |
//! | pass | One kernel, run on every class of a table, on all threads. |

mod block;
mod budget;
mod captures;
mod census;
mod drops;
mod endings;
mod error;
mod kept;
mod layers;
mod pass;
mod schedule;
mod solve;
mod store;
mod table;
mod tablebase;
mod team;
mod whole;

pub(crate) use budget::MEGABYTE;
pub use census::Census;
pub(crate) use endings::{Part, SolvedPart};
pub use error::SolveError;
pub use solve::{Solution, Solver};
pub(crate) use tablebase::Tablebase;
pub use whole::WholeTable;
