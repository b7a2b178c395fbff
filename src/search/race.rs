//! The last plies before the quiet limit, without kings. The side that likes the totals needs only
//! to keep its pieces out of reach, and sets of squares decide that far faster than a search.
//!
//! This restates the quiet limit and the ending by totals. Change it with those rules.

use super::Searcher;
use super::bounds::Bounds;
use crate::rules::{Action, Board, ROLES, bit, ones};

/// A race has no table, so it pays only when it is short.
const MAX_PLIES: u8 = 4;

impl Searcher<'_> {
    /// A bound that settles `goal`, if the race to the quiet limit gives one.
    #[inline(always)]
    pub(super) fn race<const VARIANT: usize>(
        &mut self,
        board: Board,
        outlook: Bounds,
        can_capture: bool,
        goal: i32,
    ) -> Option<i32> {
        let plies = self.rules_of::<VARIANT>().quiet_limit() - board.quiet;
        if plies > MAX_PLIES || self.rules_of::<VARIANT>().has_kings() || board.is_placing() {
            return None;
        }
        let Bounds { at_limit, worst_otherwise, best_otherwise } = outlook;
        // A block ends the race early with the same outcome, which only the side behind minds.
        if at_limit >= goal.max(0) {
            if self.escapes::<VARIANT>(board, plies) {
                return Some(at_limit);
            }
            (best_otherwise < goal).then_some(best_otherwise)
        } else if at_limit < goal.min(1) {
            if !can_capture && !self.catches::<VARIANT>(board, plies) {
                return Some(at_limit);
            }
            (worst_otherwise >= goal).then_some(worst_otherwise)
        } else {
            None
        }
    }

    /// Whether the mover can last `plies` plies with quiet moves, and never offer a capture.
    fn escapes<const VARIANT: usize>(&mut self, board: Board, plies: u8) -> bool {
        let (own, occupied) = (board.mover.occupied(), board.occupied());
        let actions = board.possible_actions(self.rules_of::<VARIANT>());
        let quiet = actions.landing_on(!occupied);
        if plies == 1 || quiet.is_empty() {
            return actions.is_empty() || !quiet.is_empty();
        }
        for role in 0..ROLES {
            let from = bit(board.mover.square(role));
            // A piece that blocks an attack is attacked itself, so where it lands does not matter.
            let danger =
                board.waiter.attacks(self.rules_of::<VARIANT>().variant(), occupied & !from);
            let safe = if danger & own & !from == 0 { quiet.targets(role) & !danger } else { 0 };
            for to in ones(safe) {
                self.nodes += 1;
                if !self.catches::<VARIANT>(board.after(Action::new(role, to)), plies - 1) {
                    return true;
                }
            }
        }
        false
    }

    /// Whether the mover, who has no capture now, can force one within `plies` plies.
    #[inline(always)]
    fn catches<const VARIANT: usize>(&mut self, board: Board, plies: u8) -> bool {
        plies > 1
            && board.possible_actions(self.rules_of::<VARIANT>()).iter().any(|action| {
                self.nodes += 1;
                !self.escapes::<VARIANT>(board.after(action), plies - 1)
            })
    }
}
