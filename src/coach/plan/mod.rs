//! How White wins, in a form that a person can learn. `tools/plan/` searches for it.

mod exchange;
mod follow;
mod found;
mod opening;
mod recipe;
mod rule;
mod sight;
mod words;

pub use exchange::Exchange;
pub use follow::{Count, Plan, PlanStep};
pub use opening::{ByHeart, Part};
pub use recipe::{Figures, Rankings};
pub use rule::{Rule, preferred};
pub use sight::Sight;
pub use words::{by_heart, drop_in_words};
