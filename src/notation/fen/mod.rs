//! FEN, with the hands in brackets: `4/4/4/4[QRNBqrnb] w - - 0 1`.

mod error;
mod fields;
mod read;
mod write;

pub use error::{FenError, FenErrorKind};
pub(super) use fields::{Fields, starts_with_fen};
#[cfg(feature = "protocol")]
pub(crate) use write::fen_board;
