//! The library, through its public API.

#[path = "../common/mod.rs"]
mod common;
mod levels;
mod notation;
mod rules;
mod values;
