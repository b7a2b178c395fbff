//! Turns an arrangement of pieces into a position, if a game could reach it.

use super::{
    Army, Board, Color, LEADER, OFF_BOARD, PLACEMENT_PLIES, Piece, Position, ROLES, Rules, Square,
    Variant,
};

/// Why an arrangement of pieces is not a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum SetupError {
    #[error("the {1} variant has no {0}")]
    NotInVariant(Piece, Variant),
    #[error("{0} has two {1}s")]
    Duplicate(Color, Piece),
    #[error("{0}'s {1} is missing, though nothing is captured during placement")]
    MissingInPlacement(Color, Piece),
    #[error(
        "with {white} white and {black} black pieces in hand, {}",
        self.placed_too_few().map_or(
            format!("it cannot be {turn}'s turn"),
            |color| format!("{color} has placed too few"),
        )
    )]
    HandsDoNotFit { white: u8, black: u8, turn: Color },
    #[error("{0}'s king is still in hand, though KingPlacement is first")]
    KingNotFirst(Color),
    #[error("the quiet count {0} is past the limit of {1}")]
    PastQuietLimit(u32, u8),
    #[error("{0}'s king is missing")]
    MissingKing(Color),
    #[error("{0} has no piece, and so cannot have made the last move")]
    WaiterHasNoPiece(Color),
    #[error("{0}'s king can be captured")]
    KingCanBeCaptured(Color),
}

impl SetupError {
    /// The player who is behind in placing, where the hands would fit neither player's turn.
    pub(crate) fn placed_too_few(&self) -> Option<Color> {
        match *self {
            Self::HandsDoNotFit { white, black, .. } if white > black => Some(Color::White),
            Self::HandsDoNotFit { white, black, .. } if black - white > 1 => Some(Color::Black),
            _ => None,
        }
    }
}

/// An arrangement of pieces that has not been checked yet, as in a board editor.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Color, Piece, Rules, Setup, SetupError};
///
/// let mut setup = Setup::new();
/// setup.put("a1".parse()?, Color::White, Piece::Queen);
/// assert_eq!(setup.position(Rules::default()), Err(SetupError::WaiterHasNoPiece(Color::Black)));
///
/// setup.put("d3".parse()?, Color::Black, Piece::Rook);
/// setup.turn = Color::Black;
/// assert_eq!(setup.position(Rules::default())?.fen(), "4/3r/4/Q3[] b - - 0 5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Setup {
    /// Each piece with its square, or with `None` if it is in hand. No two share a square.
    pub(crate) pieces: Vec<(Color, Piece, Option<Square>)>,
    /// The player to move.
    pub turn: Color,
    /// The plies since the last capture. It is ignored while pieces are in hand.
    pub quiet_count: u32,
    /// The number of the move. With none, it is the earliest that the hands allow.
    pub move_number: Option<u32>,
}

impl Default for Setup {
    fn default() -> Self {
        Self::new()
    }
}

impl From<&Position> for Setup {
    fn from(position: &Position) -> Self {
        let mut setup = Self {
            pieces: Vec::new(),
            turn: position.turn(),
            quiet_count: position.quiet_count().into(),
            move_number: Some(position.move_number()),
        };
        for square in Square::all() {
            if let Some((color, piece)) = position.piece_at(square) {
                setup.put(square, color, piece);
            }
        }
        for color in Color::ALL {
            position.hand(color).into_iter().for_each(|piece| setup.hold(color, piece));
        }
        setup
    }
}

impl Setup {
    /// No pieces at all, and White to move.
    pub fn new() -> Self {
        Self { pieces: Vec::new(), turn: Color::White, quiet_count: 0, move_number: None }
    }

    /// Puts a piece on a square, in place of whatever stood there.
    pub fn put(&mut self, square: Square, color: Color, piece: Piece) {
        self.take(square);
        self.pieces.push((color, piece, Some(square)));
    }

