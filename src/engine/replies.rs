//! How hard a move is to answer.

use std::cmp::Ordering;

use super::Engine;
use crate::rules::{Outcome, Position, Value};

/// The moves that a player has, and how many of them keep that player's outcome.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Replies {
    /// The legal moves. A finished game has none.
    pub count: usize,
    /// Those that keep the win or the draw. In a lost position, every move keeps the loss.
    pub right: usize,
}

impl Replies {
    pub(super) const ALL_RIGHT: Self = Self { count: 1, right: 1 };

    /// By the share of right moves, smallest first. With no move at all, nobody can go wrong.
    pub fn cmp_share(self, other: Self) -> Ordering {
        let [own, other] =
            [self, other].map(|each| if each.count == 0 { Self::ALL_RIGHT } else { each });
        (own.right * other.count).cmp(&(other.right * own.count))
    }

    pub(super) fn are_harder_than(self, other: Self) -> bool {
        self.cmp_share(other).is_lt()
    }
}

impl Engine {
    /// The replies of the player to move, which shows how hard the move before is to answer.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Position, Replies, Rules, Variant};
    ///
    /// let position = Position::new(Rules::new(Variant::Pawn)).play("N@b2".parse()?)?;
    /// assert_eq!(Engine::new().replies(&position), Replies { count: 60, right: 4 });
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn replies(&mut self, position: &Position) -> Replies {
        let (board, actions) = (position.board, position.board.actions(position.rules()));
        let count = actions.len();
        let enough = match self.value(position).outcome() {
            Outcome::Win => Value::SLOWEST_WIN,
            Outcome::Draw => Value::Draw,
            Outcome::Loss => return Replies { count, right: count },
        };
        let right = self.without_limit(position, |searcher| {
            let keeps = |action| searcher.achieves(board, action, enough).map(usize::from);
            actions.iter().map(keeps).sum()
        });
        Replies { count, right }
    }
}
