//! What only native programs need: flags, files, the terminal, and books from disk or on demand.

mod books;
mod files;
mod flags;
mod ordered;
mod program;
mod stdio;

pub(crate) use books::solve_with_progress;
pub use books::{BookArgs, Books};
pub use files::{Input, Replacement};
pub use flags::RuleArgs;
pub(crate) use flags::{LanguageArgs, PositionArgs};
pub use ordered::map_in_order;
pub use program::{
    INTERRUPTED, cores, explain, print_completions, progress_bar, run_program, say, say_beside,
    to_json, warn,
};
pub use stdio::speak;
