//! The reason for a mistake: a line that shows it, and what there is to see in that line.

use super::advice::Advice;
use super::tactics::{forked, lead, victim};
use crate::rules::{Action, Move, Piece, Position, Reason, Square};

/// The longest line of a short reason. A child can follow three moves for each side.
pub(super) const MAX_PLIES: u8 = 6;

/// What the line of a [`Why`] shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum WhyKind {
    /// After the move played, the game ends with the worse outcome.
    AllowsEnd,
    /// After a move that keeps the outcome, the game ends with it.
    MissesEnd,
    /// After the move played, the player's lead in points ends lower. The better move avoids that.
    LosesMaterial,
    /// After a move that keeps the outcome, the player's lead in points ends higher.
    MissesMaterial,
    /// There is no short reason. The line is the move played, and then best play.
    Deep,
}

/// The name that players have for what happens in a line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "kebab-case"))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub enum Pattern {
    /// A piece is taken where it stands, at the first chance and for nothing.
    Hanging,
    /// Both sides take, and one takes more.
    Trade,
    /// One piece attacks two, and takes one of them.
    Fork,
    /// A check comes first, and then a capture.
    Check,
    /// The game ends by checkmate.
    Mate,
    /// The game ends by stalemate.
    Stalemate,
    /// The count runs out.
    Count,
    /// A side loses its last piece.
    Elimination,
    /// A side has pieces and no move.
    Blocked,
}

/// Why a move changed the outcome. After the first move of its line, each move keeps its player's
/// outcome, and the side that suffers defends as long as it can.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Pattern, Reading, WhyKind};
///
/// let game = Reading::default().read("r3/4/4/1Q2 w\n5. Qb4")?.game;
/// let why = Engine::new().review(&game).verdicts[0].why.clone().unwrap();
/// assert_eq!((why.kind, why.pattern), (WhyKind::AllowsEnd, Some(Pattern::Elimination)));
/// assert_eq!(game.start().san_line(&why.line)?, "5. Qb4 Rxb4");
/// assert_eq!(why.text, "Your last piece can now be taken, on b4.");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Why {
    /// What the line shows.
    pub kind: WhyKind,
    /// From the position before the move. But for a deep reason, it has 6 plies at most.
    pub line: Vec<Move>,
    /// In English, as one would say it to the player. [`Verdict::reason`](crate::Verdict::reason)
    /// gives the other forms.
    pub text: String,
    /// A deep reason has none, nor has a piece that is won in a way with no name.
    pub pattern: Option<Pattern>,
    /// The points that the side that suffers loses, on balance.
    pub points: i32,
    /// The pieces that it loses, in order.
    pub taken: Vec<Piece>,
    /// The pieces that it gets for them.
    pub given: Vec<Piece>,
    /// The piece that forks, or else that takes first.
    pub attacker: Option<Piece>,
    /// Where that piece does so.
    pub square: Option<Square>,
    /// The pieces that a fork attacks.
    pub targets: Vec<Piece>,
    /// Most deep reasons have some, and then the text is the advice.
    pub advice: Option<Advice>,
}

impl WhyKind {
    /// Whether the line starts with a better move, so that it is the opponent who suffers.
    pub fn is_miss(self) -> bool {
        matches!(self, Self::MissesEnd | Self::MissesMaterial)
    }
}

impl Why {
    /// The better move that the text speaks of, if it speaks of one.
    pub fn better_move(&self) -> Option<Move> {
        match &self.advice {
            Some(advice) => Some(advice.better),
            None => self.kind.is_miss().then(|| self.line[0]),
        }
    }

    /// All but the text.
    pub(super) fn new(kind: WhyKind, position: &Position, line: &[Action]) -> Self {
        let mut why = Self {
            kind,
            line: position.moves_of(line),
            text: String::new(),
            pattern: None,
            points: 0,
            taken: Vec::new(),
            given: Vec::new(),
            attacker: None,
            square: None,
            targets: Vec::new(),
            advice: None,
        };
        if kind != WhyKind::Deep {
            why.look_at(position, line);
        }
        why
    }

    fn look_at(&mut self, start: &Position, line: &[Action]) {
        let (rules, mut position) = (start.rules(), *start);
        let gainer = if self.kind.is_miss() { start.turn() } else { !start.turn() };
        let of_gainer = |position: &Position| {
            let lead = lead(position.board, rules);
            if position.turn() == gainer { lead } else { -lead }
        };
        // The gainer's first move after placement, with the rest of the line.
        let mut first_move = None;
        for (index, &action) in line.iter().enumerate() {
            let taken = victim(position.board, rules, action);
            if position.turn() != gainer {
                self.given.extend(taken);
            } else {
                if self.taken.is_empty() && taken.is_some() {
                    self.name_attacker(&position, action);
                }
                self.taken.extend(taken);
                if first_move.is_none() && !position.is_placing() {
                    first_move = Some((position, &line[index..]));
                }
            }
            position = position.after(action);
        }
        self.points = of_gainer(&position) - of_gainer(start);
        self.pattern = match (self.kind, position.ending(), first_move) {
            (WhyKind::AllowsEnd | WhyKind::MissesEnd, Some(ending), _) => {
                Some(ending.reason.into())
            }
            (_, _, Some((position, rest))) => self.tactic(&position, rest),
            _ => None,
        };
    }

    fn tactic(&mut self, position: &Position, line: &[Action]) -> Option<Pattern> {
        let (board, rules) = (position.board, position.rules());
        let takes_at_once = victim(board, rules, line[0]).is_some();
        if let Some(targets) = forked(board, rules, line).filter(|_| !takes_at_once) {
            self.targets = targets;
            self.name_attacker(position, line[0]);
            Some(Pattern::Fork)
        } else if !self.given.is_empty() {
            Some(Pattern::Trade)
        } else if takes_at_once {
            Some(Pattern::Hanging)
        } else {
            board.after(line[0]).in_check(rules).then_some(Pattern::Check)
        }
    }

    fn name_attacker(&mut self, position: &Position, action: Action) {
        self.attacker = Some(position.rules().variant().pieces()[action.role()]);
        self.square = Some(Square(action.to()));
    }
}

impl From<Reason> for Pattern {
    fn from(reason: Reason) -> Self {
        match reason {
            Reason::Checkmate => Self::Mate,
            Reason::Stalemate => Self::Stalemate,
            Reason::Elimination => Self::Elimination,
            Reason::QuietLimit => Self::Count,
            Reason::Blocked => Self::Blocked,
        }
    }
}
