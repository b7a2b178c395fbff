//! The state of a game, as the player to move sees it.

use super::{Action, Army, Bitboard, LEADER, OFF_BOARD, Rules, bit};

/// Placement takes one ply for each piece.
pub(crate) const PLACEMENT_PLIES: u8 = 8;

/// A position without colours. None are needed: pawns walk both ways, and during placement the
/// number of pieces tells whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    /// The side whose turn it is.
    pub mover: Army,
    pub waiter: Army,
    /// Plies since placement ended or since the last capture.
    pub quiet: u8,
    /// While this is above 0, pieces off the board are in hand. After that, they are captured.
    pub drops_left: u8,
}

impl Board {
    pub const EMPTY: Self =
        Self { mover: Army::EMPTY, waiter: Army::EMPTY, quiet: 0, drops_left: PLACEMENT_PLIES };

    #[inline(always)]
    pub fn is_placing(self) -> bool {
        self.drops_left > 0
    }

    #[inline(always)]
    pub fn occupied(self) -> Bitboard {
        self.mover.occupied() | self.waiter.occupied()
    }

    /// The board after a legal action.
    #[inline(always)]
    pub fn after(self, action: Action) -> Self {
        let moved = self.mover.with(action.role(), action.to());
        let (next, quiet) = match self.waiter.role_at(action.to()) {
            Some(victim) => (self.waiter.with(victim, OFF_BOARD), 0),
            None => (self.waiter, self.quiet + u8::from(!self.is_placing())),
        };
        Self { mover: next, waiter: moved, quiet, drops_left: self.drops_left.saturating_sub(1) }
    }

    /// The board as if the mover could pass, with the count started again. No rule allows it, but it
    /// shows what is threatened.
    pub fn passed(self) -> Self {
        Self { mover: self.waiter, waiter: self.mover, quiet: 0, ..self }
    }

    /// Whether the mover's king is attacked.
    #[inline(always)]
    pub fn in_check(self, rules: Rules) -> bool {
        rules.has_kings() && self.attacks_king(rules, self.waiter, self.mover)
    }

    /// Whether the mover attacks the other king.
    #[inline(always)]
    pub fn gives_check(self, rules: Rules) -> bool {
        rules.has_kings() && self.attacks_king(rules, self.mover, self.waiter)
    }

    #[inline(always)]
    fn attacks_king(self, rules: Rules, attacker: Army, defender: Army) -> bool {
        attacker.attacks(rules.variant(), self.occupied()) & bit(defender.square(LEADER)) != 0
    }

    /// The mover's total value less the waiter's.
    #[inline(always)]
    pub fn lead(self, rules: Rules) -> i32 {
        i32::from(self.mover.total(rules)) - i32::from(self.waiter.total(rules))
    }

    /// The board after each legal action, in the actions' fixed order.
    #[inline(always)]
    pub fn children(self, rules: Rules) -> impl Iterator<Item = Self> {
        self.actions(rules).iter().map(move |action| self.after(action))
    }
}
