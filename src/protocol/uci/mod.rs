//! The UCI-like protocol of `protocol.md`.

mod board;
mod go;
mod parse;
mod print;
mod talk;

pub(super) use talk::{Exit, Talk};
