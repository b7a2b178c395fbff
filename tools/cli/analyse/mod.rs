//! `chessquito analyse`: the value of a position and of each of its moves.

mod answer;
mod batch;
mod csv;
mod figures;
mod games;
mod json_line;
mod run;
mod tables;
mod text;

pub(super) use run::{Args, run};
