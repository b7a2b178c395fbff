//! How White wins, in a form that a person can learn. `tools/plan/` searches for it.

mod follow;
mod found;
mod opening;
pub(crate) mod recipe;
mod rule;
mod sight;
pub(crate) mod words;

pub use follow::{Plan, PlanStep};
pub(crate) use opening::Part;
pub use opening::{Exception, Opening};
pub use rule::{Rule, preferred};
pub use sight::Sight;
