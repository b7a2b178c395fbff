//! The command line of `chessquito`, with a file for each subcommand.

mod analyse;
mod bench;
mod commands;
mod perft;
mod plan;
mod play;
mod positions;
mod puzzle;
mod review;
mod solve;
mod solving;
mod stdio;
mod words;

pub use commands::main;
