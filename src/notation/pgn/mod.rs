//! Game records, and how they are written as PGN.

mod main_line;
mod record;
mod termination;
mod write;

pub use record::Record;
pub(super) use record::{append_note, find_tag, read_result};
pub use termination::Termination;
