//! The subcommands, through the built program.

mod analyse;
#[path = "../common/mod.rs"]
mod common;
mod fuzzed;
mod others;
mod play;
mod review;
mod solve;
