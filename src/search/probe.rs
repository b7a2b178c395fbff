//! Probes of the book and the tablebase, which give a value with no search.

use super::Searcher;
use crate::book::cell;
use crate::book::section::{BOOK_PIECES, Section};
use crate::rules::{Action, ActionSet, Board, Value};
use crate::vector::prefetch;

impl Searcher<'_> {
    /// The value of an unfinished game, if the tablebase or the book has it.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn look_up(&self, board: Board) -> Option<Value> {
        match self.tablebase.and_then(|tablebase| tablebase.cell(board)) {
            Some(&cell) => cell::decode(cell),
            None if board.quiet > 0 => None,
            None => self.look_up_in_book(board),
        }
    }

    #[inline(always)]
    fn look_up_in_book(&self, board: Board) -> Option<Value> {
        let book = self.book.filter(|_| Section::of(board).is_some())?;
        self.vectors.run_narrow(
            #[inline(always)]
            || book.value(board),
        )
    }

    /// The best [rank](Value::rank) of the captures that can be looked up, or the first that reaches
    /// `goal`. Those that were looked up are taken out of `actions`.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub(super) fn look_up_captures(
        &mut self,
        board: Board,
        actions: &mut ActionSet,
        goal: i32,
    ) -> i32 {
        let mut best = -Value::WON;
        let pieces = board.mover.count() + board.waiter.count();
        if self.tablebase.is_none() && (self.book.is_none() || pieces > BOOK_PIECES + 1) {
            return best;
        }
        for action in actions.landing_on(board.waiter.occupied()).iter() {
            let Some(value) = self.look_up(board.after(action)) else { continue };
            let value = value.one_ply_earlier();
            self.nodes += 1;
            (best, *actions) = (best.max(value.rank()), actions.without(action));
            if best >= goal {
                break;
            }
        }
        best
    }

    /// Tells `found` what each action is worth, as far as a tablebase tells. Gives the other actions.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn look_up_all(
        &self,
        board: Board,
        actions: ActionSet,
        mut found: impl FnMut(Action, Value),
    ) -> ActionSet {
        let Some(tablebase) = self.tablebase else { return actions };
        let mut unknown = actions;
        self.vectors.run_narrow(
            #[inline(always)]
            || {
                // Every address is worked out before any is read, so that the waits overlap.
                let mut cells = [None; 64];
                for (action, place) in actions.iter().zip(&mut cells) {
                    *place = tablebase.cell(board.after(action)).inspect(|cell| prefetch(*cell));
                }
                for (action, place) in actions.iter().zip(cells) {
                    let next = board.after(action);
                    let value = match place {
                        Some(&cell) => cell::decode(cell),
                        None if next.is_over(self.rules) => {
                            Some(Value::at_end(next.final_outcome(self.rules)))
                        }
                        None => self.look_up_in_book(next),
                    };
                    if let Some(value) = value {
                        found(action, value.one_ply_earlier());
                        unknown = unknown.without(action);
                    }
                }
            },
        );
        unknown
    }
}
