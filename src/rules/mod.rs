//! The rules of the game. For speed, the search and the solver restate a few of them:
//! `docs/architecture.md` lists what else to change with a rule.
//!
//! [`Position`] is the face that programs see. Under it is [`Board`], which knows no colours and
//! is small enough for the search and the solver to copy at every step.

mod army;
pub(crate) mod attacks;
mod board;
mod ending;
mod error;
mod game;
mod house;
mod illegal;
mod movegen;
mod moves;
mod perft;
mod piece;
mod position;
mod rule_set;
mod setup;
mod square;
mod symmetry;
mod value;
mod variant;

pub(crate) use army::{Army, OFF_BOARD};
pub(crate) use board::{Board, PLACEMENT_PLIES};
pub use ending::{Ending, Reason};
pub use error::RuleError;
pub use game::Game;
pub use house::{HouseRule, KingPlacement};
pub use illegal::IllegalMove;
pub use moves::Move;
pub(crate) use moves::{Action, ActionSet};
pub(crate) use piece::{BISHOP, KNIGHT, LEADER, ROLES, ROOK};
pub use piece::{Color, Piece};
pub use position::Position;
pub use rule_set::Rules;
pub use setup::{Setup, SetupError};
pub use square::Square;
pub(crate) use square::{Bitboard, CENTRE, CORNERS, bit, ones};
pub(crate) use symmetry::Symmetry;
pub use value::{Outcome, Value};
pub use variant::Variant;
