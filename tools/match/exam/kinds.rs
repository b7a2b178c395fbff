//! The kinds of ending and of tactic. Each tests one thing, and tempts an engine that has it wrong.

use chessquito_core::{Reason, Rules, Variant};

/// A sound search of so many plies gets every ending right.
pub const ENDING_PLIES: u8 = 3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// A quiet move reaches the quiet limit and wins. With one more ply, a capture would look better.
    CountWin,
    /// Each quiet move reaches the quiet limit and loses. A capture looks better than a draw, or else worse.
    CountLoss { looks_ahead: bool },
    /// A quiet move reaches the quiet limit and draws, and each capture loses at once.
    CountDraw,
    /// A win at the quiet limit that a shorter search misses.
    CountWinIn(u8),
    /// The only win is at once. The other moves look better than a draw, or else worse.
    WinAtOnce { reason: Reason, looks_ahead: bool },
    /// A checkmate that a shorter search misses.
    MateInThree,
    /// Mate comes on the ply that reaches the quiet limit, when the points would lose.
    MateAtLimit,
    /// A piece is there for the taking.
    FreePiece,
    /// Counting material finds the right move with so many plies, and not with fewer.
    Tactic(u8),
    /// One of several captures is right, whatever the count.
    ChoiceOfCaptures,
    /// It must capture, since the quiet count still leaves the other side a reply.
    CaptureBeforeReply,
}

impl Kind {
    pub fn all(rules: Rules) -> Vec<Self> {
        let mut kinds = vec![Self::CountWin, Self::CountDraw];
        kinds.extend([true, false].map(|looks_ahead| Self::CountLoss { looks_ahead }));
        kinds.extend([2, 3].map(Self::CountWinIn));
        for &reason in endings_with_no_move(rules) {
            kinds.extend([true, false].map(|looks_ahead| Self::WinAtOnce { reason, looks_ahead }));
        }
        if rules.variant() == Variant::King {
            kinds.extend([Self::MateInThree, Self::MateAtLimit]);
        }
        kinds.extend([Self::FreePiece, Self::Tactic(2), Self::Tactic(3)]);
        kinds.extend([Self::ChoiceOfCaptures, Self::CaptureBeforeReply]);
        kinds
    }

    /// How its games end. A tactic has no end in sight.
    pub fn reason(self) -> Option<Reason> {
        match self {
            Self::CountWin | Self::CountLoss { .. } | Self::CountDraw | Self::CountWinIn(_) => {
                Some(Reason::QuietLimit)
            }
            Self::WinAtOnce { reason, .. } => Some(reason),
            Self::MateInThree | Self::MateAtLimit => Some(Reason::Checkmate),
            _ => None,
        }
    }

    /// The plies to the end that an engine must see, if all its positions have the same.
    pub fn plies(self) -> Option<u8> {
        match self {
            Self::CountWinIn(plies) => Some(plies),
            Self::MateInThree => Some(3),
            Self::CountDraw => None,
            _ => self.reason().map(|_| 1),
        }
    }

    /// What its positions have in common, in a sentence without its full stop.
    pub fn text(self) -> String {
        let standing = |is_ahead| if is_ahead { "ahead" } else { "behind" };
        match self {
            Self::CountWin => "A quiet move reaches the quiet limit, and wins on points".into(),
            Self::CountLoss { looks_ahead } => format!(
                "It must capture, or it loses at the quiet limit, and the capture leaves it {}",
                standing(looks_ahead)
            ),
            Self::CountDraw => {
                "A quiet move reaches the quiet limit and draws, and a capture loses".into()
            }
            Self::CountWinIn(plies) => {
                format!("It wins on points at the quiet limit, in {plies} plies")
            }
            Self::WinAtOnce { reason, looks_ahead } => {
                format!(
                    "It wins at once by {reason}, and another move leaves it {}",
                    standing(looks_ahead)
                )
            }
            Self::MateInThree => "It wins by checkmate, in 3 plies".into(),
            Self::MateAtLimit => {
                "It mates on the ply that reaches the quiet limit, and checkmate comes before the points"
                    .into()
            }
            Self::FreePiece => "It can take a piece for nothing".into(),
            Self::Tactic(plies) => {
                format!("Counting the points after {plies} plies finds the move")
            }
            Self::ChoiceOfCaptures => "One of several captures is right, at any quiet count".into(),
            Self::CaptureBeforeReply => {
                "It must capture, since the quiet count still leaves the other side a reply".into()
            }
        }
    }
}

/// The ways in which a game can end, other than at the quiet limit.
fn endings_with_no_move(rules: Rules) -> &'static [Reason] {
    match rules.variant() {
        Variant::Queen => &[Reason::Elimination],
        Variant::Pawn => &[Reason::Elimination, Reason::Blocked],
        Variant::King => &[Reason::Checkmate, Reason::Stalemate],
    }
}
