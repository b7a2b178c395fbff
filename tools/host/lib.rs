//! What our native programs share: flags, files, the terminal, books from disk or on demand, and
//! the driving of other engines.

mod books;
mod csv;
pub mod engines;
mod files;
mod flags;
mod grades;
mod input;
mod ordered;
mod output;
mod output_kind;
mod output_lock;
mod program;
mod signals;
mod spool;

pub use self::csv::{csv_text, csv_writer};
pub use books::{BookArgs, BookFile, Books, make_tablebases_in_background, with_progress};
pub use files::{FileArgs, Files, Writing};
pub use flags::{LanguageArgs, PositionArgs, RuleArgs, rule_flags};
pub use grades::Grades;
pub use input::Input;
pub use ordered::map_in_order;
pub use output::{Output, join_errors, temporary_file};
pub use output_kind::{OutputKind, Signature};
pub use program::{
    ManArgs, exit_with_usage, explain, print_completions, progress_bar, run_program, say,
    say_beside, to_json, warn, write_beside,
};
pub use signals::{INTERRUPTED, OnSignal, catch_signals, was_interrupted};
pub use spool::Spool;
