//! Why a text is not a position.

use crate::rules::{RuleError, Rules, SetupError};
use crate::text::{counted, quote};

/// A FEN that cannot be read, or that no game could reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN {}: {cause}", quote(.fen))]
pub struct FenError {
    fen: String,
    cause: FenErrorKind,
}

impl FenError {
    pub(in crate::notation) fn new(fen: &str, cause: FenErrorKind) -> Self {
        Self { fen: fen.trim().to_owned(), cause }
    }

    /// The text that was refused.
    pub fn fen(&self) -> &str {
        &self.fen
    }

    /// What is wrong with it.
    pub fn kind(&self) -> &FenErrorKind {
        &self.cause
    }
}

/// What is wrong with a FEN.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum FenErrorKind {
    #[error("it has {}, not 4", counted(*.0 as u64, "rank"))]
    Ranks(usize),
    #[error("rank {0} has {squares}, not 4", squares = counted(*.1 as u64, "square"))]
    RankLength(usize, usize),
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    #[error("its piece letters are French")]
    FrenchLetters,
    #[error("R is a king in French and a rook in English, and only the variant can tell which")]
    EitherLanguage,
    #[error("the hands must end the first field, with a closing bracket")]
    OpenBracket,
    #[error("the player to move (w or b) is missing")]
    NoTurn,
    #[error("the {0} cannot be {text}", text = quote(.1))]
    Field(&'static str, String),
    #[error("{} follows the last field", quote(.0))]
    Trailing(String),
    #[error("a semicolon is missing before {}", quote(.0))]
    NoSemicolon(String),
    #[error("it gives {0} twice, with two values")]
    TwoValues(&'static str),
    #[error("it is for {own}, and the rules are {asked}")]
    OtherRules { own: Rules, asked: Rules },
    #[error(transparent)]
    Rule(#[from] RuleError),
    #[error(transparent)]
    Setup(#[from] SetupError),
}
