//! What the three programs have in common.

mod books;
mod files;
mod flags;
pub mod json;
mod ordered;
mod program;

pub(super) use books::solve_with_progress;
pub use books::{BookArgs, Books};
pub use files::{Input, Replacement};
pub use flags::RuleArgs;
pub(super) use flags::{LanguageArgs, PositionArgs};
pub use ordered::map_in_order;
pub use program::{
    INTERRUPTED, cores, print_completions, progress_bar, run_program, say, say_beside, warn,
};
