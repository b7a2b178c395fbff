//! Text to rules and back: FEN, moves, SAN, PGN and diagrams.

mod diagram;
mod error_code;
mod fen;
mod game;
mod language;
mod moves;
mod pgn;
mod plain;
mod read;
mod san;
#[cfg(feature = "serde")]
mod serialize;
pub mod svg;

pub use diagram::TextBoard;
pub use error_code::{ErrorCode, ErrorDetails};
#[cfg(feature = "protocol")]
pub(crate) use fen::fen_board;
pub use fen::{FenError, FenErrorKind};
pub use game::{GameError, Reading};
pub use language::Language;
pub use moves::MoveError;
pub use pgn::{Record, Termination};
pub use read::{ReadError, ReadErrorKind};
