//! What exact values can teach: reviews of games with their reasons, the plan, puzzles, and exams.
//!
//! For a reason, [`explain`] picks the kind, [`proof`] finds the line, and [`why`] names what happens
//! in it. Where no line is short, [`advice`] compares two moves instead.
//! Then [`decide`] chooses a [`message`], and [`sentence`] has [`english`] or [`french`] say it.

mod advice;
mod aim;
mod decide;
mod difficulty;
mod english;
mod exam;
mod explain;
pub mod first_lessons;
mod french;
mod grade;
pub mod grammar;
mod material;
mod message;
pub mod plan;
mod positions;
mod proof;
mod puzzle;
mod random;
mod retries;
mod review;
mod sentence;
mod tactics;
mod theme;
mod why;

pub use advice::{Advice, Marks};
pub use difficulty::Difficulty;
pub use exam::{Question, Questions};
pub use grade::{Grade, Tally};
pub use material::Material;
pub use plan::{Plan, PlanStep};
pub use positions::{all_positions, random_positions, try_random_positions};
pub use puzzle::{Puzzle, PuzzleError, Puzzles};
pub use random::RandomGames;
pub use retries::Retry;
pub use review::{Review, Verdict, comparison};
pub use theme::Theme;
pub use why::{Pattern, Why, WhyKind};
