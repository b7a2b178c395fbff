//! Game records in PGN.

mod draft;
mod error;
mod read;
mod record;
mod write;

pub use error::{ReadError, ReadErrorKind};
pub(super) use read::Reader;
pub use record::Record;
