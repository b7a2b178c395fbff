//! Errors as data, so that a front end can say them in its own words.

use serde::Serialize;

use crate::notation::{FenError, FenErrorKind, GameError, MoveError, ReadError, ReadErrorKind};
use crate::rules::{Color, IllegalMove, Piece, RuleError, Rules, SetupError, Square};
use crate::text::excerpt;

/// Why a request has no answer. Its JSON is `{"error": "…", "code": "…", "details": {…}}`.
#[derive(Clone, Debug, Serialize, thiserror::Error)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Refusal"))]
#[error("{message}")]
#[non_exhaustive]
pub struct Error {
    /// The cause, in English.
    #[serde(rename = "error")]
    pub message: String,
    /// The kind of cause, such as `occupied`. Later versions may add more.
    pub code: &'static str,
    /// A finer kind, for `bad-fen` and `bad-pgn`, such as `ranks`.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub fault: Option<&'static str>,
    /// What the cause is about.
    pub details: Box<Details>,
}

/// What an error is about. Each has only those fields that bear on it.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Details {
    /// The line of a text, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    /// Which of the moves, counted from 1.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub ply: Option<usize>,
    /// The text that was refused, up to 80 characters of it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub text: Option<String>,
    /// The option or rule that was being set.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rule: Option<&'static str>,
    /// The player concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub color: Option<Color>,
    /// The piece concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub piece: Option<Piece>,
    /// The square concerned.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub square: Option<Square>,
    /// For `needs-book`: the rules that have none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rules: Option<Rules>,
}

impl Error {
    /// An error with no details, for a front end's own refusals.
    pub fn new(code: &'static str, message: impl ToString) -> Self {
        Self { message: message.to_string(), code, fault: None, details: Box::default() }
    }

    pub(super) fn bad_json(error: &serde_json::Error) -> Self {
        let message = error.to_string();
        Self::new("bad-request", format!("bad JSON: {}", with_excerpt(&message).unwrap_or(message)))
    }

    pub(super) fn needs_book(rules: Rules) -> Self {
        let mut error = Self::new("needs-book", format!("this needs the book for {rules}"));
        error.details.rules = Some(rules);
        error
    }
}

/// Cuts the input that serde quotes whole, as in ``unknown field `INPUT`, expected `fen` ``.
fn with_excerpt(message: &str) -> Option<String> {
    let (found, expected) = message.rsplit_once(", expected ")?;
    let mark = found.chars().find(|c| matches!(c, '`' | '"'))?;
    let (cause, input) = found.strip_suffix(mark)?.split_once(mark)?;
    Some(format!("{cause}{mark}{}{mark}, expected {expected}", excerpt(input)))
}

/// An error that can give its code, with any fault after a slash, and fill in its details.
trait Coded: ToString {
    fn code(&self, details: &mut Details) -> &'static str;
}

macro_rules! from_coded {
    ($($type:ty),*) => {$(
        impl From<$type> for Error {
            fn from(error: $type) -> Self {
                let mut details = Box::<Details>::default();
                let whole = error.code(&mut details);
                details.text = details.text.as_deref().map(excerpt);
                let (code, fault) = whole.split_once('/').unzip();
                Self { message: error.to_string(), code: code.unwrap_or(whole), fault, details }
            }
        }
    )*};
}

from_coded!(RuleError, IllegalMove, SetupError, GameError, ReadError);

impl Coded for RuleError {
    fn code(&self, details: &mut Details) -> &'static str {
        (details.rule, details.text) = (Some(self.rule()), Some(self.given().into()));
        "bad-rule"
    }
}

impl Coded for IllegalMove {
    fn code(&self, details: &mut Details) -> &'static str {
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

impl Coded for SetupError {
    fn code(&self, details: &mut Details) -> &'static str {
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

impl Coded for FenError {
    fn code(&self, details: &mut Details) -> &'static str {
        details.text = Some(self.fen().into());
        match self.kind() {
            FenErrorKind::Setup(error) => error.code(details),
            FenErrorKind::FrenchLetters => "french-letters",
            FenErrorKind::Ranks(_) => "bad-fen/ranks",
            FenErrorKind::RankLength(..) => "bad-fen/rank-length",
            FenErrorKind::UnknownPiece(_) => "bad-fen/unknown-piece",
            FenErrorKind::OpenBracket => "bad-fen/unclosed",
            FenErrorKind::NoTurn => "bad-fen/no-turn",
            FenErrorKind::Field(..) | FenErrorKind::Trailing(_) => "bad-fen/field",
        }
    }
}

impl Coded for MoveError {
    fn code(&self, details: &mut Details) -> &'static str {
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

impl Coded for GameError {
    fn code(&self, details: &mut Details) -> &'static str {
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

impl Coded for ReadError {
    fn code(&self, details: &mut Details) -> &'static str {
        use ReadErrorKind::*;
        details.line = Some(self.line);
        match &self.kind {
            Game(error) => error.code(details),
            Rule(error) => error.code(details),
            OtherVariant { .. } => "other-variant",
            LongLine(_) | LongGame | ManyTags | DeepNesting => "too-large",
            Io(_) | Binary | Nul(_) => "not-text",
            Contradiction { .. } => "bad-pgn/contradiction",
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
