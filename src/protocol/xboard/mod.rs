//! The XBoard protocol (CECP, version 2). XBoard does not know the game, so the engine referees.

mod print;
mod talk;
mod time_control;

pub(super) use talk::{Quit, Talk};
