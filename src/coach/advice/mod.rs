//! Advice on a mistake that has no short reason: something that the board shows after the move
//! played, beside what it shows after a better one.

mod english;
mod fact;
mod find;
mod french;
mod tip;

pub(super) use english::text as english_text;
pub(super) use fact::Comparison;
pub(super) use find::{about, find};
pub(super) use french::text as french_text;
pub use tip::{Advice, Marks};
