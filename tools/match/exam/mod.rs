//! `chessquito-match exam`: scores engines on the same positions, and looks for their bugs.

mod again;
mod answers;
mod args;
mod bugs;
mod conditions;
mod csv;
mod diagnosis;
mod facts;
mod history;
pub mod html;
mod json;
mod kinds;
mod lookahead;
mod marks;
mod paper;
mod run;
mod suite;
mod text;
mod twins;

pub use again::Again;
pub use answers::{AnswerSheet, Exam};
pub use args::Args;
pub use diagnosis::LikelyBug;
pub use marks::Marks;
pub use paper::{Paper, Part, USUAL_POSITIONS};
pub use run::run;
