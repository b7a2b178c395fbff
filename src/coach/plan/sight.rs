//! What a player can see on the board once a move is made.

use super::exchange::Exchange;
use crate::rules::attacks::attacks;
use crate::rules::{
    Action, Army, Bitboard, Board, LEADER, Move, Piece, Position, ROLES, Rules, bit,
};

/// The board after a move, as the player who made it sees it.
#[derive(Clone, Copy)]
pub struct Sight {
    pub(crate) rules: Rules,
    pub(crate) before: Board,
    pub(crate) action: Action,
    /// The role that the move took.
    pub(crate) victim: Option<usize>,
    /// The other side is to move there.
    pub(crate) after: Board,
    /// The squares that each of the player's pieces attacks or protects.
    own_attacks: [Bitboard; ROLES],
    enemy_attacks: [Bitboard; ROLES],
}

impl Sight {
    /// Each legal move, with what is to be seen after it.
    pub fn of_each(position: &Position) -> impl Iterator<Item = (Move, Self)> {
        let (board, rules) = (position.board, position.rules());
        let actions = board.actions(rules).iter();
        actions.map(move |action| (position.move_of(action), Self::new(board, rules, action)))
    }

    pub(crate) fn new(board: Board, rules: Rules, action: Action) -> Self {
        let after = board.after(action);
        let pieces = rules.variant().pieces();
        let attacks_of = |army: Army| {
            std::array::from_fn(|role| attacks(pieces[role], army.square(role), after.occupied()))
        };
        Self {
            rules,
            before: board,
            action,
            victim: board.waiter.role_at(action.to()),
            after,
            own_attacks: attacks_of(after.waiter),
            enemy_attacks: attacks_of(after.mover),
        }
    }

    pub(crate) fn own(&self) -> Army {
        self.after.waiter
    }

    pub(crate) fn enemy(&self) -> Army {
        self.after.mover
    }

    /// The enemy roles that the piece attacks.
    pub(crate) fn targets(&self) -> impl Iterator<Item = usize> {
        roles_on(self.enemy(), self.own_attacks[self.action.role()])
    }

    /// Those of them that no piece could be put in front of: its neighbours, and a knight's targets.
    pub(crate) fn unblockable_targets(&self) -> impl Iterator<Item = usize> {
        roles_on(self.enemy(), attacks(self.piece(), self.action.to(), Bitboard::MAX))
    }

    pub(crate) fn exchange(&self) -> Exchange {
        Exchange::of(self.before, self.rules, self.action)
    }

    /// The enemy roles that attack the piece.
    pub(crate) fn attackers(&self) -> impl Iterator<Item = usize> {
        roles_reaching(self.enemy_attacks, self.action.to())
    }

    /// The player's roles that protect the piece.
    pub(crate) fn protectors(&self) -> impl Iterator<Item = usize> {
        roles_reaching(self.own_attacks, self.action.to())
    }

    pub(crate) fn piece(&self) -> Piece {
        self.rules.variant().pieces()[self.action.role()]
    }

    pub(crate) fn is_attacked(&self) -> bool {
        self.attackers().next().is_some()
    }

    /// A king cannot be protected.
    pub(crate) fn is_protected(&self) -> bool {
        !self.is_king(self.action.role()) && self.protectors().next().is_some()
    }

    /// The squares that any of the player's pieces attacks.
    pub(crate) fn team_reach(&self) -> Bitboard {
        self.own_attacks.into_iter().fold(0, |all, set| all | set) & !self.own().occupied()
    }

    /// The squares that the piece attacks, whether empty or an enemy's.
    pub(crate) fn reach(&self) -> Bitboard {
        self.own_attacks[self.action.role()] & !self.own().occupied()
    }

    /// The other side's legal capture of the dearest piece, with the role that it takes.
    pub(crate) fn dearest_capture(&self) -> Option<(Action, usize)> {
        let captures = self.after.actions(self.rules).landing_on(self.own().occupied()).iter();
        let with_victims =
            captures.filter_map(|capture| Some((capture, self.own().role_at(capture.to())?)));
        // Of two pieces that can take, one would use the cheaper.
        with_victims
            .max_by_key(|&(capture, victim)| (self.worth(victim), -self.worth(capture.role())))
    }

    pub(crate) fn is_king(&self, role: usize) -> bool {
        self.rules.has_kings() && role == LEADER
    }

    pub(crate) fn points(&self, role: usize) -> i32 {
        self.rules.values()[role].into()
    }

    /// The order of the pieces by their points, in which a king comes above all and each is above 0.
    pub(crate) fn worth(&self, role: usize) -> i32 {
        if self.is_king(role) { 10 } else { 1 + self.points(role) }
    }
}

fn roles_on(army: Army, squares: Bitboard) -> impl Iterator<Item = usize> {
    (0..ROLES).filter(move |&role| squares & bit(army.square(role)) != 0)
}

fn roles_reaching(attacks: [Bitboard; ROLES], square: u8) -> impl Iterator<Item = usize> {
    (0..ROLES).filter(move |&role| attacks[role] & bit(square) != 0)
}
