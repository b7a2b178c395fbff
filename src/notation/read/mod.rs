//! One reader for a position or a game, as people and programs write it.
//!
//! [`reader`] cuts a text into games, with the help of [`tags`] and [`words`]. Each is collected as a
//! [`draft`], and then checked: by the rules, and against its own move numbers. Whatever has two
//! readings is an error, so that nothing is misread in silence.

mod doors;
mod draft;
mod error;
mod reader;
mod tags;
mod words;

pub use error::{ReadError, ReadErrorKind};
