//! Standard algebraic notation: `Q@b2`, `Rxa3`, `Nb3+`.

use super::language::is_piece;
use super::moves::{read_file, read_rank, read_square};
use super::plain::plain;
use super::{Language, MoveError};
use crate::rules::{Action, Color, IllegalMove, Move, Piece, Position, Reason, Square, Variant};

/// What programs write for a turn that is passed.
pub(super) fn is_pass(word: &str) -> bool {
    ["--", "Z0", "0000", "@@@@", "pass", "null"].iter().any(|pass| pass.eq_ignore_ascii_case(word))
}

/// A move, and the marks that follow it, such as `+`, `!?` or `±`.
pub(super) fn split_marks(word: &str) -> (&str, &str) {
    word.split_at(word.trim_end_matches(is_mark).len())
}

/// Whether a sign is one of those that annotators use.
pub(super) fn is_mark(sign: char) -> bool {
    // The ranges are arrows, the signs of mathematics, and shapes.
    "!?+#=-/~<>±Δ⌓".contains(sign) || matches!(sign, '←'..='⋿' | '■'..='◿' | '⟀'..='⫿')
}

/// A move as it is written, before any position has a say.
pub(super) struct Written<'a> {
    /// The piece's letter, if there is one, and then any file or rank that it comes from.
    prefix: &'a str,
    is_drop: bool,
    to: Square,
}

impl<'a> Written<'a> {
    /// `text` is plain, and has no marks.
    pub fn of(text: &'a str) -> Option<Self> {
        let [.., file, rank] = *text.as_bytes() else { return None };
        let to = read_square(file, rank)?;
        let prefix = &text[..text.len() - 2];
        let written = match prefix.strip_suffix('@') {
            Some(prefix) => Self { prefix, is_drop: true, to },
            None => Self {
                prefix: prefix.strip_suffix(['x', 'X', '-', ':']).unwrap_or(prefix),
                is_drop: false,
                to,
            },
        };
        let is_origin = |text: &str| {
            text.is_empty() || !written.is_drop && Square::all().any(|from| comes_from(text, from))
        };
        let is_sound = is_origin(written.prefix)
            || written.prefix.strip_prefix(is_piece).is_some_and(is_origin);
        is_sound.then_some(written)
    }

    /// The piece that is dropped.
    pub fn dropped(&self, language: Language) -> Option<Piece> {
        self.prefix
            .chars()
            .next()
            .map_or(Some(Piece::Pawn), |letter| language.piece(letter))
            .filter(|_| self.is_drop)
    }

    /// The piece, and what is said of its origin.
    fn piece(&self, language: Language, variant: Variant) -> Result<(Piece, &'a str), MoveError> {
        let mut rest = self.prefix.chars();
        let Some(letter) = rest.next() else { return Ok((Piece::Pawn, "")) };
        let piece = language.piece(letter);
        // As in chess, a lower-case a to d is the file of a pawn: `bxc3` is not `Bxc3`.
        let is_file = !self.is_drop
            && matches!(letter, 'a'..='d')
            && (variant == Variant::Pawn || piece.is_none());
        match piece {
            _ if is_file => Ok((Piece::Pawn, self.prefix)),
            Some(piece) => Ok((piece, rest.as_str())),
            None if Language::French.piece(letter).is_some() => {
                Err(MoveError::FrenchLetter(letter))
            }
            None => Err(MoveError::Unreadable),
        }
    }
}

/// Whether `origin`, which is a file, a rank, both or nothing, fits a square.
fn comes_from(origin: &str, square: Square) -> bool {
    match *origin.as_bytes() {
        [] => true,
        [one] => read_file(one) == Some(square.file()) || read_rank(one) == Some(square.rank()),
        [file, rank] => read_square(file, rank) == Some(square),
        _ => false,
    }
}

