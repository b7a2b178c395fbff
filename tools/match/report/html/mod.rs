//! The report as one page, which needs no other file and runs no script.

mod diagram;
mod engine;
mod markup;
mod page;

pub use page::page;
