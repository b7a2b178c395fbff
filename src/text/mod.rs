//! Text from outside: reading it in bounded lines, and quoting it in errors.

mod encoding;
mod lines;
mod quote;

#[cfg(feature = "protocol")]
pub use lines::MAX_LINE;
pub use lines::{Line, LineTooLong, Lines};
pub use quote::*;
