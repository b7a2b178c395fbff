//! Small exercises for a child who does not yet know the pieces. The child has White, and Black
//! never moves. They need no book and no search.

use std::collections::{HashSet, VecDeque};

use super::tactics::{captures, lead_after_captures, victim};
use crate::rules::{
    Action, Army, Board, LEADER, Move, Outcome, Piece, Position, Reason, Rules, Square, Variant,
};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Goal {
    /// In any number of moves, as is the next.
    ReachStar,
    TakeAll,
    /// In one move, as are the rest.
    KeepSafe,
    TakeDearest,
    Check,
    Mate,
    /// The count has one ply left.
    StayAhead,
}

/// A name, a goal, and three positions. Capitals are White's pieces, and `*` is the star.
const LESSONS: [(&str, Goal, [&str; 3]); 17] = [
    ("rook-star", Goal::ReachStar, ["Ra1 *a4", "Rb3 *d1", "Rd4 *a1"]),
    ("rook-take", Goal::TakeAll, ["Ra1 na4", "Rb1 nb3 bd3", "Ra1 bd1 nd4 qb4"]),
    ("bishop-star", Goal::ReachStar, ["Ba1 *d4", "Bb1 *b3", "Ba1 *d2"]),
    ("bishop-take", Goal::TakeAll, ["Bc1 ra3", "Ba1 nc3 rb4", "Bd1 nb3 ra2 qb1"]),
    ("queen-star", Goal::ReachStar, ["Qa1 *d4", "Qb1 *b4", "Qa1 *c2"]),
    ("queen-take", Goal::TakeAll, ["Qd1 ra4", "Qa1 nd1 bb3", "Qb2 rd4 nd1 ba1"]),
    ("king-star", Goal::ReachStar, ["Kb2 *c3", "Ka1 *c1", "Ka1 *d4"]),
    ("king-take", Goal::TakeAll, ["Kb2 nc3", "Ka1 nb2 bc2", "Kd1 nc1 bb1 ra2"]),
    ("knight-star", Goal::ReachStar, ["Na1 *b3", "Na1 *d4", "Nb1 *c1"]),
    ("knight-take", Goal::TakeAll, ["Nb1 bc3", "Na1 rb3 bd4", "Nd1 bb2 rc4 qa3"]),
    ("pawn-star", Goal::ReachStar, ["Pb1 *b2", "Pc1 *c4", "Pa4 *a2"]),
    ("pawn-take", Goal::TakeAll, ["Pb2 nc3", "Pa1 rb2 bc1", "Pa1 nb3 bc4 rd3"]),
    ("safe", Goal::KeepSafe, ["Nb2 rb4", "Bb2 rb4 nd1", "Qa1 bc3 rd4"]),
    ("dearest", Goal::TakeDearest, ["Rb2 qb4 bc2", "Bb2 na3 rd4", "Nb2 bc4 qd1 ra4"]),
    ("check", Goal::Check, ["Ka1 Rb1 kd4", "Ka1 Bb1 kc4", "Ka1 Nc1 kd4"]),
    ("mate", Goal::Mate, ["Kb2 Rd1 ka4", "Kc3 Rb4 kd1", "Kb2 Rb3 Nd1 ka4 bd3"]),
    ("count", Goal::StayAhead, ["Qa1 nd3", "Ra1 qa4 nd2", "Qa1 Bd1 ba3 ra4"]),
];

/// How an exercise stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[cfg_attr(feature = "serde", derive(serde::Serialize), serde(rename_all = "lowercase"))]
pub enum Progress {
    /// The child is to move.
    Going,
    /// The goal is reached.
    Done,
    /// It no longer can be.
    Failed,
}

/// One exercise of a lesson, after the moves so far.
#[derive(Clone, Copy)]
pub struct Exercise {
    goal: Goal,
    /// The square to reach, if that is the goal.
    pub star: Option<Square>,
    /// It may be one that no game has, such as a lone rook.
    pub position: Position,
    /// How it stands.
    pub progress: Progress,
}

impl Exercise {
    /// The start of an exercise, such as `rook-star` 1. `number` is from 1 to 3.
    pub fn named(lesson: &str, number: usize) -> Option<Self> {
        let &(_, goal, positions) = LESSONS.iter().find(|(name, ..)| *name == lesson)?;
        Some(Self::read(goal, positions.get(number.checked_sub(1)?)?))
    }

