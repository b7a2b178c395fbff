//! FEN, with the hands in brackets: `4/4/4/4[QRNBqrnb] w - - 0 1`.

use std::fmt::{self, Write};

use crate::rules::{Color, Game, Piece, Position, Rules, Setup, SetupError, Square, Variant};
use crate::text::quote;

/// A FEN that cannot be read, or that no game could reach.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("bad FEN {}: {cause}", quote(.fen))]
pub struct FenError {
    fen: String,
    cause: FenErrorKind,
}

impl FenError {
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
    #[error("it has {0} ranks, not 4")]
    Ranks(usize),
    #[error("rank {0} has {1} squares, not 4")]
    RankLength(usize, usize),
    #[error("{0:?} is not a piece")]
    UnknownPiece(char),
    #[error("the hands must end the first field, with a closing bracket")]
    OpenBracket,
    #[error("the player to move (w or b) is missing")]
    NoTurn,
    #[error("the {0} cannot be {text}", text = quote(.1))]
    Field(&'static str, String),
    #[error("{} follows the last field", quote(.0))]
    Trailing(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
}

impl Position {
    /// Reads a FEN. The fields after the player to move may be missing.
    ///
    /// ```
    /// use chessquito::{FenErrorKind, Position, Rules};
    ///
    /// assert_eq!(Position::from_fen("r3/4/4/Q3 w", Rules::default())?.legal_moves().len(), 9);
    ///
    /// let error = Position::from_fen("4/4 w", Rules::default()).unwrap_err();
    /// assert_eq!(*error.kind(), FenErrorKind::Ranks(2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn from_fen(fen: &str, rules: Rules) -> Result<Self, FenError> {
        Self::from_adjusted_fen(fen, rules, |_| ())
    }

    /// Reads a FEN from XBoard, whose count may include drops: one that would end the game is 0.
    #[cfg(feature = "protocol")]
    pub(crate) fn from_xboard_fen(fen: &str, rules: Rules) -> Result<Self, FenError> {
        Self::from_adjusted_fen(fen, rules, |setup| {
            if setup.quiet_count >= rules.quiet_limit().into() {
                setup.quiet_count = 0;
            }
        })
    }

    fn from_adjusted_fen(
        fen: &str,
        rules: Rules,
        adjust: impl Fn(&mut Setup),
    ) -> Result<Self, FenError> {
        let position = read(fen).and_then(|mut setup| {
            adjust(&mut setup);
            Ok(setup.position(rules)?)
        });
        position.map_err(|cause| FenError { fen: fen.trim().to_owned(), cause })
    }

    /// The position as a FEN.
    pub fn fen(&self) -> String {
        self.to_string()
    }
}

impl Game {
    /// The FEN that a record of the game needs: none if it starts from the empty board.
    pub fn start_fen(&self) -> Option<String> {
        let start = self.start();
        (*start != Position::new(start.rules())).then(|| start.fen())
    }
}

/// The variant that the pieces of a FEN belong to, if they tell.
pub(super) fn variant_of(fen: &str) -> Option<Variant> {
    let pieces = fen.split_whitespace().next()?.chars();
    pieces.filter_map(Piece::from_letter).find_map(Variant::led_by)
}

fn read(fen: &str) -> Result<Setup, FenErrorKind> {
    let mut fields = fen.split_whitespace();
    let pieces = read_pieces(fields.next().unwrap_or_default())?;
    let turn = match fields.next().ok_or(FenErrorKind::NoTurn)? {
        "w" | "W" => Color::White,
        "b" | "B" => Color::Black,
        other => return Err(FenErrorKind::Field("player to move", other.into())),
    };
    // There is no castling, but XBoard sometimes writes chess's letters.
    for (name, allowed) in [("castling field", "-KQkqABCDabcd"), ("en passant field", "-")] {
        if let Some(field) = fields.next().filter(|f| !f.chars().all(|c| allowed.contains(c))) {
            return Err(FenErrorKind::Field(name, field.into()));
        }
    }
    let mut number = |name| {
        let parse =
            |field: &str| field.parse().map_err(|_| FenErrorKind::Field(name, field.into()));
        fields.next().map(parse).transpose()
    };
    let quiet_count = number("quiet count")?.unwrap_or(0);
    let move_number = number("move number")?;
    match fields.next() {
        Some(extra) => Err(FenErrorKind::Trailing(extra.into())),
        None => Ok(Setup { pieces, turn, quiet_count, move_number }),
    }
}

fn read_pieces(field: &str) -> Result<Vec<(Color, Piece, Option<Square>)>, FenErrorKind> {
    let (board, hands) = match field.split_once('[') {
        Some((board, rest)) => (board, rest.strip_suffix(']').ok_or(FenErrorKind::OpenBracket)?),
        None => (field, ""),
    };
    let ranks: Vec<&str> = board.split('/').collect();
    if ranks.len() != 4 {
        return Err(FenErrorKind::Ranks(ranks.len()));
    }
    let place = |symbol: char, square| {
        let piece = Piece::from_letter(symbol).ok_or(FenErrorKind::UnknownPiece(symbol))?;
        let color = if symbol.is_ascii_uppercase() { Color::White } else { Color::Black };
        Ok::<_, FenErrorKind>((color, piece, square))
    };
    let mut pieces = Vec::new();
    for (index, (text, squares)) in ranks.into_iter().zip(Square::rows()).enumerate() {
        let mut file = 0;
        for symbol in text.chars() {
            if let Some(empty @ 1..) = symbol.to_digit(10) {
                file += empty as usize;
            } else {
                pieces.push(place(symbol, squares.get(file).copied())?);
                file += 1;
            }
        }
        if file != 4 {
            return Err(FenErrorKind::RankLength(4 - index, file));
        }
    }
    for symbol in hands.chars().filter(|_| hands != "-") {
        pieces.push(place(symbol, None)?);
    }
    Ok(pieces)
}

/// The first field of a FEN, with any symbols on its squares.
pub(crate) fn fen_board(symbol: impl Fn(Square) -> Option<char>) -> String {
    let mut text = String::new();
    for row in Square::rows() {
        for run in row.map(&symbol).chunk_by(|left, right| left.is_none() && right.is_none()) {
            text.push(run[0].unwrap_or(char::from(b'0' + run.len() as u8)));
        }
        text.push('/');
    }
    text.pop();
    text
}

impl fmt::Display for Position {
    /// The FEN.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&fen_board(|square| {
            self.piece_at(square).map(|(color, piece)| piece.symbol(color))
        }))?;
        f.write_char('[')?;
        for color in Color::ALL {
            self.hand(color).iter().try_for_each(|piece| f.write_char(piece.symbol(color)))?;
        }
        let turn = &self.turn().name()[..1];
        write!(f, "] {turn} - - {} {}", self.quiet_count(), self.move_number())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{self} ({})", self.rules())
    }
}
