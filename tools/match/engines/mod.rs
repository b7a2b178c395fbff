//! The engines of one run: how they are listed, and the book that they are given.

pub mod book;
pub mod lineup;
pub mod roster;
