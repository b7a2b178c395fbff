//! Move ordering: the hash move, captures, and then quiet moves by the history heuristic. It changes
//! the speed of a search, and never its result.
//!
//! The weights come from minimising the nodes of exact searches on random positions after ply 6.

use crate::rules::attacks::attacks;
use crate::rules::{Action, ActionSet, Bitboard, Board, CENTRE, LEADER, ROLES, Rules, bit};

/// A bonus, and a further one for each point that the piece concerned is worth.
#[derive(Clone, Copy)]
struct Weight(i16, i16);

impl Weight {
    #[inline(always)]
    fn of(self, value: u8) -> i16 {
        self.0 + self.1 * i16::from(value)
    }
}

const VICTIM: Weight = Weight(0, 300);
const RECAPTURE: Weight = Weight(40, 30);
const CAPTURER_ESCAPES: Weight = Weight(40, 40);
const CHECK: i16 = 100;
const IN_CENTRE: i16 = 30;

/// What a side wants from a quiet move.
pub(super) struct Style {
    escape: Weight,
    exposure: Weight,
    threat: Weight,
}

impl Style {
    /// For the side that is winning, and must give the other nothing to take.
    pub const CAREFUL: Self =
        Self { escape: Weight(60, 40), exposure: Weight(80, 7), threat: Weight(10, 40) };
    /// For the side that is holding on, which any capture helps.
    pub const HARASSING: Self =
        Self { escape: Weight(20, 30), exposure: Weight(10, 15), threat: Weight(90, 2) };
}

/// How well each quiet action has done lately, for each side and phase.
#[derive(Clone)]
pub(super) struct History {
    scores: [[i16; 64]; 4],
    /// The killer move: the quiet action that last refuted a move next to the horizon.
    pub killer: Action,
}

impl History {
    const RANGE: i16 = 1024;

    /// Helper threads start with different leanings, so that they look at different moves.
    pub fn new(helper: usize) -> Self {
        let mut history = Self { scores: [[0; 64]; 4], killer: Action(0) };
        if helper > 0 {
            let mut random = fastrand::Rng::with_seed(helper as u64);
            history.scores.as_flattened_mut().fill_with(|| random.i16(-Self::RANGE..=Self::RANGE));
        }
        history
    }

    #[inline(always)]
    fn row(board: Board, ply: usize) -> usize {
        ply % 2 + 2 * usize::from(board.is_placing())
    }

    /// One of the `actions`, chosen in no time: a capture, or else the killer, or else any.
    #[inline(always)]
    pub fn quick_pick(&self, board: Board, actions: ActionSet) -> Action {
        let capture = actions.landing_on(board.waiter.occupied()).iter().next();
        let killer = actions.contains(self.killer).then_some(self.killer);
        capture.or(killer).or(actions.iter().next()).unwrap_or(self.killer)
    }

    /// Moves the action's score a step towards one end of its range.
    #[inline(always)]
    pub fn record(&mut self, board: Board, ply: usize, action: Action, refuted: bool) {
        let score = &mut self.scores[Self::row(board, ply)][action.index()];
        *score += (if refuted { Self::RANGE } else { -Self::RANGE } - *score) >> 4;
    }
}

/// Hands out the hash move, then the captures, then the quiet moves. Each kind is scored only when its
/// turn comes, and sorted lazily, since the first move is usually enough.
pub(super) struct MovePicker {
    board: Board,
    ply: usize,
    style: &'static Style,
    unscored: ActionSet,
    /// Scores, each with its action in the lowest byte.
    scored: [i32; 64],
    len: usize,
}

impl MovePicker {
    #[inline(always)]
    pub fn new(board: Board, ply: usize, actions: ActionSet, style: &'static Style) -> Self {
        Self { board, ply, style, unscored: actions, scored: [0; 64], len: 0 }
    }

    /// Puts an action first, if it is among those to try.
    #[inline(always)]
    pub fn prefer(&mut self, hash_move: Action) {
        if self.unscored.contains(hash_move) {
            self.unscored = self.unscored.without(hash_move);
            self.push(hash_move, 0);
        }
    }

    #[inline(always)]
    pub fn next(&mut self, rules: Rules, history: &History) -> Option<Action> {
        if self.len == 0 && !self.unscored.is_empty() {
            let enemies = self.board.waiter.occupied();
            let captures = self.unscored.landing_on(enemies);
            if captures.is_empty() {
                let quiet = std::mem::take(&mut self.unscored);
                self.score_quiet(quiet, rules, history);
            } else {
                self.unscored = self.unscored.landing_on(!enemies);
                self.score_captures(captures, rules);
            }
        }
        self.len = self.len.checked_sub(1)?;
        let mut best = self.scored[self.len % 64];
        for scored in &mut self.scored[..self.len % 64] {
            (*scored, best) = (best.min(*scored), best.max(*scored));
        }
        Some(Action(best as u8))
    }

    #[inline(always)]
    fn push(&mut self, action: Action, score: i16) {
        self.scored[self.len % 64] = i32::from(score) << 8 | i32::from(action.0);
        self.len += 1;
    }

    #[inline(always)]
    fn score_captures(&mut self, captures: ActionSet, rules: Rules) {
        let (board, values) = (self.board, rules.values());
        let danger = board.waiter.attacks(rules.variant(), board.occupied());
        let in_danger = |square| i16::from(danger & bit(square) != 0);
        for action in captures.iter() {
            let victim = board.waiter.role_at(action.to()).unwrap_or_default() % ROLES;
            let own = values[action.role()];
            let score = VICTIM.of(values[victim]) - in_danger(action.to()) * RECAPTURE.of(own)
                + in_danger(board.mover.square(action.role())) * CAPTURER_ESCAPES.of(own);
            self.push(action, score);
        }
    }

    /// Scores all 16 targets of a piece at once, which compiles to a few vector instructions.
    #[inline(always)]
    fn score_quiet(&mut self, actions: ActionSet, rules: Rules, history: &History) {
        let (board, values, style) = (self.board, rules.values(), self.style);
        let occupied = board.occupied();
        let danger = board.waiter.attacks(rules.variant(), occupied);
        let mut scores = [[0; 16]; ROLES];
        for (role, piece) in rules.variant().pieces().into_iter().enumerate() {
            let row = &mut scores[role];
            let from = bit(board.mover.square(role));
            let mut for_leaving = i16::from(danger & from != 0) * style.escape.of(values[role]);
            for (enemy, value) in values.into_iter().enumerate() {
                let is_king = rules.has_kings() && enemy == LEADER;
                let threat = if is_king { CHECK } else { style.threat.of(value) };
                let posts = attacks(piece, board.waiter.square(enemy), occupied & !from);
                add(row, posts, threat);
                for_leaving -= i16::from(posts & from != 0) * threat;
            }
            add(row, danger, -style.exposure.of(values[role]));
            add(row, CENTRE, IN_CENTRE);
            add(row, Bitboard::MAX, for_leaving);
        }
        let history = &history.scores[History::row(board, self.ply)];
        for action in actions.iter() {
            self.push(
                action,
                scores.as_flattened()[action.index()] + (history[action.index()] >> 2),
            );
        }
    }
}

#[inline(always)]
fn add(row: &mut [i16; 16], squares: Bitboard, bonus: i16) {
    for (square, score) in row.iter_mut().enumerate() {
        *score += if squares & 1 << square != 0 { bonus } else { 0 };
    }
}
