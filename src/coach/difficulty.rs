//! How hard a choice is: how far one must look, and how tempting the wrong moves are.

use std::fmt;

use super::tactics::{captures, victim};
use crate::rules::{Action, ActionSet, Board};
use crate::search::{Score, Searcher, Stopped};
use crate::sort::sort_short;

/// Nobody looks further than this over the board.
const FURTHEST: u32 = 7;
/// A move and its reply, which is as far as a glance goes.
const GLANCE: u32 = 2;

/// From 1, where a glance finds the move, to 5.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
pub struct Difficulty(u8);

impl Difficulty {
    /// The five, the easiest first.
    pub const ALL: [Self; 5] = [Self(1), Self(2), Self(3), Self(4), Self(5)];
    /// The most for a choice that "take the dearest piece" gets right.
    pub(super) const GREEDY: Self = Self(2);

    /// `None` outside 1 to 5.
    pub fn new(number: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|own| own.0 == number)
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    /// The difficulty of finding one of the `right` actions.
    pub(super) fn measure(
        searcher: &mut Searcher,
        board: Board,
        right: ActionSet,
    ) -> Result<Self, Stopped> {
        let rules = searcher.rules;
        // Of equals the earlier wins, so a right move comes out best only if it is better.
        let mut actions: Vec<Action> = board.actions(rules).iter().collect();
        sort_short(&mut actions, |&action| right.contains(action));

        let ranking = searcher.best_lines(board, &actions, GLANCE, actions.len())?;
        let tempting = ranking.iter().take_while(|line| !right.contains(line.actions[0])).count();
        let mut must_look = 1;
        for depth in 1..=FURTHEST {
            let best = searcher.best_lines(board, &actions, depth, 1)?.remove(0);
            if !right.contains(best.actions[0]) {
                must_look = depth + 1;
            } else if matches!(best.score, Score::Exact(_)) {
                break;
            }
        }
        let measured = match must_look + tempting.min(4) as u32 {
            1 => 1,
            2..=3 => 2,
            4..=6 => 3,
            7..=8 => 4,
            _ => 5,
        };
        let is_greedy = greedy_actions(searcher, board).iter().any(|action| right.contains(action));
        Ok(if is_greedy { Self(measured).min(Self::GREEDY) } else { Self(measured) })
    }
}

/// The actions that anyone would try first: the best at a glance, and the greedy ones.
pub(super) fn obvious_actions(searcher: &mut Searcher, board: Board) -> Result<ActionSet, Stopped> {
    let actions: Vec<Action> = board.actions(searcher.rules).iter().collect();
    let at_a_glance = searcher.best_lines(board, &actions, GLANCE, 1)?[0].actions[0];
    Ok(greedy_actions(searcher, board).iter().chain([at_a_glance]).collect())
}

/// The captures of the dearest piece that can be taken.
fn greedy_actions(searcher: &Searcher, board: Board) -> ActionSet {
    let rules = searcher.rules;
    let worth = |action| victim(board, rules, action).map(|piece| rules.piece_value(piece));
    let most = captures(board, rules).map(worth).max();
    captures(board, rules).filter(|&action| Some(worth(action)) == most).collect()
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
