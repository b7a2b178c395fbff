//! What the games add up to, for people and for programs.

pub mod accuracy;
pub mod claims;
pub mod csv;
pub mod files;
pub mod findings;
pub mod html;
pub mod json;
pub mod pairing;
pub mod pgn;
pub mod progress;
pub mod scoreboard;
pub mod text;
pub mod warnings;
