//! The endgame tablebases that a busy process makes by itself.
//!
//! [`stock`] decides what to make and what to drop, and [`shared`] lets any number of threads
//! search and make tables at once. The solver does the work.

mod shared;
mod stock;

pub use shared::Tablebases;
pub(crate) use shared::Wait;
