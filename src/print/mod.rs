//! What is made to be printed: the plan, and sheets of puzzles.

pub(crate) mod guide;
mod guide_words;
pub(crate) mod page;
pub(crate) mod plan_page;
pub(crate) mod sheet;
mod sheet_words;
mod titles;
