//! What a puzzle is about. Each theme is one test of the board and the solution.

use std::fmt;
use std::ops::RangeInclusive;

use super::aim::{Aim, Proof, Step};
use super::tactics::{can_profit, can_take, captures, forked, lead, threatened, victim};
use crate::notation::Language;
use crate::rules::{Action, Board, Outcome, Reason, Rules, Variant, bit};

/// A win of this length is shown to its end.
const SHORT_WIN: usize = 3;
/// So is a mate of this length.
const SHORT_MATE: usize = 7;

/// A countdown starts at most this many plies before the limit.
pub(super) const LAST_PLIES: u8 = 6;

/// What the solution of a puzzle turns on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Theme {
    /// The winning move takes a piece.
    Capture,
    /// It takes nothing, but threatens two pieces, and the next move wins one of them.
    Fork,
    /// It takes nothing, though a capture was there.
    Quiet,
    /// The piece that moves is taken at once, which leaves the winner with a smaller lead in points.
    Sacrifice,
    /// After the winning move nothing more is taken, and the count runs out.
    Countdown,
    /// The solution ends in checkmate.
    Mate,
    /// The winning move is a drop.
    Drop,
}

impl Theme {
    /// Every theme. More may come.
    pub const ALL: &[Self] = &[
        Self::Capture,
        Self::Fork,
        Self::Quiet,
        Self::Sacrifice,
        Self::Countdown,
        Self::Mate,
        Self::Drop,
    ];

    /// As a heading has it, such as "forks" or "les fourchettes".
    pub fn title(self, language: Language) -> &'static str {
        let [english, french] = match self {
            Self::Capture => ["captures", "les prises"],
            Self::Fork => ["forks", "les fourchettes"],
            Self::Quiet => ["quiet moves", "les coups calmes"],
            Self::Sacrifice => ["sacrifices", "les sacrifices"],
            Self::Countdown => ["the countdown", "le sablier"],
            Self::Mate => ["checkmates", "les mats"],
            Self::Drop => ["placing", "la pose"],
        };
        match language {
            Language::English => english,
            Language::French => french,
        }
    }

    /// Its name, in lower case.
    pub fn name(self) -> &'static str {
        ["capture", "fork", "quiet", "sacrifice", "countdown", "mate", "drop"][self as usize]
    }

    /// The theme of this name, in any letter case.
    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|theme| theme.name().eq_ignore_ascii_case(name.trim()))
    }

    /// The numbers of the difficulties that it comes in, if these rules can give it at all.
    pub fn difficulties(self, rules: Rules) -> Option<RangeInclusive<u8>> {
        match self {
            Self::Mate if !rules.has_kings() => None,
            // The count would run out before the fork could take, or with any quiet move.
            Self::Fork if rules.quiet_limit() <= 2 => None,
            Self::Quiet if rules.quiet_limit() == 1 && !rules.has_kings() => None,
            // Outside these, a search takes too long to find one.
            Self::Fork if rules.variant() == Variant::Queen => Some(1..=2),
            Self::Fork | Self::Sacrifice | Self::Mate => Some(1..=3),
            Self::Quiet => Some(2..=5),
            Self::Countdown => Some(1..=2),
            Self::Capture | Self::Drop => Some(1..=5),
        }
    }

    /// The most plies that a win with this theme can take, where that is few.
    pub(super) fn longest_win(self, rules: Rules) -> Option<u8> {
        match self {
            Self::Mate => Some(SHORT_MATE as u8),
            Self::Countdown => Some(rules.quiet_limit().min(LAST_PLIES) + 1),
            _ => None,
        }
    }

    /// Whether a solution could have this theme, to judge by its first move. It is quick.
    pub(super) fn may_start(self, board: Board, rules: Rules, first: Action) -> bool {
        let (after, takes) = (board.after(first), victim(board, rules, first).is_some());
        let wins_points = || {
            let proof =
                Proof { rules, aim: Aim::Lead(lead(board, rules) + 1), outcome: Outcome::Win };
            proof.is_forced(Step::new(board, true).after(first), 4)
        };
        match self {
            Self::Capture => takes,
            Self::Fork => {
                !board.is_placing()
                    && !takes
                    && threatened(board, rules, first).len() >= 2
                    && wins_points()
            }
            Self::Quiet => !takes && captures(board, rules).next().is_some(),
            Self::Sacrifice => can_take(after, rules, bit(first.to())),
            Self::Countdown => lead(after, rules) < 0,
            Self::Mate => true,
            Self::Drop => board.is_placing(),
        }
    }

    pub(super) fn fits(self, board: Board, rules: Rules, solution: &[Action]) -> bool {
        let after = |line: &[Action]| line.iter().fold(board, |board, &action| board.after(action));
        self.may_start(board, rules, solution[0])
            && self.longest_win(rules).is_none_or(|most| solution.len() <= most.into())
            && match self {
                Self::Capture | Self::Quiet | Self::Drop => true,
                Self::Fork => {
                    // The piece that is taken must be a gain, whatever the reply.
                    let end = after(&solution[..solution.len().min(4)]);
                    let sign = if solution.len() == 3 { -1 } else { 1 };
                    forked(board, rules, solution).is_some()
                        && sign * lead(end, rules) > lead(board, rules)
                }
                Self::Sacrifice => {
                    solution.get(1).is_some_and(|reply| reply.to() == solution[0].to())
                        && lead(after(&solution[..2]), rules) < lead(board, rules)
                }
                Self::Countdown => after(solution).end_reason(rules) == Some(Reason::QuietLimit),
                Self::Mate => after(solution).end_reason(rules) == Some(Reason::Checkmate),
            }
    }
}

/// The start of a perfect line, up to the winner's move that makes the win plain: it is ahead, by
/// more than at first, and the other side has no capture that takes back or wins points.
pub(super) fn until_plain(start: Board, rules: Rules, line: &[Action]) -> &[Action] {
    let end = line.iter().fold(start, |board, &action| board.after(action));
    let is_mate = end.end_reason(rules) == Some(Reason::Checkmate);
    if line.len() <= if is_mate { SHORT_MATE } else { SHORT_WIN } {
        return line;
    }
    let mut board = start;
    let is_plain = |(index, &action): (usize, &Action)| {
        board = board.after(action);
        index % 2 == 0
            && -lead(board, rules) > lead(start, rules).max(0)
            && !can_take(board, rules, bit(action.to()))
            && !can_profit(board, rules)
    };
    &line[..line.iter().enumerate().position(is_plain).map_or(line.len(), |index| index + 1)]
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
