//! `chessquito-match exam`: scores engines on the same positions, and looks for their bugs.

pub mod again;
mod answers;
mod args;
mod csv;
mod diagnosis;
mod endings;
mod flaws;
pub mod html;
mod json;
mod marks;
mod paper;
mod run;
mod suite;
mod tactics;
mod text;

pub use answers::{AnswerSheet, Exam};
pub use args::Args;
pub use diagnosis::Models;
pub use marks::Marks;
pub use paper::{Paper, Part, USUAL_POSITIONS};
pub use run::run;