    /// Takes away what stands on a square.
    pub fn take(&mut self, square: Square) -> Option<(Color, Piece)> {
        let index = self.pieces.iter().position(|&(.., place)| place == Some(square))?;
        let (color, piece, _) = self.pieces.remove(index);
        Some((color, piece))
    }

    /// Adds a piece to a player's hand.
    pub fn hold(&mut self, color: Color, piece: Piece) {
        self.pieces.push((color, piece, None));
    }

    /// `rules` in `variant`, or else in the one that the pieces tell, or else as they are.
    pub(crate) fn infer_rules(&self, variant: Option<Variant>, rules: Rules) -> Rules {
        let told = || self.pieces.iter().find_map(|&(_, piece, _)| Variant::led_by(piece));
        variant.or_else(told).map_or(rules, |variant| rules.with_variant(variant))
    }

    /// The position, or why no game under these rules has it.
    pub fn position(&self, rules: Rules) -> Result<Position, SetupError> {
        let variant = rules.variant();
        let mut armies = [Army::EMPTY; 2];
        let mut seen = [[false; ROLES]; 2];
        for &(color, piece, square) in &self.pieces {
            let role = variant.role_of(piece).ok_or(SetupError::NotInVariant(piece, variant))?;
            if std::mem::replace(&mut seen[color as usize][role], true) {
                return Err(SetupError::Duplicate(color, piece));
            }
            let army = &mut armies[color as usize];
            *army = army.with(role, square.map_or(OFF_BOARD, |square| square.0));
        }

        let drops_left = self.pieces.iter().filter(|(.., square)| square.is_none()).count() as u8;
        let (mover, waiter) = (armies[self.turn as usize], armies[!self.turn as usize]);
        let mut board = Board { mover, waiter, quiet: 0, drops_left };
        if board.is_placing() {
            self.check_placement(rules, armies, seen)?;
        } else {
            self.check_movement(rules, armies, board)?;
            board.quiet = self.quiet_count as u8;
        }
        let earliest = u32::from((PLACEMENT_PLIES - drops_left) / 2 + 1);
        let move_number = self.move_number.filter(|&number| number > 0).unwrap_or(earliest);
        Ok(Position { board, rules, turn: self.turn, move_number })
    }

    fn check_placement(
        &self,
        rules: Rules,
        armies: [Army; 2],
        seen: [[bool; ROLES]; 2],
    ) -> Result<(), SetupError> {
        for color in Color::ALL {
            if let Some(role) = seen[color as usize].iter().position(|seen| !seen) {
                return Err(SetupError::MissingInPlacement(color, rules.variant().pieces()[role]));
            }
            let army = armies[color as usize];
            if rules.kings_go_first() && army.count() > 0 && army.square(LEADER) == OFF_BOARD {
                return Err(SetupError::KingNotFirst(color));
            }
        }
        let [white, black] = armies.map(|army| ROLES as u8 - army.count());
        if black != white + u8::from(self.turn == Color::Black) {
            return Err(SetupError::HandsDoNotFit { white, black, turn: self.turn });
        }
        Ok(())
    }

    fn check_movement(
        &self,
        rules: Rules,
        armies: [Army; 2],
        board: Board,
    ) -> Result<(), SetupError> {
        let lacks_king = |&color: &Color| armies[color as usize].square(LEADER) == OFF_BOARD;
        if self.quiet_count > rules.quiet_limit().into() {
            Err(SetupError::PastQuietLimit(self.quiet_count, rules.quiet_limit()))
        } else if let Some(color) = Color::ALL.into_iter().find(lacks_king)
            && rules.has_kings()
        {
            Err(SetupError::MissingKing(color))
        } else if board.waiter.count() == 0 {
            Err(SetupError::WaiterHasNoPiece(!self.turn))
        } else if board.gives_check(rules) {
            Err(SetupError::KingCanBeCaptured(!self.turn))
        } else {
            Ok(())
        }
    }
}
