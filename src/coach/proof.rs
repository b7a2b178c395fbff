//! Finds a short line in which one side, the *gainer*, gets what it aims at.

use super::tactics::{can_profit, can_take, lead};
use crate::engine::perfect::in_fixed_order;
use crate::rules::{Action, Board, Outcome, Rules, SquareSet, Value, bit};
use crate::search::{Searcher, Stopped};

#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// A lead of this many points or more, once the exchange is over.
    Lead(i32),
    /// The end of the game, in a draw. A won end needs no proof, since its value has the distance.
    Draw,
}

/// A place in a line.
#[derive(Clone, Copy)]
pub(super) struct Step {
    board: Board,
    is_gainers_turn: bool,
    /// Where the last move captured, if it did.
    taken_on: SquareSet,
}

impl Step {
    pub fn new(board: Board, is_gainers_turn: bool) -> Self {
        Self { board, is_gainers_turn, taken_on: 0 }
    }

    pub fn after(self, action: Action) -> Self {
        Self {
            board: self.board.after(action),
            is_gainers_turn: !self.is_gainers_turn,
            taken_on: self.board.waiter.occupied() & bit(action.to()),
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub rules: Rules,
    pub aim: Aim,
    /// The gainer's outcome, which each of its moves must keep.
    pub outcome: Outcome,
}

impl Proof {
    /// Whether a line may stop here.
    fn is_reached(self, step: Step) -> bool {
        let (board, rules) = (step.board, self.rules);
        match self.aim {
            Aim::Draw => board.is_over(rules) && board.final_outcome(rules) == Outcome::Draw,
            Aim::Lead(least) => {
                let movers_lead = lead(board, rules);
                let gainers_lead = if step.is_gainers_turn { movers_lead } else { -movers_lead };
                gainers_lead >= least
                    && !can_take(board, rules, step.taken_on)
                    && (step.is_gainers_turn || !can_profit(board, rules))
            }
        }
    }

    /// Whether the gainer can reach its aim, or win, within `plies`, whatever the defence. This asks
    /// for no exact value, and so is cheap.
    pub fn is_forced(self, step: Step, plies: u8) -> bool {
        let (board, rules) = (step.board, self.rules);
        if self.is_reached(step) {
            return true;
        } else if board.is_over(rules) {
            let gainers_win = if step.is_gainers_turn { Outcome::Win } else { Outcome::Loss };
            return board.final_outcome(rules) == gainers_win;
        } else if plies <= board.drops_left {
            return false;
        }
        let (actions, enemies) = (board.actions(rules), board.waiter.occupied());
        let mut actions =
            actions.landing_on(enemies).iter().chain(actions.landing_on(!enemies).iter());
        let succeeds = |action| self.is_forced(step.after(action), plies - 1);
        if step.is_gainers_turn { actions.any(succeeds) } else { actions.all(succeeds) }
    }

    /// A line of at most `plies`, the last move first, if the aim is forced, by moves that keep
    /// the outcome.
    pub fn line(
        self,
        searcher: &mut Searcher,
        step: Step,
        plies: u8,
    ) -> Result<Option<Vec<Action>>, Stopped> {
        if self.is_forced(step, plies) { self.follow(searcher, step, plies) } else { Ok(None) }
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
