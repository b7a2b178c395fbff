//! What the games add up to, for people and for programs.

pub mod accuracy;
pub mod json;
pub mod standings;
pub mod statistics;
pub mod text;
