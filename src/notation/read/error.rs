//! Why a game in a text cannot be read.

use std::io;

use crate::notation::GameError;
use crate::rules::{Color, Ending, RuleError, Variant};
use crate::text::{LineError, LineTooLong, quote};

pub(super) const MAX_GAME_BYTES: usize = 1024 * 1024;
pub(super) const MAX_TAGS: usize = 256;
pub(super) const MAX_NESTING: usize = 64;

/// A game that cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("line {line}: {kind}")]
#[non_exhaustive]
pub struct ReadError {
    /// Where the fault is, counted from 1.
    pub line: usize,
    /// What it is.
    pub kind: ReadErrorKind,
}

/// What is wrong with a game in a text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum ReadErrorKind {
    #[error(transparent)]
    Io(io::Error),
    #[error(transparent)]
    LongLine(LineTooLong),
    #[error("{}", LineError::NotUtf8(.0.clone()))]
    NotUtf8(String),
    #[error("the file is binary, or UTF-16 with no byte order mark; text must be saved as UTF-8")]
    Binary,
    #[error("the line has a NUL character: {}", quote(.0))]
    Nul(String),
    #[error("the game is longer than {} MiB", MAX_GAME_BYTES >> 20)]
    LongGame,
    #[error("the game has more than {MAX_TAGS} tags")]
    ManyTags,
    #[error("variations are nested more than {MAX_NESTING} deep")]
    DeepNesting,
    #[error("{name} is given twice, as {} and as {}", quote(.first), quote(.second))]
    Contradiction { name: String, first: String, second: String },
    #[error("the result is given as {written}, but by the rules it is {} ({})", .ending.result(), .ending.reason.name())]
    OtherResult { written: &'static str, ending: Ending },
    #[error("a move is missing before {}", quote(.0))]
    MissingMove(String),
    #[error("{} does not fit: it is {turn}'s move {number}", quote(.text))]
    WrongNumber { text: String, number: i64, turn: Color },
    #[error("{} has two readings: {readings}", quote(.text))]
    Ambiguous { text: String, readings: &'static str },
    #[error("a second game starts here, where one is wanted")]
    SecondGame,
    #[error("the {0} that opens here is never closed")]
    Unclosed(&'static str),
    #[error("\"{0}\" closes nothing")]
    Unopened(char),
    #[error("the game is in the {tagged} variant, not in the {asked} variant")]
    OtherVariant { tagged: Variant, asked: Variant },
    #[error(transparent)]
    Rule(RuleError),
    #[error(transparent)]
    Game(GameError),
}
