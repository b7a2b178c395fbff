//! The engines of one run: how they are listed, and tried before the first game.

pub mod lineup;
pub mod precheck;
pub mod roster;
