//! The command line of `chessquito`, with a file for each subcommand.

mod analyse;
mod answer;
mod batch;
mod bench;
mod commands;
mod csv;
mod json_line;
mod perft;
mod plan;
mod play;
mod positions;
mod puzzle;
mod review;
mod solve;
mod solving;
mod stdio;
mod tables;
mod words;

pub use commands::main;
