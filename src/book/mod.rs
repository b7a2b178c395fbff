//! Books: the exact values that a search would be slow to find, and the file that holds them.
//!
//! [`cell`] puts a value in a byte, and [`layout`] numbers the ways in which pieces can stand. A
//! [`section`] is a list of cells in that order, [`packed`] squeezes it, and [`format`] joins the
//! sections into a file. The solver works in the same cells and the same numbering.

mod builtin;
pub(crate) mod cell;
mod format;
pub(crate) mod layout;
pub(crate) mod packed;
pub(crate) mod section;

pub use format::{Book, BookError};