    /// A `Setup` would refuse some of these, since no game has a lone king or an empty side.
    fn read(goal: Goal, text: &str) -> Self {
        let words = text.split(' ').map(|word| {
            let (sign, square) = word.split_at(1);
            let sign = sign.chars().next().expect("a word starts with a sign");
            (sign, square.parse::<Square>().expect("a square follows"))
        });
        let variant =
            words.clone().find_map(|(sign, _)| Variant::led_by(Piece::from_letter(sign)?));
        let rules = Rules::new(variant.unwrap_or_default());
        let quiet = if goal == Goal::StayAhead { rules.quiet_limit() - 1 } else { 0 };
        let mut board = Board { mover: Army::EMPTY, waiter: Army::EMPTY, quiet, drops_left: 0 };
        let mut star = None;
        for (sign, square) in words {
            let army = if sign.is_ascii_uppercase() { &mut board.mover } else { &mut board.waiter };
            match Piece::from_letter(sign).and_then(|piece| rules.variant().role_of(piece)) {
                Some(role) => *army = army.with(role, square.0),
                None => star = Some(square),
            }
        }
        Self {
            goal,
            star,
            position: Position::in_placement(board, rules),
            progress: Progress::Going,
        }
    }

    /// The exercise after a move, while it is going.
    ///
    /// # Panics
    ///
    /// If the move is illegal.
    pub fn play(self, mv: Move) -> Self {
        let next = self.after(self.position.legal_action(mv).expect("the move is legal"));
        let is_stuck = next.progress == Progress::Going && next.hint().is_none();
        if is_stuck { Self { progress: Progress::Failed, ..next } } else { next }
    }

    fn after(self, action: Action) -> Self {
        let rules = self.position.rules();
        let (position, short_of_goal) = if matches!(self.goal, Goal::ReachStar | Goal::TakeAll) {
            (
                Position::in_placement(self.position.board.after(action).passed(), rules),
                Progress::Going,
            )
        } else {
            (self.position.after(action), Progress::Failed)
        };
        let progress = if self.is_reached_by(action) { Progress::Done } else { short_of_goal };
        Self { position, progress, ..self }
    }

    fn is_reached_by(&self, action: Action) -> bool {
        let (board, rules) = (self.position.board, self.position.rules());
        let after = board.after(action);
        let worth = |action| victim(board, rules, action).map(|piece| rules.piece_value(piece));
        match self.goal {
            Goal::ReachStar => Some(Square(action.to())) == self.star,
            Goal::TakeAll => after.mover.count() == 0,
            Goal::KeepSafe => captures(after, rules).next().is_none(),
            Goal::TakeDearest => Some(worth(action)) == captures(board, rules).map(worth).max(),
            Goal::Check => after.in_check(rules),
            Goal::Mate => after.end_reason(rules) == Some(Reason::Checkmate),
            Goal::StayAhead if after.is_over(rules) => after.final_outcome(rules) == Outcome::Loss,
            Goal::StayAhead => lead_after_captures(after, rules) < 0,
        }
    }

    /// The first move of a shortest way to the goal.
    pub fn hint(&self) -> Option<Move> {
        let mut seen = HashSet::new();
        let mut ways = VecDeque::from([(*self, None)]);
        while let Some((exercise, first)) = ways.pop_front() {
            let board = exercise.position.board;
            match exercise.progress {
                Progress::Done => return first.map(|action| self.position.move_of(action)),
                Progress::Going if seen.insert(board) => {
                    let actions = board.actions(self.position.rules()).iter();
                    ways.extend(
                        actions.map(|action| (exercise.after(action), first.or(Some(action)))),
                    );
                }
                _ => {}
            }
        }
        None
    }

    /// What explains the position with no words: a threat, a check, or Black's way out.
    pub fn arrows(&self) -> Vec<[Square; 2]> {
        let (board, rules) = (self.position.board, self.position.rules());
        let arrow = |board: Board, action: Action| {
            [board.mover.square(action.role()), action.to()].map(Square)
        };
        let captures_in =
            |board: Board| captures(board, rules).map(move |action| arrow(board, action));
        match (self.goal, self.progress) {
            (Goal::KeepSafe, Progress::Going) => captures_in(board.passed()).collect(),
            (Goal::KeepSafe | Goal::StayAhead, Progress::Failed) => captures_in(board).collect(),
            (Goal::Check | Goal::Mate, Progress::Done) => {
                let king = Square(board.mover.square(LEADER));
                captures_in(board.passed()).filter(|[_, to]| *to == king).collect()
            }
            (Goal::Mate, Progress::Failed) => {
                board.actions(rules).iter().take(1).map(|action| arrow(board, action)).collect()
            }
            _ => Vec::new(),
        }
    }
}
