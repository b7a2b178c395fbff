//! The rules that a plan may be made of. A child can apply each by looking at the board.

use super::exchange::Exchange;
use super::sight::Sight;
use crate::rules::{Bitboard, CENTRE, Move, Piece, Position, Variant, bit};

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
    /// The pieces that it attacks have the most points, once its own are taken off if it is attacked.
    Balance,
    /// It attacks a piece in a way that cannot be blocked.
    Unblockable,
    /// It attacks the dearest piece in such a way.
    UnblockableDearest,
    /// It is the cheapest piece.
    Cheapest,
    /// This piece is placed after the others.
    Last(Piece),
    /// The [`Exchange`] that the move starts ends best.
    CountExchange,
    /// So does the worst of those that a reply starts.
    CountReplies,
    /// It takes the dearest piece.
    TakeDearest,
    /// It leaves nothing to be taken, or else the cheapest piece.
    LeaveLeast,
}

impl Rule {
    /// Those about where a piece lands. The simplest come first.
    const FOR_SQUARES: [Self; 12] = [
        Self::MostAttacks,
        Self::Unattacked,
        Self::Protected,
        Self::Centre,
        Self::AttackDearest,
        Self::MostSquares,
        Self::NotLoose,
        Self::TeamSquares,
        Self::Cheapest,
        Self::Unblockable,
        Self::UnblockableDearest,
        Self::Balance,
    ];

    /// Those that make sense for a drop.
    pub fn for_drops(variant: Variant) -> Vec<Self> {
        Self::for_squares(variant).chain(variant.pieces().map(Self::Last)).collect()
    }

    /// Those that may decide between moves whose counts are equal.
    pub fn for_equal_counts(variant: Variant) -> Vec<Self> {
        [Self::TakeDearest].into_iter().chain(Self::for_squares(variant)).collect()
    }

    /// A king has no points to add up.
    fn for_squares(variant: Variant) -> impl Iterator<Item = Self> {
        Self::FOR_SQUARES
            .into_iter()
            .filter(move |&rule| rule != Self::Balance || variant != Variant::King)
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
            Self::Balance => "balance",
            Self::Unblockable => "unblockable",
            Self::UnblockableDearest => "unblockable-dearest",
            Self::Cheapest => "cheapest",
            Self::Last(_) => "piece-last",
            Self::CountExchange => "count-exchange",
            Self::CountReplies => "count-replies",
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
            Self::Balance => {
                let at_risk =
                    if sight.is_attacked() { sight.points(sight.action.role()) } else { 0 };
                sight.targets().map(|role| sight.points(role)).sum::<i32>() - at_risk
            }
            Self::Unblockable => sight.unblockable_targets().next().is_some().into(),
            Self::UnblockableDearest => {
                sight.unblockable_targets().map(|role| sight.worth(role)).max().unwrap_or(0)
            }
            Self::Cheapest => -sight.worth(sight.action.role()),
            Self::Last(last) => (sight.piece() != last).into(),
            Self::CountExchange => sight.exchange().score(),
            Self::CountReplies => {
                Exchange::after_worst_reply(sight.before, sight.rules, sight.action)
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
        let scores: Vec<i32> = left.iter().map(|(_, sight)| rule.score(sight)).collect();
        let best = scores.iter().max();
        let mut in_order = scores.iter();
        left.retain(|_| in_order.next() == best);
        left.iter().map(|&(mv, _)| mv).collect()
    };
    rules.iter().map(narrow).collect()
}

/// The moves that are left after all the rules.
pub fn preferred(rules: &[Rule], position: &Position) -> Vec<Move> {
    narrowing(rules, position).pop().unwrap_or_else(|| position.legal_moves())
}
