//! Reading text from outside in bounded lines, and quoting and counting things in messages.

mod decoder;
mod lines;
mod plural;
mod quote;

pub use lines::{Line, LineError, LineTooLong, Lines, MAX_LINE, lines};
pub use plural::counted;
pub use quote::*;
