//! Counting an exchange: what each side takes after a move, and whether the game ends first.

use crate::coach::tactics::captures;
use crate::rules::{Action, Board, Outcome, Rules};

/// More than any lead in points.
const WIN: i32 = 100;

/// A move and the captures that follow it. Each side takes only as long as that pays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Exchange {
    /// The points that the player takes, with the move itself.
    pub taken: u8,
    /// The points that the other side takes.
    pub given: u8,
    /// The player's outcome, if the game ends there. So it does if the next quiet move runs out the count.
    pub end: Option<Outcome>,
    /// The player's lead in points after it.
    lead: i32,
}

impl Exchange {
    /// The one that starts with `action`.
    pub(crate) fn of(board: Board, rules: Rules, action: Action) -> Self {
        let taken = board.waiter.role_at(action.to()).map_or(0, |role| rules.values()[role]);
        let rest = Self::by_mover(board.after(action), rules).for_other_side();
        Self { taken: taken + rest.taken, ..rest }
    }

    /// The worst for the player of those that follow `action` and each reply.
    pub(crate) fn after_worst_reply(board: Board, rules: Rules, action: Action) -> i32 {
        let after = board.after(action);
        let replies =
            after.actions(rules).iter().map(|reply| -Self::of(after, rules, reply).score());
        replies.min().unwrap_or_else(|| Self::of(board, rules, action).score())
    }

    /// The best for the side to move, which may also leave every piece where it is.
    fn by_mover(board: Board, rules: Rules) -> Self {
        let quiet = Self { taken: 0, given: 0, end: None, lead: board.lead(rules) };
        if board.is_over(rules) {
            return Self { end: Some(board.final_outcome(rules)), ..quiet };
        }
        let is_last_ply = board.quiet + 1 == rules.quiet_limit();
        let stop = Self { end: is_last_ply.then(|| board.outcome_by_total(rules)), ..quiet };
        let may_stop = !board.actions(rules).landing_on(!board.waiter.occupied()).is_empty();
        let taking = Self::best_capture(board, rules).map(|(_, exchange)| exchange);
        // Of equals, `max_by_key` gives the last, and to stop is the easiest to count.
        taking
            .into_iter()
            .chain(may_stop.then_some(stop))
            .max_by_key(Self::score)
            .expect("there is a move")
    }

    /// The capture that starts the best exchange for the side to move.
    pub(crate) fn best_capture(board: Board, rules: Rules) -> Option<(Action, Self)> {
        let all = captures(board, rules).map(|capture| (capture, Self::of(board, rules, capture)));
        all.max_by_key(|(_, exchange)| exchange.score())
    }

    fn for_other_side(self) -> Self {
        let end = self.end.map(|outcome| match outcome {
            Outcome::Win => Outcome::Loss,
            Outcome::Draw => Outcome::Draw,
            Outcome::Loss => Outcome::Win,
        });
        Self { taken: self.given, given: self.taken, end, lead: -self.lead }
    }

    /// A win is above any lead, and a draw is as good as level points.
    pub(crate) fn score(&self) -> i32 {
        match self.end {
            Some(Outcome::Win) => WIN,
            Some(Outcome::Loss) => -WIN,
            _ => self.lead,
        }
    }
}
