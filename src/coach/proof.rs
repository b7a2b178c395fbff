//! Finds a short line in which the gainer gets what it aims at, by moves that keep the outcome.

use super::aim::{Aim, Proof, Step};
use crate::engine::perfect::in_fixed_order;
use crate::rules::{Action, Board, Outcome, Value};
use crate::search::{Searcher, Stopped, soonest_end_by_points};

impl Proof {
    /// A line of at most `plies`, the last move first, if the aim is forced, by moves that keep
    /// the outcome.
    pub fn line(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<Option<Vec<Action>>, Stopped> {
        if plies >= self.fewest_plies(step) && self.is_forced(step, plies) {
            self.follow(searcher, step, plies)
        } else {
            Ok(None)
        }
    }

    /// No line is shorter. This saves the widest searches, which are those of early drops.
    fn fewest_plies(self, step: Step) -> u8 {
        let drops_left = step.board.drops_left;
        let gainer_moves_first = step.is_gainers_turn == drops_left.is_multiple_of(2);
        match self.aim {
            _ if self.is_reached(step) => 0,
            Aim::Draw => soonest_end_by_points(step.board, self.rules),
            Aim::Lead(_) if !self.lacks_points(step) => 0,
            Aim::Lead(_) => drops_left + if gainer_moves_first { 1 } else { 2 },
        }
    }

    /// As [`line`](Self::line), where the aim is known to be forced.
    fn follow(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<Option<Vec<Action>>, Stopped> {
        if self.is_reached(step) {
            Ok(Some(Vec::new()))
        } else if plies <= step.board.drops_left {
            Ok(None)
        } else if step.is_gainers_turn {
            self.attack(searcher, step, plies)
        } else {
            self.defend(searcher, step, plies)
        }
    }

    /// Whether the other side can keep the gainer from its aim for `plies`, and keep its own outcome.
    pub fn can_be_avoided(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<bool, Stopped> {
        let (board, actions) = (step.board, step.board.actions(self.rules));
        if self.is_reached(step) {
            return Ok(false);
        } else if plies <= board.drops_left || actions.is_empty() {
            return Ok(true);
        }
        let own_outcome = if step.is_gainers_turn {
            self.outcome
        } else {
            (-Value::at_end(self.outcome)).outcome()
        };
        for action in in_fixed_order(board, self.rules, actions) {
            let next = step.after(action);
            if step.is_gainers_turn {
                if !self.can_be_avoided(searcher, next, plies - 1)?
                    && keeps(searcher, board, action, own_outcome)?
                {
                    return Ok(false);
                }
            } else if !self.is_forced(next, plies - 1)
                && keeps(searcher, board, action, own_outcome)?
                && self.can_be_avoided(searcher, next, plies - 1)?
            {
                return Ok(true);
            }
        }
        Ok(step.is_gainers_turn)
    }

    fn attack(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<Option<Vec<Action>>, Stopped> {
        let board = step.board;
        for action in in_fixed_order(board, self.rules, board.actions(self.rules)) {
            let next = step.after(action);
            if self.is_forced(next, plies - 1)
                && keeps(searcher, board, action, self.outcome)?
                && let Some(mut line) = self.follow(searcher, next, plies - 1)?
            {
                line.push(action);
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    /// Of the defences that are best by their exact value, it shows the one that holds out longest.
    fn defend(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<Option<Vec<Action>>, Stopped> {
        let board = step.board;
        let value =
            if self.outcome == Outcome::Draw { Value::Draw } else { searcher.value(board)? };
        let mut longest: Option<Vec<Action>> = None;
        for action in in_fixed_order(board, self.rules, board.actions(self.rules)) {
            if !searcher.achieves(board, action, value)? {
                continue;
            }
            let mut lines = (0..plies).map(|plies| self.line(searcher, step.after(action), plies));
            let Some(mut line) = lines.find_map(Result::transpose).transpose()? else {
                return Ok(None);
            };
            line.push(action);
            if longest.as_ref().is_none_or(|longest| line.len() > longest.len()) {
                longest = Some(line);
            }
        }
        Ok(longest)
    }
}

/// Whether an action is worth at least this outcome.
pub(super) fn keeps(
    searcher: &mut Searcher,
    board: Board,
    action: Action,
    outcome: Outcome,
) -> Result<bool, Stopped> {
    match outcome {
        Outcome::Win => searcher.achieves(board, action, Value::SLOWEST_WIN),
        Outcome::Draw => searcher.achieves(board, action, Value::Draw),
        Outcome::Loss => Ok(true),
    }
}
