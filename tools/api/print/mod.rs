//! What is made to be printed: the plan, and sheets of puzzles.

pub(crate) mod guide;
mod guide_words;
pub mod page;
pub(crate) mod plan_page;
pub mod sheet;
mod sheet_words;
mod titles;
