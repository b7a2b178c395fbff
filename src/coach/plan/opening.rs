//! White's drops that are learnt by heart: the first, the chart for the second, and the exceptions.

use crate::rules::{Game, Move, Position};

/// A drop that is learnt by heart. It holds for the mirror images of its position too.
#[derive(Clone, Debug)]
pub struct ByHeart {
    /// A way to reach its position by the plan.
    pub game: Game,
    /// White's drop there.
    pub drop: Move,
}

/// The part of the plan that a drop by heart is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// The first drop.
    First,
    /// The chart, which has an answer to each first drop of Black's.
    Second,
    /// A third or fourth drop that the rules would get wrong.
    Exception,
}

impl Part {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first-drop",
            Self::Second => "second-drop",
            Self::Exception => "exception",
        }
    }
}

impl ByHeart {
    /// The part that it is in.
    pub fn part(&self) -> Part {
        match self.game.moves().len() {
            0 => Part::First,
            2 => Part::Second,
            _ => Part::Exception,
        }
    }

    /// The drop for `position`, if that is its own position or a mirror image of it.
    pub fn drop_for(&self, position: &Position) -> Option<Move> {
        let own = self.game.position();
        if own.board.drops_left != position.board.drops_left {
            return None;
        }
        let [(own_key, own_mirror), (key, mirror)] =
            [own, position].map(|position| position.board.key(position.rules().variant()));
        (own_key == key).then(|| {
            let action = own.legal_action(self.drop).expect("the plan's drops are legal");
            position.move_of(mirror.undo_action(own_mirror.action(action)))
        })
    }
}
