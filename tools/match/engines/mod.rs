//! Engine programs: how they are described, started and spoken to.

pub mod audition;
pub mod entrant;
mod feed;
pub mod heard;
pub mod limits;
pub mod lineup;
pub mod player;
pub mod process;
pub mod roster;
pub mod settings;
mod stopwatch;
pub mod talk;
