//! Reading text from outside in bounded lines, and quoting and counting things in messages.

mod encoding;
mod lines;
mod plural;
mod quote;

pub use lines::MAX_LINE;
pub use lines::{Line, LineTooLong, Lines};
pub use plural::counted;
pub use quote::*;
