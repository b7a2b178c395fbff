//! Engine programs: how they are described, started and spoken to.

pub mod audition;
pub mod capacity;
mod declared;
pub mod entrant;
pub mod fault;
mod feed;
pub mod heard;
pub mod info;
pub mod limits;
pub mod lineup;
pub mod player;
pub mod process;
pub mod roster;
pub mod settings;
mod stderr;
mod stopwatch;
pub mod talk;
