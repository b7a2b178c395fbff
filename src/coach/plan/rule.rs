//! The rules that a plan may be made of. A child can apply each by looking at the board.

use super::sight::Sight;
use crate::rules::{Bitboard, CENTRE, Move, Outcome, Piece, Position, Variant, bit};

/// A way to prefer some moves to others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// The piece attacks the most enemy pieces.
    MostAttacks,
    /// It attacks the dearest.
    AttackDearest,
    /// Nothing attacks it.
    Unattacked,
    /// Another piece protects it.
    Protected,
    /// Nothing attacks it, or another piece protects it.
    NotLoose,
    /// It attacks the most squares.
    MostSquares,
    /// It stands on one of the four middle squares.
    Centre,
    /// All the player's pieces together attack the most squares.
    TeamSquares,
    /// This piece is placed after the others.
    Last(Piece),
    /// The move wins the game.
    Finish,
    /// It takes the dearest piece.
    TakeDearest,
    /// It leaves nothing to be taken, or else the cheapest piece.
    LeaveLeast,
}

impl Rule {
    /// Those about where a piece lands. The simplest come first.
    const FOR_SQUARES: [Self; 8] = [
        Self::MostAttacks,
        Self::Unattacked,
        Self::Protected,
        Self::Centre,
        Self::AttackDearest,
        Self::MostSquares,
        Self::NotLoose,
        Self::TeamSquares,
    ];

    /// Those that make sense for a drop.
    pub fn for_drops(variant: Variant) -> Vec<Self> {
        Self::FOR_SQUARES.into_iter().chain(variant.pieces().map(Self::Last)).collect()
    }

    /// Those that make sense once all the pieces are placed.
    pub fn for_moves() -> Vec<Self> {
        [Self::Finish, Self::TakeDearest, Self::LeaveLeast]
            .into_iter()
            .chain(Self::FOR_SQUARES)
            .collect()
    }

    /// Its name in JSON.
    pub fn name(self) -> &'static str {
        match self {
            Self::MostAttacks => "most-attacks",
            Self::AttackDearest => "attack-dearest",
            Self::Unattacked => "unattacked",
            Self::Protected => "protected",
            Self::NotLoose => "not-loose",
            Self::MostSquares => "most-squares",
            Self::Centre => "centre",
            Self::TeamSquares => "team-squares",
            Self::Last(_) => "piece-last",
            Self::Finish => "finish",
            Self::TakeDearest => "take-dearest",
            Self::LeaveLeast => "leave-least",
        }
    }

    /// The rule prefers the moves with the highest score.
    pub fn score(self, sight: &Sight) -> i32 {
        let count = |squares: Bitboard| squares.count_ones() as i32;
        match self {
            Self::MostAttacks => sight.targets().count() as i32,
            Self::AttackDearest => sight.targets().map(|role| sight.worth(role)).max().unwrap_or(0),
            Self::Unattacked => (!sight.is_attacked()).into(),
            Self::Protected => sight.is_protected().into(),
            Self::NotLoose => (!sight.is_attacked() || sight.is_protected()).into(),
            Self::MostSquares => count(sight.reach()),
            Self::Centre => count(CENTRE & bit(sight.action.to())),
            Self::TeamSquares => count(sight.team_reach()),
            Self::Last(last) => (sight.piece() != last).into(),
            Self::Finish => {
                let Sight { after, rules, .. } = *sight;
                (after.is_over(rules) && after.final_outcome(rules) == Outcome::Loss).into()
            }
            Self::TakeDearest => sight.victim.map_or(0, |role| sight.worth(role)),
            Self::LeaveLeast => -sight.dearest_capture().map_or(0, |(_, role)| sight.worth(role)),
        }
    }
}

/// For each rule in turn, the moves that it prefers among those that the rules before it left.
pub(crate) fn narrowing(rules: &[Rule], position: &Position) -> Vec<Vec<Move>> {
    let mut left: Vec<(Move, Sight)> = Sight::of_each(position).collect();
    let narrow = |rule: &Rule| {
        let best = left.iter().map(|(_, sight)| rule.score(sight)).max();
        left.retain(|(_, sight)| Some(rule.score(sight)) == best);
        left.iter().map(|&(mv, _)| mv).collect()
    };
    rules.iter().map(narrow).collect()
}

/// The moves that are left after all the rules.
pub fn preferred(rules: &[Rule], position: &Position) -> Vec<Move> {
    narrowing(rules, position).pop().unwrap_or_else(|| position.legal_moves())
}
