//! Where solved books are kept: in a folder that all our programs share, and the last few in memory.

mod folder;
mod recent;

pub use folder::Cache;
pub use recent::RecentBooks;
