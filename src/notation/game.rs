//! A game from a FEN and a list of moves, with its variant worked out from its pieces.

use super::form::Form;
use super::{FenError, Language, MoveError, fen};
use crate::rules::{Game, Piece, Position, Rules, Variant};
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
/// use chessquito::{Language, Reading, Variant};
///
/// let mut reading = Reading::default();
/// reading.language = Language::French;
/// let game = reading.move_list(None, "1. T@a1 R@d4")?;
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
    /// The piece letters of the moves. A FEN is always in English.
    pub language: Language,
}

impl Reading {
    /// Reads under exactly these rules.
    pub fn under(rules: Rules) -> Self {
        Self { variant: Some(rules.variant()), rules, ..Self::default() }
    }

    /// Plays `moves`, in SAN or coordinates, from `fen` or from the empty board.
    ///
    /// ```
    /// use chessquito::{GameError, Reading};
    ///
    /// let error = Reading::default().game(None, &["Q@a1", "Q@a1"]).unwrap_err();
    /// assert!(matches!(error, GameError::Move { number: 2, .. }));
    /// ```
    pub fn game(self, fen: Option<&str>, moves: &[&str]) -> Result<Game, GameError> {
        let is_french = || Self { language: Language::French, ..self }.play(fen, moves).is_ok();
        self.play(fen, moves).map_err(|error| match error {
            GameError::Move { number, text, .. } if is_french() => {
                GameError::French { number, text }
            }
            error => error,
        })
    }

    /// As [`game`](Self::game), for moves in one string, which may number them.
    pub fn move_list(self, fen: Option<&str>, moves: &str) -> Result<Game, GameError> {
        let is_move = |word: &&str| {
            let is_keyword =
                ["startpos", "placement", "moves"].map(|k| k.eq_ignore_ascii_case(word));
            !word.is_empty() && !is_keyword.contains(&true)
        };
        let words = moves.split(|c: char| c.is_whitespace() || c == ',');
        self.game(fen, &words.map(without_move_number).filter(is_move).collect::<Vec<_>>())
    }

    /// Reads a line of a list of positions: a FEN, a list of moves, or `FEN moves …`.
    /// A blank line or a `#` comment holds no game.
    pub fn line(self, line: &str) -> Option<Result<Game, GameError>> {
        // A mate sign touches its move, and a comment does not.
        let starts_comment = |&(at, _): &(usize, &str)| {
            line[..at].chars().next_back().is_none_or(char::is_whitespace)
        };
        let end = line.match_indices('#').find(starts_comment).map_or(line.len(), |(at, _)| at);
        // A spreadsheet may quote the cell, and close it with a separator.
        let line = line[..end].trim_matches(|c: char| c.is_whitespace() || "\",;".contains(c));
        line.split_whitespace().next()?;
        if Form::of(line) != Form::Fen {
            return Some(self.move_list(None, line));
        }
        let (fen, moves) =
            line.split_at(line.to_ascii_lowercase().find("moves").unwrap_or(line.len()));
        Some(self.move_list(Some(fen), moves))
    }

    fn play(self, fen: Option<&str>, moves: &[&str]) -> Result<Game, GameError> {
        let dropped = |text: &&str| match text.as_bytes() {
            [b'@', ..] => Variant::led_by(Piece::Pawn),
            [letter, b'@', ..] => Variant::led_by(self.language.piece(*letter)?),
            _ => None,
        };
        let variant = (self.variant)
            .or_else(|| fen.map_or_else(|| moves.iter().find_map(dropped), fen::variant_of));
        let rules = self.rules.with_variant(variant.unwrap_or(self.rules.variant()));
        let mut game = Game::new(match fen {
            Some(fen) => Position::from_fen(fen, rules)?,
            None => Position::new(rules),
        });
        for (index, &text) in moves.iter().enumerate() {
            let mv = game.position().parse_move_in(self.language, text);
            mv.and_then(|mv| Ok(game.play(mv)?)).map_err(|cause| GameError::Move {
                number: index + 1,
                text: text.into(),
                cause,
            })?;
        }
        Ok(game)
    }
}

/// `Q@a1` from `1.Q@a1` or `1...Q@a1`, and nothing from `1.` or `1`.
pub(super) fn without_move_number(word: &str) -> &str {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.is_empty() || rest.starts_with(['.', '…']) {
        rest.trim_start_matches(['.', '…'])
    } else {
        word
    }
}
