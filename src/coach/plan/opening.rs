//! White's first two drops, which are learnt by heart.

use crate::rules::{Board, Color, Move, PLACEMENT_PLIES, Position, Rules, Square, Symmetry};

/// White's first two drops.
#[derive(Clone, Debug)]
pub struct Opening {
    /// On the empty board.
    pub first: Move,
    /// After any reply but those of the exceptions.
    pub second: Move,
    /// In place of the second, where that is not legal.
    pub fallback: Move,
    /// Each holds for its mirror image too.
    pub exceptions: Vec<Exception>,
}

/// A reply of Black's that calls for another second drop.
#[derive(Clone, Copy, Debug)]
pub struct Exception {
    /// Black's first drop.
    pub reply: Move,
    /// White's second.
    pub answer: Move,
}

/// The part of an [`Opening`] that gives a drop.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// [`Opening::first`].
    First,
    /// [`Opening::second`].
    Second,
    /// [`Opening::fallback`].
    Fallback,
    /// One of [`Opening::exceptions`].
    Exception,
}

impl Part {
    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::First => "first-drop",
            Self::Second => "second-drop",
            Self::Fallback => "fallback",
            Self::Exception => "exception",
        }
    }
}

impl Opening {
    /// The drop for a position, if it is one of the opening's. If White began with a mirror image
    /// of the first drop, the others are mirrored likewise.
    pub fn drop_for(&self, position: &Position) -> Option<Move> {
        self.part_for(position).map(|(drop, _)| drop)
    }

    /// The position for White's second drop, without Black's piece, since that may be anywhere.
    pub fn second_turn(&self, rules: Rules) -> Position {
        let placed =
            Position::new(rules).play(self.first).expect("the plan's drops are legal").board;
        Position::in_placement(
            Board { drops_left: placed.drops_left - 1, ..placed.passed() },
            rules,
        )
    }

    pub(crate) fn part_for(&self, position: &Position) -> Option<(Move, Part)> {
        match PLACEMENT_PLIES - position.board.drops_left {
            0 => Some((self.first, Part::First)),
            2 => self.second_drop_in(position),
            _ => None,
        }
    }

    fn second_drop_in(&self, position: &Position) -> Option<(Move, Part)> {
        let was_played = |color, drop| match drop {
            Move::Drop { piece, to } => position.piece_at(to) == Some((color, piece)),
            Move::Step { .. } => false,
        };
        let mirrors = Symmetry::all(position.rules().variant()).iter().copied();
        let mut mirrors =
            mirrors.filter(|&mirror| was_played(Color::White, image(self.first, mirror)));
        for mirror in mirrors.clone() {
            let is_met = |own: &&Exception| was_played(Color::Black, image(own.reply, mirror));
            if let Some(exception) = self.exceptions.iter().find(is_met) {
                return Some((image(exception.answer, mirror), Part::Exception));
            }
        }
        let mirror = mirrors.next()?;
        let drops = [(self.second, Part::Second), (self.fallback, Part::Fallback)];
        let mut drops = drops.into_iter().map(|(drop, part)| (image(drop, mirror), part));
        drops.find(|&(drop, _)| position.legal_action(drop).is_ok())
    }
}

fn image(mv: Move, mirror: Symmetry) -> Move {
    let square = |square: Square| Square(mirror.square(square.0));
    match mv {
        Move::Drop { piece, to } => Move::Drop { piece, to: square(to) },
        Move::Step { from, to } => Move::Step { from: square(from), to: square(to) },
    }
}
