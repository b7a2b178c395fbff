//! The command line of fastchess, and cutechess-cli's spellings of it, as our own flags.
//! The meanings are those of fastchess's manual and of its parser.

mod translation;
mod words;

pub use translation::translate;
