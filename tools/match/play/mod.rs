//! Games: who plays which, from what opening, and how they are recorded.

pub mod build;
pub mod end_reason;
pub mod games;
pub mod identity;
pub mod openings;
pub mod participants;
pub mod plan;
pub mod pool;
pub mod record;
pub mod referee;
pub mod state;
mod stored_engine;
mod stored_games;
