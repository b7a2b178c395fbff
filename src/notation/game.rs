//! A game from a FEN and a list of moves, with its variant worked out from its pieces.

use super::fen::Fields;
use super::plain::plain;
use super::san::{Written, split_marks};
use super::{FenError, FenErrorKind, Language, MoveError};
use crate::rules::{Game, Position, Rules, Variant};
use crate::text::quote;

/// Why a FEN and a list of moves are not a game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum GameError {
    #[error(transparent)]
    Fen(#[from] FenError),
    #[error("move {number}, {}: {cause}", quote(.text))]
    Move { number: usize, text: String, cause: MoveError },
    #[error("move {number}, {}: the piece letters are French", quote(.text))]
    French { number: usize, text: String },
}

/// What the user has said about the text to be read.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Language, Reading, Variant};
///
/// let mut reading = Reading::default();
/// reading.language = Language::French;
/// let game = reading.read("1. T@a1 R@d4")?.game;
/// assert_eq!(game.start().rules().variant(), Variant::King);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Reading {
    /// The variant, where one was named. Otherwise the pieces decide, and failing that, `rules`.
    pub variant: Option<Variant>,
    /// The house rules.
    pub rules: Rules,
    /// The piece letters of the moves. A FEN may be in English too, if it has only one reading.
    pub language: Language,
    /// Whether a game with a `Variant` tag has the usual house rules wherever it has no tag for one,
    /// as the games that we write do. XBoard saves no house rules, so this is off at first.
    pub trusts_tags: bool,
}

impl Reading {
    /// With each of the fields.
    pub fn new(variant: Option<Variant>, rules: Rules, language: Language) -> Self {
        Self { variant, rules, language, trusts_tags: false }
    }

    /// Reads under exactly these rules.
    pub fn under(rules: Rules) -> Self {
        Self { variant: Some(rules.variant()), rules, ..Self::default() }
    }

    /// Plays `moves`, in SAN or coordinates, from `fen` or from the empty board.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{GameError, Reading};
    ///
    /// let error = Reading::default().game(None, &["Q@a1", "Q@a1"]).unwrap_err();
    /// assert!(matches!(error, GameError::Move { number: 2, .. }));
    /// ```
    pub fn game(self, fen: Option<&str>, moves: &[&str]) -> Result<Game, GameError> {
        let start = fen.map(|fen| {
            let start = Fields::alone(fen).and_then(|fields| self.start(&fields));
            start.map_err(|cause| FenError::new(fen, cause))
        });
        self.game_from(start.transpose()?, moves)
    }

    /// As [`game`](Self::game), from a position that is at hand.
    pub fn game_from(self, start: Option<Position>, moves: &[&str]) -> Result<Game, GameError> {
        match self.play(start, moves) {
            (game, None) => Ok(game),
            (_, Some(error)) => Err(error),
        }
    }

    /// The position of a FEN. Programs write English, so that is read under any language.
    pub(super) fn start(self, fields: &Fields) -> Result<Position, FenErrorKind> {
        let read = |letters| fields.position(letters, self.variant, self.rules);
        let english = read(Language::English);
        if self.language == Language::English {
            return english;
        }
        match (english, read(self.language)) {
            (Ok(english), Ok(other)) if english != other => Err(FenErrorKind::EitherLanguage),
            (Ok(position), _) | (_, Ok(position)) => Ok(position),
            (Err(FenErrorKind::FrenchLetters), Err(error)) | (Err(error), _) => Err(error),
        }
    }

    /// The game as far as its moves are legal, and what is wrong with the next.
    pub(super) fn play(self, start: Option<Position>, moves: &[&str]) -> (Game, Option<GameError>) {
        let is_french = || {
            Self { language: Language::French, ..self }.play_as_written(start, moves).1.is_none()
        };
        let (game, cause) = self.play_as_written(start, moves);
        let error = cause.map(|cause| {
            let (number, text) = (game.moves().len() + 1, moves[game.moves().len()].into());
            if is_french() {
                GameError::French { number, text }
            } else {
                GameError::Move { number, text, cause }
            }
        });
        (game, error)
    }

    fn play_as_written(self, start: Option<Position>, moves: &[&str]) -> (Game, Option<MoveError>) {
        let leads = |text: &&str| {
            Variant::led_by(Written::of(split_marks(plain(text).trim()).0)?.dropped(self.language)?)
        };
        let mut game = Game::new(start.unwrap_or_else(|| {
            let variant = self.variant.or_else(|| moves.iter().find_map(leads));
            Position::new(self.rules.with_variant(variant.unwrap_or(self.rules.variant())))
        }));
        let played = moves.iter().try_for_each(|text| {
            Ok(game.play(game.position().parse_move_in(self.language, text)?)?)
        });
        (game, played.err())
    }
}
