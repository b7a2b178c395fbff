//! How a game ends.

use std::fmt;

use super::{Board, Color, Outcome, Rules};

/// Why a game is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Reason {
    /// The player to move has no legal move, and their king is attacked. They lose.
    Checkmate,
    /// The player to move has no legal move, and their king is not attacked. They lose.
    Stalemate,
    /// The player to move has no piece left. They lose.
    Elimination,
    /// Too many plies passed without a capture. The higher total wins.
    QuietLimit,
    /// The player to move has pieces and no move. The higher total wins.
    Blocked,
}

impl Reason {
    /// The word used by the protocol and in JSON, such as `quiet-limit`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Checkmate => "checkmate",
            Self::Stalemate => "stalemate",
            Self::Elimination => "elimination",
            Self::QuietLimit => "quiet-limit",
            Self::Blocked => "blocked",
        }
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The end of a game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ending {
    /// `None` in a draw.
    pub winner: Option<Color>,
    /// The rule that ended the game.
    pub reason: Reason,
}

impl Ending {
    /// `1-0`, `0-1` or `1/2-1/2`.
    pub fn result(self) -> &'static str {
        match self.winner {
            Some(Color::White) => "1-0",
            Some(Color::Black) => "0-1",
            None => "1/2-1/2",
        }
    }
}

impl fmt::Display for Ending {
    /// Such as `1-0 quiet-limit`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.result(), self.reason)
    }
}

impl Board {
    /// Why the game is over, if it is.
    pub fn end_reason(self, rules: Rules) -> Option<Reason> {
        let stuck = self.possible_actions(rules).is_empty();
        if stuck && rules.has_kings() {
            Some(if self.in_check(rules) { Reason::Checkmate } else { Reason::Stalemate })
        } else if stuck && self.mover.count() == 0 {
            Some(Reason::Elimination)
        } else if self.at_quiet_limit(rules) {
            Some(Reason::QuietLimit)
        } else {
            stuck.then_some(Reason::Blocked)
        }
    }

    /// The mover's outcome in a finished game.
    #[inline(always)]
    pub fn final_outcome(self, rules: Rules) -> Outcome {
        let stuck = rules.has_kings() && self.possible_actions(rules).is_empty();
        if stuck { self.outcome_if_stuck(rules) } else { self.outcome_by_total(rules) }
    }

    /// The mover's outcome if the game stops with these pieces on the board.
    #[inline(always)]
    pub fn outcome_by_total(self, rules: Rules) -> Outcome {
        // Even a pawn that is worth 0 beats having no piece.
        if self.mover.count() == 0 { Outcome::Loss } else { self.lead(rules).cmp(&0).into() }
    }

    /// The mover's outcome if they have no legal action.
    #[inline(always)]
    pub fn outcome_if_stuck(self, rules: Rules) -> Outcome {
        if rules.has_kings() { Outcome::Loss } else { self.outcome_by_total(rules) }
    }
}
