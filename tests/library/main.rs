//! The library, through its public API.

mod api;
mod first_lessons;
mod layers;
mod levels;
mod lines;
mod notation;
mod plan;
mod puzzles;
mod quoting;
mod reading;
mod reasons;
mod rules;
mod tablebases;
mod values;
