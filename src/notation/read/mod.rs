//! One reader for a position or a game, as people and programs write it.
//!
//! [`reader`] takes the lines of a text. [`scanner`] cuts each into its parts, with the help of
//! [`tags`] and [`words`], and [`splitter`] decides which game they belong to. A game is collected as
//! a [`draft`], and then checked: by the rules, and against its own move numbers. Whatever has two
//! readings is an error, so that nothing is misread in silence.

mod draft;
mod error;
mod methods;
mod reader;
mod scanner;
mod splitter;
mod tags;
mod variations;
mod words;

pub use error::{ReadError, ReadErrorKind};