impl Position {
    /// A legal move in SAN. Each side has one piece of a kind, so the letter alone names it.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Position, Rules};
    ///
    /// let position = Position::from_fen("r3/4/4/Q3 w", Rules::default())?;
    /// assert_eq!(position.san("a1a4".parse()?)?, "Qxa4");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn san(&self, mv: Move) -> Result<String, IllegalMove> {
        self.san_in(Language::English, mv)
    }

    /// As [`san`](Self::san), for a move that is known to be legal. Any other is in coordinates.
    pub fn san_of_legal(&self, mv: Move) -> String {
        self.san(mv).unwrap_or_else(|_| mv.to_string())
    }

    /// As [`san`](Self::san), with the piece letters of a language.
    pub fn san_in(&self, language: Language, mv: Move) -> Result<String, IllegalMove> {
        let mut san = String::with_capacity("Rxa3+".len());
        self.write_san(language, self.legal_action(mv)?, |sign| san.push(sign.into()));
        Ok(san)
    }

    /// As [`san_of_legal`](Self::san_of_legal) with no allocation, for a caller who writes millions.
    /// It does not check the move, so the text for an illegal one means nothing.
    pub fn append_san(&self, mv: Move, text: &mut Vec<u8>) {
        if let Ok(action) = self.action_of(mv) {
            self.write_san(Language::English, action, |sign| text.push(sign));
        }
    }

    /// Gives `write` each sign of a legal action.
    #[inline(always)]
    fn write_san(&self, language: Language, action: Action, mut write: impl FnMut(u8)) {
        write(language.letter(self.rules().variant().pieces()[action.role()]) as u8);
        if self.is_placing() {
            write(b'@');
        } else if self.board.waiter.role_at(action.to()).is_some() {
            write(b'x');
        }
        Square(action.to()).name().bytes().for_each(&mut write);
        let after = self.board.after(action);
        if after.in_check(self.rules()) {
            let is_mate = after.end_reason(self.rules()) == Some(Reason::Checkmate);
            write(if is_mate { b'#' } else { b'+' });
        }
    }

    /// A legal line in SAN, with its move numbers.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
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

    /// Reads a legal move, in SAN or in coordinates. A stray or missing `x`, `+` or `#` is forgiven,
    /// and so are figurines, marks such as `!?`, and typographic dashes.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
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
        let checked = |mv| Ok(self.legal_action(mv).map(|_| mv)?);
        // The protocol's own spelling is by far the commonest, and quick to read.
        match (text.parse(), text.as_bytes()) {
            (Ok(mv @ Move::Step { .. }), [b'a'..=b'd', ..]) => return checked(mv),
            (Ok(mv @ Move::Drop { .. }), _) if language == Language::English => return checked(mv),
            _ => {}
        }
        let whole = plain(text);
        let (text, _) = split_marks(whole.trim());
        let unreadable =
            || match text.chars().find(|&c| !c.is_ascii() && language.piece(c).is_none()) {
                _ if is_pass(whole.trim()) || is_pass(text) => MoveError::Pass,
                Some(strange) => MoveError::StrangeCharacter(strange),
                None => MoveError::Unreadable,
            };
        let as_san = Written::of(text)
            .ok_or_else(unreadable)
            .and_then(|written| self.read_san(language, &written));
        // `B1C2` may be a bishop's move, or coordinates in capitals.
        match (as_san.and_then(checked), text.parse()) {
            (Err(_), Ok(mv @ Move::Step { .. })) => checked(mv),
            (Err(error), _) => {
                Err(self.ending().map_or(error, |end| IllegalMove::GameOver(end).into()))
            }
            (Ok(mv), _) => Ok(mv),
        }
    }

    fn read_san(&self, language: Language, written: &Written) -> Result<Move, MoveError> {
        let to = written.to;
        // `b1xb2!` is from b1, and no bishop's move from the first rank.
        if let [file @ b'a'..=b'd', rank] = *written.prefix.as_bytes()
            && let Some(from) = read_square(file, rank)
        {
            return Ok(Move::Step { from, to });
        }
        let (piece, origin) = written.piece(language, self.rules().variant())?;
        if written.is_drop {
            return Ok(Move::Drop { piece, to });
        } else if self.is_placing() {
            return Err(IllegalMove::StillPlacing.into());
        }
        let from = self.square_of(self.turn(), piece).filter(|&from| comes_from(origin, from));
        Ok(Move::Step { from: from.ok_or(MoveError::NoSuchPiece(piece))?, to })
    }
}
