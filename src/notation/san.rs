//! Standard algebraic notation: `Q@b2`, `Rxa3`, `Nb3+`.

use super::MoveError;
use super::moves::{read_file, read_rank, read_square};
use crate::rules::{Color, IllegalMove, Move, Piece, Position, Reason, Square};

/// Whose piece letters are in use. R is a rook in English and a king in French, so it is never guessed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// Q, R, N, B, P, K.
    #[default]
    English,
    /// D, T, C, F, P, R.
    French,
}

impl Language {
    pub(super) fn piece(self, letter: u8) -> Option<Piece> {
        match self {
            Self::English => Piece::from_letter(letter.into()),
            Self::French => {
                let index = b"DTCFPR".iter().position(|own| own.eq_ignore_ascii_case(&letter))?;
                Some(Piece::ALL[index])
            }
        }
    }

    fn require_piece(self, letter: u8) -> Result<Piece, MoveError> {
        self.piece(letter).ok_or(match Self::French.piece(letter) {
            Some(_) => MoveError::FrenchLetter(letter.into()),
            None => MoveError::Unreadable,
        })
    }
}

impl Position {
    /// A legal move in SAN. Each side has one piece of a kind, so the letter alone names it.
    ///
    /// ```
    /// use chessquito::{Position, Rules};
    ///
    /// let position = Position::from_fen("r3/4/4/Q3 w", Rules::default())?;
    /// assert_eq!(position.san("a1a4".parse()?)?, "Qxa4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        let action = self.legal_action(mv)?;
        let letter = self.rules().variant().pieces()[action.role()].letter();
        let sign = match self.piece_at(mv.to()) {
            Some(_) => "x",
            None if self.is_placing() => "@",
            None => "",
        };
        let after = self.after(action);
        let check = match after.ending() {
            Some(ending) if ending.reason == Reason::Checkmate => "#",
            _ if after.in_check() => "+",
            _ => "",
        };
        Ok(format!("{letter}{sign}{}{check}", mv.to()))
    }

    /// A legal line in SAN, with its move numbers.
    ///
    /// ```
    /// use chessquito::{Position, Rules};
    ///
    /// let line = ["Q@a1".parse()?, "R@d4".parse()?, "N@b1".parse()?];
    /// assert_eq!(Position::new(Rules::default()).san_line(&line)?, "1. Q@a1 R@d4 2. N@b1");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san_line(&self, moves: &[Move]) -> Result<String, IllegalMove> {
        let (mut position, mut words) = (*self, Vec::new());
        for &mv in moves {
            match position.turn() {
                Color::White => words.push(format!("{}.", position.move_number())),
                Color::Black if words.is_empty() => {
                    words.push(format!("{}...", position.move_number()))
                }
                Color::Black => {}
            }
            words.push(position.san(mv)?);
            position = position.play(mv)?;
        }
        Ok(words.join(" "))
    }

    /// Reads a legal move, in SAN or in coordinates. A stray or missing `x`, `+` or `#` is forgiven.
    ///
    /// ```
    /// use chessquito::{Position, Rules};
    ///
    /// let position = Position::from_fen("r3/4/4/Q3 w", Rules::default())?;
    /// assert_eq!(position.parse_move("Qxa4")?, position.parse_move("a1a4")?);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn parse_move(&self, text: &str) -> Result<Move, MoveError> {
        self.parse_move_in(Language::English, text)
    }

    /// As [`parse_move`](Self::parse_move), with the piece letters of a language.
    pub fn parse_move_in(&self, language: Language, text: &str) -> Result<Move, MoveError> {
        let text = text.trim().trim_end_matches(['+', '#', '!', '?']);
        let checked = |mv| Ok(self.legal_action(mv).map(|_| mv)?);
        let as_san = self.read_san(language, text).and_then(checked);
        // `B1C2` may be a bishop's move, or coordinates in capitals.
        match (as_san, text.parse()) {
            (Err(_), Ok(mv @ Move::Step { .. })) => checked(mv),
            (Err(error), _) => {
                Err(self.ending().map_or(error, |end| IllegalMove::GameOver(end).into()))
            }
            (Ok(mv), _) => Ok(mv),
        }
    }

    fn read_san(&self, language: Language, text: &str) -> Result<Move, MoveError> {
        let [prefix @ .., file, rank] = text.as_bytes() else { return Err(MoveError::Unreadable) };
        let to = read_square(*file, *rank).ok_or(MoveError::Unreadable)?;
        let prefix = match prefix {
            [b'@'] => return Ok(Move::Drop { piece: Piece::Pawn, to }),
            [letter, b'@'] => {
                return Ok(Move::Drop { piece: language.require_piece(*letter)?, to });
            }
            [rest @ .., b'x' | b'X' | b'-' | b':'] => rest,
            _ => prefix,
        };
        // As in chess, a lower-case a to d is the file of a pawn: `bxc3` is not `Bxc3`.
        let (piece, origin) = match prefix {
            [] | [b'a'..=b'd', ..] => (Piece::Pawn, prefix),
            [letter, origin @ ..] => (language.require_piece(*letter)?, origin),
        };
        let is_origin = |square: Square| match *origin {
            [] => true,
            [one] => read_file(one) == Some(square.file()) || read_rank(one) == Some(square.rank()),
            [file, rank] => read_square(file, rank) == Some(square),
            _ => false,
        };
        if !Square::all().any(is_origin) {
            return Err(MoveError::Unreadable);
        } else if self.is_placing() {
            return Err(IllegalMove::StillPlacing.into());
        }
        let holds_piece = |&from: &Square| self.piece_at(from) == Some((self.turn(), piece));
        let from = Square::all().find(holds_piece).filter(|&from| is_origin(from));
        Ok(Move::Step { from: from.ok_or(MoveError::NoSuchPiece(piece))?, to })
    }
}
