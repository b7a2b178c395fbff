//! Engine programs: how they are described, started and spoken to.

pub mod entrant;
pub mod player;
pub mod process;
pub mod talk;
