//! Text to rules and back: FEN, moves, SAN, PGN and diagrams.

mod diagram;
mod fen;
mod form;
mod game;
mod moves;
mod pgn;
mod san;
#[cfg(feature = "serde")]
pub(crate) mod serialize;
mod texts;

#[cfg(feature = "protocol")]
pub(crate) use fen::fen_board;
pub use fen::{FenError, FenErrorKind};
pub use game::{GameError, Reading};
pub use moves::MoveError;
pub use pgn::{ReadError, ReadErrorKind, Record};
pub use san::Language;
