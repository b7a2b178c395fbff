//! The subcommands, through the built program.

mod analyse;
#[path = "../common/mod.rs"]
mod common;
mod figures;
mod fuzzed;
mod others;
mod plan;
mod play;
mod positions;
mod reading;
mod review;
mod sheets;
mod solve;
mod table;
mod tablebases;
