//! Which of a side's pieces are on the board, and how a table lays them out.

use crate::book::layout::Spots;
use crate::rules::{Army, BISHOP, KNIGHT, LEADER, ROLES, ROOK};

/// The last role present takes the lanes. The knight suits them best, since nothing blocks it.
const ORDER: [usize; ROLES] = [LEADER, ROOK, BISHOP, KNIGHT];

/// One to four roles. The *lane piece* varies within a block, and the *outer* ones between blocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Team {
    /// A bit for each role.
    pub roles: u8,
    order: [usize; ROLES],
    outer_count: usize,
}

impl Team {
    /// `None` if there are no roles.
    pub fn new(roles: u8) -> Option<Self> {
        let mut order = ORDER;
        order.sort_by_key(|role| roles >> role & 1 == 0);
        Some(Self { roles, order, outer_count: (roles.count_ones() as usize).checked_sub(1)? })
    }

    #[inline(always)]
    pub fn lane(&self) -> usize {
        self.order[self.outer_count]
    }

    #[inline(always)]
    pub fn outer(&self) -> &[usize] {
        &self.order[..self.outer_count]
    }

    #[inline(always)]
    pub fn outer_count(&self) -> usize {
        self.outer_count
    }

    /// The squares of the outer pieces.
    #[inline(always)]
    pub fn spots(&self, army: Army) -> Spots {
        let mut spots = Spots::default();
        for &role in self.outer() {
            spots = spots.then(army.square(role));
        }
        spots
    }

    /// The outer pieces on these squares.
    #[inline(always)]
    pub fn army(&self, spots: Spots) -> Army {
        let mut army = Army::EMPTY;
        for (place, &role) in self.outer().iter().rev().enumerate() {
            army = army.with(role, spots.square(place));
        }
        army
    }

    /// The whole team on the board, for the rules that do not depend on squares.
    pub fn anywhere(&self) -> Army {
        self.army(Spots::default()).with(self.lane(), 0)
    }
}
