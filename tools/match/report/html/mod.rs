//! The report as one page, which needs no other file and runs no script.

mod engine;
mod page;

pub use page::page;
