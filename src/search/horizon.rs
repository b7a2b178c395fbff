//! The last two plies of the limited search, which are most of its nodes.

use super::score::{INFINITE, MAX_ESTIMATE, Path, final_score};
use super::{Searcher, Stopped, eval};
use crate::rules::{Action, ActionSet, Board};

impl Searcher<'_> {
    /// As [`negamax`](Self::negamax), at the horizon.
    #[inline(always)]
    pub(super) fn leaf<const VARIANT: usize>(
        &mut self,
        board: Board,
        [alpha, beta]: [i32; 2],
        ply: usize,
    ) -> i32 {
        let rules = self.rules_of::<VARIANT>();
        if board.is_over(rules) && !self.overlooks(board) {
            return final_score(board, rules, ply);
        }
        self.guessed = true;
        if self.flaws.is_none() && !board.is_placing() {
            let [least, most] = eval::range(board, rules);
            if least >= beta {
                return least | 1;
            } else if most < alpha {
                return most | 1;
            }
        }
        let error = match self.flaws {
            Some(flaws) => flaws.error(board.key(rules.variant()).0),
            None => 0,
        };
        // The lowest bit keeps an estimate apart from a draw.
        (eval::evaluate(board, rules) + error).clamp(-MAX_ESTIMATE, MAX_ESTIMATE - 1) | 1
    }

    /// As [`negamax`](Self::negamax), one ply from the horizon. Here the table and the ordering
    /// would cost more than they save.
    #[inline(always)]
    pub(super) fn frontier<const VARIANT: usize>(
        &mut self,
        board: Board,
        [alpha, beta]: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        let rules = self.rules_of::<VARIANT>();
        let mut actions = self.noticed(board, board.actions(rules));
        if actions.is_empty() {
            return Ok(final_score(board, rules, ply));
        }
        let (mut best, mut best_action) = (-INFINITE, Action(0));
        while best < beta && !actions.is_empty() {
            let action = self.history.quick_pick(board, actions);
            actions = actions.without(action);
            self.count_node()?;
            let child = board.after(action);
            let score = -self.leaf::<VARIANT>(child, [-beta, -alpha.max(best)], ply + 1);
            if score > best {
                (best, best_action) = (score, action);
            }
            if score >= beta && child.mover == board.waiter {
                self.history.killer = action;
            }
        }
        (path.reversed[0], path.len) = (best_action, 1);
        Ok(best)
    }

    #[inline(always)]
    fn overlooks(&self, board: Board) -> bool {
        matches!(self.flaws, Some(flaws) if flaws.overlooks(board.key(self.rules.variant()).0))
    }

    /// The actions that a flawed player thinks of. There is always one.
    #[inline(always)]
    pub(super) fn noticed(&self, board: Board, actions: ActionSet) -> ActionSet {
        if self.flaws.is_none() { actions } else { self.noticed_despite_flaws(board, actions) }
    }

    fn noticed_despite_flaws(&self, board: Board, actions: ActionSet) -> ActionSet {
        let seen: ActionSet =
            actions.iter().filter(|&action| !self.overlooks(board.after(action))).collect();
        if seen.is_empty() { actions } else { seen }
    }
}
