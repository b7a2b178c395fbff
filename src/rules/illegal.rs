//! Plays a move, or says why it is illegal. The move generator decides; this file only explains.

use super::attacks::{between, capture_reach, quiet_reach};
use super::{Action, Color, Ending, LEADER, Move, Piece, Position, Square, Variant, bit, ones};

/// The reason why a position refuses a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
#[allow(missing_docs)] // Each message says what its case means.
pub enum IllegalMove {
    #[error("the game is over ({0})")]
    GameOver(Ending),
    #[error("no piece moves until all eight are placed")]
    StillPlacing,
    #[error("all the pieces are placed, and a captured one never returns")]
    PlacementOver,
    #[error("the {1} variant has no {0}")]
    NotInVariant(Piece, Variant),
    #[error("{0}'s {1} is already placed")]
    AlreadyPlaced(Color, Piece),
    #[error("{0} is occupied")]
    Occupied(Square),
    #[error("the king must be placed first")]
    KingFirst,
    #[error("no drop may give check")]
    DropGivesCheck,
    #[error("there is no piece on {0}")]
    NoPiece(Square),
    #[error("the piece on {0} is {1}'s")]
    NotYours(Square, Color),
    #[error("{0} holds {1}'s own piece")]
    OwnPiece(Square, Color),
    #[error("a {0} cannot go from {1} to {2}")]
    OutOfReach(Piece, Square, Square),
    #[error("a pawn steps along its file, and captures only diagonally")]
    PawnMove,
    #[error("the piece on {0} is in the way")]
    InTheWay(Square),
    #[error("{0}'s king would be attacked")]
    KingAttacked(Color),
}

impl Position {
    /// The position after a move, or why the move is illegal.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{IllegalMove, Position, Rules};
    ///
    /// let position = Position::new(Rules::default()).play("Q@a1".parse()?)?;
    /// assert_eq!(position.play("R@a1".parse()?), Err(IllegalMove::Occupied("a1".parse()?)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn play(&self, mv: Move) -> Result<Self, IllegalMove> {
        Ok(self.after(self.legal_action(mv)?))
    }

    pub(crate) fn legal_action(&self, mv: Move) -> Result<Action, IllegalMove> {
        let action = self.action_of(mv);
        match action {
            Ok(action) if self.board.actions(self.rules).contains(action) => Ok(action),
            _ => Err(match (self.ending(), mv) {
                (Some(ending), _) => IllegalMove::GameOver(ending),
                (None, Move::Drop { .. }) => self.explain_drop(action?),
                (None, Move::Step { from, .. }) => self.explain_step(from, action?),
            }),
        }
    }

    /// Finds the piece that the move speaks of.
    pub(crate) fn action_of(&self, mv: Move) -> Result<Action, IllegalMove> {
        let variant = self.rules.variant();
        let role = match mv {
            Move::Drop { .. } if !self.is_placing() => Err(IllegalMove::PlacementOver),
            Move::Step { .. } if self.is_placing() => Err(IllegalMove::StillPlacing),
            Move::Drop { piece, .. } => {
                variant.role_of(piece).ok_or(IllegalMove::NotInVariant(piece, variant))
            }
            Move::Step { from, .. } => {
                self.board.mover.role_at(from.0).ok_or_else(|| match self.piece_at(from) {
                    Some((owner, _)) => IllegalMove::NotYours(from, owner),
                    None => IllegalMove::NoPiece(from),
                })
            }
        }?;
        Ok(Action::new(role, mv.to().0))
    }

    fn explain_drop(&self, action: Action) -> IllegalMove {
        let (role, to) = (action.role(), Square(action.to()));
        let hand = self.board.mover.absent_roles();
        if hand >> role & 1 == 0 {
            IllegalMove::AlreadyPlaced(self.turn, self.rules.variant().pieces()[role])
        } else if self.piece_at(to).is_some() {
            IllegalMove::Occupied(to)
        } else if self.rules.droppable(hand) >> role & 1 == 0 {
            IllegalMove::KingFirst
        } else if role == LEADER || self.board.after(action).gives_check(self.rules) {
            IllegalMove::KingAttacked(self.turn)
        } else {
            IllegalMove::DropGivesCheck
        }
    }

    fn explain_step(&self, from: Square, action: Action) -> IllegalMove {
        let piece = self.rules.variant().pieces()[action.role()];
        let to = Square(action.to());
        let target = self.piece_at(to);
        let reach = if target.is_some() { capture_reach } else { quiet_reach };
        if from != to && target.is_some_and(|(owner, _)| owner == self.turn) {
            IllegalMove::OwnPiece(to, self.turn)
        } else if reach(piece, from.0) & bit(to.0) == 0 {
            match piece {
                Piece::Pawn => IllegalMove::PawnMove,
                _ => IllegalMove::OutOfReach(piece, from, to),
            }
        } else if let Some(blocker) = ones(between(from.0, to.0) & self.board.occupied()).next() {
            IllegalMove::InTheWay(Square(blocker))
        } else {
            IllegalMove::KingAttacked(self.turn)
        }
    }
}
