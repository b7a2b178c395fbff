//! The engines of one run: how they are listed, tried before the first game, and logged.

pub mod capacity;
pub mod lineup;
pub mod log;
pub mod precheck;
pub mod roster;
