//! How White wins, in a form that a person can learn. `tools/plan/` searches for it.

mod follow;
mod found;
mod opening;
mod recipe;
mod rule;
mod sight;
mod words;

pub use follow::{Plan, PlanStep};
pub use opening::{Exception, Opening, Part};
pub use recipe::Ranking;
pub use rule::{Rule, preferred};
pub use sight::Sight;
pub use words::{by_heart, drop_in_words};
