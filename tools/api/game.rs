//! A game, with all that a page needs to show it without knowing the rules.

use chessquito_core::{Color, Move, Reason, Record, Rules, Square, Termination};
use serde::{Deserialize, Serialize};

use crate::Ranges;

/// Something that each player has.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Sides<T> {
    /// White's.
    pub white: T,
    /// Black's.
    pub black: T,
}

impl<T> Sides<T> {
    pub(super) fn each(of: impl Fn(Color) -> T) -> Self {
        Self { white: of(Color::White), black: of(Color::Black) }
    }
}

impl Sides<Option<String>> {
    pub(super) fn names(record: &Record) -> Self {
        Self::each(|color| record.tag(color.name()).map(String::from))
    }
}

/// A game so far.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Game {
    /// Its rules.
    #[serde(flatten)]
    pub rules: Rules,
    /// The start, unless it is the empty board.
    pub fen: Option<String>,
    /// The moves played.
    pub moves: Vec<LegalMove>,
    /// The position before each move, and then the last.
    pub positions: Vec<Position>,
    /// The game as PGN.
    pub pgn: String,
    /// The players' names, where a record has them.
    pub names: Sides<Option<String>>,
    /// For each position, the comments, glyphs and variations that stand there, as PGN text.
    pub notes: Vec<String>,
    /// The first hundred variations of a record, each with all its moves from the start.
    pub lines: Vec<Vec<Move>>,
    /// How many of the first moves a record marks as given to the players.
    pub opening_plies: usize,
    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    pub result: String,
    /// What ended the game, if it has a result that no rule gave.
    pub termination: Option<Termination>,
    /// What a form for the next game or puzzle may offer.
    pub ranges: Ranges,
}

impl Game {
    /// The answer for a record.
    pub fn new(record: &Record) -> Self {
        let game = &record.game;
        let rules = game.start().rules();
        Self {
            rules,
            fen: game.start_fen(),
            moves: game.plies().map(|(position, mv)| LegalMove::new(position, mv)).collect(),
            positions: game.positions().map(Position::new).collect(),
            pgn: record.to_string(),
            names: Sides::names(record),
            notes: (0..=game.moves().len()).map(|moves| record.note(moves).into()).collect(),
            lines: record.side_lines(),
            opening_plies: record.opening_plies(),
            result: record.result().into(),
            termination: record.termination(),
            ranges: Ranges::new(rules),
        }
    }
}

/// One position of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Position {
    /// The position.
    pub fen: String,
    /// The player to move.
    pub turn: Color,
    /// The number of the move.
    pub number: u32,
    /// Whether pieces remain to be dropped.
    pub placing: bool,
    /// Whether the player to move is in check.
    pub check: bool,
    /// The plies without a capture that are left.
    pub countdown: u8,
    /// The points on the board.
    pub material: Sides<u8>,
    /// All eight pieces, White's first.
    pub pieces: Vec<Piece>,
    /// The legal moves.
    pub legal: Vec<LegalMove>,
    /// How the game ended, if it has.
    pub ending: Option<Ending>,
}

impl Position {
    pub(super) fn new(position: &chessquito_core::Position) -> Self {
        let rules = position.rules();
        let army = |color| rules.variant().pieces().map(|piece| Piece::new(position, color, piece));
        Self {
            fen: position.fen(),
            turn: position.turn(),
            number: position.move_number(),
            placing: position.is_placing(),
            check: position.in_check(),
            countdown: rules.quiet_limit() - position.quiet_count(),
            material: Sides::each(|color| position.material(color)),
            pieces: Color::ALL.into_iter().flat_map(army).collect(),
            legal: position
                .legal_moves()
                .into_iter()
                .map(|mv| LegalMove::new(position, mv))
                .collect(),
            ending: position.ending().map(Ending::from),
        }
    }
}

/// One of the eight pieces.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Piece {
    /// Its owner.
    pub color: Color,
    /// Its kind.
    pub piece: chessquito_core::Piece,
    /// Its points.
    pub value: u8,
    /// A square, `hand` or `captured`.
    pub place: String,
}

impl Piece {
    fn new(
        position: &chessquito_core::Position,
        color: Color,
        piece: chessquito_core::Piece,
    ) -> Self {
        let off_board = if position.is_placing() { "hand" } else { "captured" };
        let place =
            position.square_of(color, piece).map_or(off_board.into(), |square| square.to_string());
        Self { color, piece, value: position.rules().piece_value(piece), place }
    }
}

/// A drop or a move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct LegalMove {
    /// In coordinates.
    #[serde(rename = "move")]
    pub mv: Move,
    /// In SAN.
    pub san: String,
    /// The piece that goes.
    pub piece: chessquito_core::Piece,
    /// A drop has none.
    pub from: Option<Square>,
    /// Where it lands.
    pub to: Square,
    /// Whether a piece stood there.
    pub capture: bool,
}

impl LegalMove {
    fn new(position: &chessquito_core::Position, mv: Move) -> Self {
        let (piece, from) = match mv {
            Move::Drop { piece, .. } => (piece, None),
            Move::Step { from, .. } => {
                (position.piece_at(from).expect("the move is legal").1, Some(from))
            }
        };
        let capture = position.piece_at(mv.to()).is_some();
        Self { mv, san: position.san_of_legal(mv), piece, from, to: mv.to(), capture }
    }
}

/// The end of a game.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Ending {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub result: &'static str,
    /// A draw has none.
    pub winner: Option<Color>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl From<chessquito_core::Ending> for Ending {
    fn from(ending: chessquito_core::Ending) -> Self {
        Self { result: ending.result(), winner: ending.winner, reason: ending.reason }
    }
}
