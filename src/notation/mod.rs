//! Text to rules and back: FEN, moves, SAN, PGN and diagrams.

mod diagram;
mod fen;
mod game;
mod moves;
pub mod pgn;
mod san;

pub use fen::FenError;
pub(crate) use fen::fen_board;
pub use game::{GameError, Reading};
pub use moves::MoveError;
pub use san::Language;
