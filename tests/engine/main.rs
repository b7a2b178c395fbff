//! The protocols, through the built program.

mod auto_book;
#[path = "../common/mod.rs"]
mod common;
mod errors;
mod flow;
mod house_rules;
mod info;
mod searches;
mod soak;
mod tablebases;
mod transcripts;
mod xboard;
