//! The report as one page, which needs no other file and runs no script.

pub mod cases;
pub mod engine;
mod page;

pub use page::{KIND, page};

/// What the pages of matches and exams add to the shared style.
pub const STYLE: &str = include_str!("report.css");
