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
    #[error("with {white} white and {black} black pieces in hand, it cannot be {turn}'s turn")]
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

/// Pieces and counters that have not been checked yet.
pub(crate) struct Setup {
    /// Each piece with its square, or with `None` if it is in hand.
    pub pieces: Vec<(Color, Piece, Option<Square>)>,
    pub turn: Color,
    pub quiet_count: u32,
    pub move_number: Option<u32>,
}

impl Setup {
    pub fn validate(&self, rules: Rules) -> Result<Position, SetupError> {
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
