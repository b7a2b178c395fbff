//! `--feedback`: a page for the author of each entry, and a sheet of marks for the teacher.

mod folder;
mod games;
mod gather;
mod owner;
mod page;
mod profile;
mod remarks;
mod sheet;
mod steps;
mod write;

pub use folder::Folder;
pub use gather::Feedback;
