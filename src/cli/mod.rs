//! The command line of `chessquito`, with a file for each subcommand.

mod analyse;
mod answer;
mod batch;
mod bench;
mod commands;
mod perft;
mod play;
mod puzzle;
mod review;
mod solve;
mod words;

pub use commands::main;
