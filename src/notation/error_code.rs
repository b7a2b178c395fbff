//! Errors as data, so that a front end can say them in its own words.

use super::{FenError, FenErrorKind, GameError, MoveError, ReadError, ReadErrorKind};
use crate::rules::{Color, IllegalMove, Piece, RuleError, Rules, SetupError, Square};

/// What an error is about. Each has only those fields that bear on it.
#[derive(Clone, Debug, Default)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Details", optional_fields))]
#[non_exhaustive]
pub struct ErrorDetails {
    /// The line of a text, counted from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub line: Option<usize>,
    /// Which of the moves, counted from 1.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub ply: Option<usize>,
    /// The text that was refused, up to 80 characters of it.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub text: Option<String>,
    /// The option or rule that was being set.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rule: Option<&'static str>,
    /// The player concerned.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub color: Option<Color>,
    /// The piece concerned.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub piece: Option<Piece>,
    /// The square concerned.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub square: Option<Square>,
    /// For `needs-book`: the rules that have none.
    #[cfg_attr(feature = "serde", serde(skip_serializing_if = "Option::is_none"))]
    pub rules: Option<Rules>,
}

/// An error that has a code, which stays the same from release to release.
pub trait ErrorCode {
    /// Such as `occupied`, or `bad-fen/ranks` with a finer kind. It fills in the `details` too.
    fn code(&self, details: &mut ErrorDetails) -> &'static str;
}

impl ErrorCode for RuleError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        (details.rule, details.text) = (Some(self.rule()), Some(self.given().into()));
        "bad-rule"
    }
}

impl ErrorCode for IllegalMove {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        let code;
        (code, details.color, details.piece, details.square) = match *self {
            Self::GameOver(ending) => ("game-over", ending.winner, None, None),
            Self::StillPlacing => ("still-placing", None, None, None),
            Self::PlacementOver => ("placement-over", None, None, None),
            Self::NotInVariant(piece, _) => ("not-in-variant", None, Some(piece), None),
            Self::AlreadyPlaced(color, piece) => ("already-placed", Some(color), Some(piece), None),
            Self::Occupied(square) => ("occupied", None, None, Some(square)),
            Self::KingFirst => ("king-first", None, None, None),
            Self::DropGivesCheck => ("drop-gives-check", None, None, None),
            Self::NoPiece(square) => ("no-piece", None, None, Some(square)),
            Self::NotYours(square, color) => ("not-yours", Some(color), None, Some(square)),
            Self::OwnPiece(square, color) => ("own-piece", Some(color), None, Some(square)),
            Self::OutOfReach(piece, _, to) => ("out-of-reach", None, Some(piece), Some(to)),
            Self::PawnMove => ("pawn-move", None, None, None),
            Self::InTheWay(square) => ("in-the-way", None, None, Some(square)),
            Self::KingAttacked(color) => ("king-attacked", Some(color), None, None),
        };
        code
    }
}

impl ErrorCode for SetupError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        let code;
        (code, details.color, details.piece) = match *self {
            Self::NotInVariant(piece, _) => ("not-in-variant", None, Some(piece)),
            Self::Duplicate(color, piece) => ("duplicate-piece", Some(color), Some(piece)),
            Self::MissingInPlacement(color, piece) => ("missing-piece", Some(color), Some(piece)),
            Self::MissingKing(color) => ("missing-piece", Some(color), Some(Piece::King)),
            Self::HandsDoNotFit { turn, .. } => match self.placed_too_few() {
                Some(color) => ("too-few-placed", Some(color), None),
                None => ("wrong-turn", Some(turn), None),
            },
            Self::KingNotFirst(color) => ("king-first", Some(color), None),
            Self::PastQuietLimit(..) => ("past-quiet-limit", None, None),
            Self::WaiterHasNoPiece(color) => ("no-army", Some(color), None),
            Self::KingCanBeCaptured(color) => ("king-can-be-captured", Some(color), None),
        };
        code
    }
}

impl ErrorCode for FenError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        details.text = Some(self.fen().into());
        match self.kind() {
            FenErrorKind::Setup(error) => error.code(details),
            FenErrorKind::FrenchLetters => "french-letters",
            FenErrorKind::EitherLanguage => "either-language",
            FenErrorKind::Ranks(_) => "bad-fen/ranks",
            FenErrorKind::RankLength(..) => "bad-fen/rank-length",
            FenErrorKind::UnknownPiece(_) => "bad-fen/unknown-piece",
            FenErrorKind::OpenBracket => "bad-fen/unclosed",
            FenErrorKind::NoTurn => "bad-fen/no-turn",
            FenErrorKind::Rule(error) => error.code(details),
            FenErrorKind::Field(..)
            | FenErrorKind::Trailing(_)
            | FenErrorKind::NoSemicolon(_)
            | FenErrorKind::TwoValues(_)
            | FenErrorKind::OtherRules { .. } => "bad-fen/field",
        }
    }
}

impl ErrorCode for MoveError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        match self {
            Self::Unreadable | Self::StrangeCharacter(_) => "bad-move",
            Self::Pass => "pass",
            Self::FrenchLetter(_) => "french-letters",
            Self::NoSuchPiece(piece) => {
                details.piece = Some(*piece);
                "no-such-piece"
            }
            Self::Illegal(error) => error.code(details),
        }
    }
}

impl ErrorCode for GameError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        if let Self::Move { number, text, .. } | Self::French { number, text } = self {
            (details.ply, details.text) = (Some(*number), Some(text.clone()));
        }
        match self {
            Self::Fen(error) => error.code(details),
            Self::Move { cause, .. } => cause.code(details),
            Self::French { .. } => "french-letters",
        }
    }
}

impl ErrorCode for ReadError {
    fn code(&self, details: &mut ErrorDetails) -> &'static str {
        use ReadErrorKind::*;
        details.line = Some(self.line);
        match &self.kind {
            Game(error) => error.code(details),
            Rule(error) => error.code(details),
            OtherVariant { .. } => "other-variant",
            LongLine(_) | LongGame | ManyTags | DeepNesting => "too-large",
            Io(_) | NotUtf8(_) | Binary | Nul(_) => "not-text",
            Contradiction { .. } => "bad-pgn/contradiction",
            OtherResult { .. } => "other-result",
            Unclosed(_) => "bad-pgn/unclosed",
            Unopened(_) => "bad-pgn/unopened",
            SecondGame => "bad-pgn/second-game",
            MissingMove(text) | WrongNumber { text, .. } => {
                details.text = Some(text.clone());
                "wrong-number"
            }
            Ambiguous { text, .. } => {
                details.text = Some(text.clone());
                "ambiguous"
            }
        }
    }
}
