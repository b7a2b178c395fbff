//! The limited search: alpha-beta to a fixed depth, with an estimate where the game goes on.
//!
//! The table answers only for the very depth that is asked. So the result is that of a plain
//! minimax, and a win or a loss that it finds has its true distance.

use super::eval::evaluate;
use super::order::{Picker, Style};
use super::table::{Entry, Key, MAX_WEIGHT};
use super::{Searcher, Stopped};
use crate::rules::{Action, ActionSet, Board, Outcome, Value};

/// The table keeps a depth as an entry's weight.
pub(crate) const MAX_DEPTH: u32 = MAX_WEIGHT;

/// Scores are estimates up to [`MAX_ESTIMATE`]. Beyond it, they are ±([`WON`] − plies from the root).
const WON: i32 = 8000;
const MAX_ESTIMATE: i32 = 4000;
const INFINITE: i32 = WON + 1;

/// What a search says a move is worth to the player who makes it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// The value under perfect play.
    Exact(Value),
    /// A guess, in hundredths of a point of material. It is never 0.
    Estimate(i32),
}

impl Score {
    /// The moves to the end of a won game, or negated, of a lost one. 1 is a move that wins at once.
    pub fn mate_in(self) -> Option<i32> {
        match self {
            Self::Exact(Value::Win(plies)) => Some(i32::from(plies) / 2 + 1),
            Self::Exact(Value::Loss(plies)) => Some(-(i32::from(plies) + 1) / 2),
            _ => None,
        }
    }

    /// This score, without the claim to be exact.
    pub(crate) fn as_estimate(self) -> Self {
        match self {
            Self::Exact(Value::Draw) => Self::Estimate(1),
            Self::Exact(value) => Self::Estimate(value.rank().signum() * MAX_ESTIMATE),
            estimate => estimate,
        }
    }
}

/// A move, its score, and the play that is expected to follow it.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub score: Score,
    pub actions: Vec<Action>,
}

/// A line that fits on the stack.
#[derive(Clone, Copy)]
struct Path {
    /// The last action first, so that a parent adds its own at the end.
    reversed: [Action; MAX_DEPTH as usize],
    len: u8,
}

impl Path {
    const EMPTY: Self = Self { reversed: [Action(0); MAX_DEPTH as usize], len: 0 };

    fn preceded_by(mut self, action: Action) -> Self {
        self.reversed[usize::from(self.len)] = action;
        self.len += 1;
        self
    }
}

/// What a search of one depth found out.
///
/// ```text
///     22      21      20    19    14 13     0
/// | guessed | upper | lower | action | score |     an exact score is both bounds
/// ```
#[derive(Clone, Copy)]
struct Finding {
    /// With distances counted from this position.
    score: i32,
    action: Action,
    is_lower: bool,
    is_upper: bool,
    guessed: bool,
}

impl Finding {
    fn pack(self) -> u32 {
        let flags =
            u32::from(self.is_lower) | u32::from(self.is_upper) << 1 | u32::from(self.guessed) << 2;
        (self.score + WON) as u32 | u32::from(self.action.0) << 14 | flags << 20
    }

    fn unpack(data: u32) -> Self {
        let [is_lower, is_upper, guessed] = [20, 21, 22].map(|place| data >> place & 1 != 0);
        let (score, action) = ((data & 0x3fff) as i32 - WON, Action((data >> 14 & 63) as u8));
        Self { score, action, is_lower, is_upper, guessed }
    }
}

/// A score with any distance in it made `plies` longer.
fn delayed(score: i32, plies: i32) -> i32 {
    if score.abs() > MAX_ESTIMATE { score - score.signum() * plies } else { score }
}

impl Searcher<'_> {
    /// The best `count` of the `candidates`, searched to `depth` plies. Of equals, the earlier wins.
    pub fn best_lines(
        &mut self,
        board: Board,
        candidates: &[Action],
        depth: u32,
        count: usize,
    ) -> Result<Vec<Line>, Stopped> {
        self.on_all_threads(|searcher| {
            searcher.guessed = false;
            let mut best: Vec<(i32, Path)> = Vec::with_capacity(count + 1);
            for &action in candidates {
                let alpha = best.get(count - 1).map_or(-INFINITE, |&(score, _)| score);
                let mut path = Path::EMPTY;
                let score = searcher.try_move(
                    board.after(action),
                    depth,
                    [alpha, INFINITE],
                    0,
                    &mut path,
                )?;
                let place = best.partition_point(|&(other, _)| other >= score);
                best.insert(place, (score, path.preceded_by(action)));
                best.truncate(count);
            }
            Ok(best.into_iter().map(|(score, path)| searcher.line(score, path)).collect())
        })
    }

    fn line(&self, score: i32, path: Path) -> Line {
        let plies = (WON - score.abs()) as u8;
        let (score, is_proven) = match score {
            0 => (Score::Exact(Value::Draw), !self.guessed),
            _ if score > MAX_ESTIMATE => (Score::Exact(Value::Win(plies)), true),
            _ if score < -MAX_ESTIMATE => (Score::Exact(Value::Loss(plies)), true),
            _ => (Score::Estimate(score), false),
        };
        // A player who overlooks moves can be sure only of a game that ends at once.
        let is_proven = is_proven && (self.flaws.is_none() || plies == 1);
        let actions = path.reversed[..path.len.into()].iter().rev().copied().collect();
        Line { score: if is_proven { score } else { score.as_estimate() }, actions }
    }

    /// The score of the move that leads to `child`. A null window first shows if it can matter.
    #[inline(always)]
    fn try_move(
        &mut self,
        child: Board,
        depth: u32,
        [alpha, beta]: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        if depth > 1 && alpha > -INFINITE && beta > alpha + 1 {
            let score = -self.negamax(child, depth - 1, [-alpha - 1, -alpha], ply + 1, path)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.negamax(child, depth - 1, [-beta, -alpha], ply + 1, path)?)
    }

    /// The score of a board, or a bound on it outside the window. Inside, `path` gets the best line.
    #[inline(always)]
    fn negamax(
        &mut self,
        board: Board,
        depth: u32,
        window: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        self.visit()?;
        path.len = 0;
        let actions = board.actions(self.rules);
        if actions.is_empty() && !(depth == 0 && self.overlooks(board)) {
            let outcome = board.final_outcome(self.rules) as i32 - Outcome::Draw as i32;
            Ok(outcome * (WON - ply as i32))
        } else if depth == 0 {
            Ok(self.estimate(board))
        } else {
            self.branch(board, self.noticed(board, actions), depth, window, ply, path)
        }
    }

    fn estimate(&mut self, board: Board) -> i32 {
        self.guessed = true;
        let error = self.flaws.map_or(0, |flaws| flaws.error(board, self.rules.variant()));
        // The lowest bit keeps an estimate apart from a draw.
        (evaluate(board, self.rules) + error).clamp(-MAX_ESTIMATE, MAX_ESTIMATE - 1) | 1
    }

    #[inline(always)]
    fn overlooks(&self, board: Board) -> bool {
        self.flaws.is_some_and(|flaws| flaws.overlooks(board, self.rules.variant()))
    }

    /// The actions that a flawed player thinks of. There is always one.
    #[inline(always)]
    fn noticed(&self, board: Board, actions: ActionSet) -> ActionSet {
        if self.flaws.is_none() {
            return actions;
        }
        let seen: ActionSet =
            actions.iter().filter(|&action| !self.overlooks(board.after(action))).collect();
        if seen.is_empty() { actions } else { seen }
    }

    fn branch(
        &mut self,
        board: Board,
        actions: ActionSet,
        depth: u32,
        [alpha, beta]: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        let rules = self.rules;
        let (key, symmetry) = board.key(rules.variant());
        let key = Key::limited(key);
        let style = if board.lead(rules) < 0 && !board.is_placing() {
            &Style::HARASSING
        } else {
            &Style::CAREFUL
        };
        let mut picker = Picker::new(board, ply, actions, style);
        let entry = self.table.get(key);
        if let Some(entry) = entry {
            let known = Finding::unpack(entry.data);
            let score = delayed(known.score, ply as i32);
            // A score inside the window is searched again, for the sake of its line.
            if entry.weight == depth
                && (known.is_lower && score >= beta || known.is_upper && score <= alpha)
            {
                self.guessed |= known.guessed;
                return Ok(score);
            } else if known.is_lower {
                picker.prefer(symmetry.undo_action(known.action));
            }
        }

        let guessed_elsewhere = std::mem::take(&mut self.guessed);
        let (mut best, mut best_action) = (-INFINITE, Action(0));
        let mut reply = Path::EMPTY;
        while best < beta
            && let Some(action) = picker.next(rules, &self.history)
        {
            let child = board.after(action);
            let score = self.try_move(child, depth, [alpha.max(best), beta], ply, &mut reply)?;
            if child.mover == board.waiter {
                self.history.record(board, ply, action, score >= beta);
            }
            if score > best {
                (best, best_action, *path) = (score, action, reply.preceded_by(action));
            }
        }
        let finding = Finding {
            score: delayed(best, -(ply as i32)),
            action: symmetry.action(best_action),
            is_lower: best > alpha,
            is_upper: best < beta,
            guessed: self.guessed,
        };
        self.guessed |= guessed_elsewhere;
        self.added += usize::from(entry.is_none());
        self.table.put(key, Entry { weight: depth, data: finding.pack() });
        Ok(best)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Rules, Variant};
    use crate::search::Table;

    fn minimax(searcher: &mut Searcher, board: Board, depth: u32) -> i32 {
        let rules = searcher.rules;
        if board.actions(rules).is_empty() {
            return (board.final_outcome(rules) as i32 - 1) * WON;
        } else if depth == 0 {
            return searcher.estimate(board);
        }
        board
            .children(rules)
            .map(|child| delayed(-minimax(searcher, child, depth - 1), 1))
            .max()
            .unwrap()
    }

    #[test]
    fn the_search_equals_a_plain_minimax_of_the_same_depth() {
        let mut random = fastrand::Rng::with_seed(5);
        for rules in Variant::ALL.map(Rules::new) {
            let mut table = Table::new(1).unwrap();
            let mut searcher = Searcher::new(rules, table.share(), &|| false);
            for _ in 0..30 {
                let mut board = Board::EMPTY;
                while let Some(next) = random.choice(board.children(rules).collect::<Vec<_>>()) {
                    let candidates: Vec<_> = board.actions(rules).iter().collect();
                    let depth = random.u32(1..=if board.drops_left > 4 { 3 } else { 5 });
                    let found = searcher.best_lines(board, &candidates, depth, 2).unwrap();
                    let expected = minimax(&mut searcher, board, depth);
                    let expected = searcher.line(expected, Path::EMPTY).score;
                    assert_eq!(found[0].score.as_estimate(), expected.as_estimate(), "{board:?}");
                    if let Score::Exact(Value::Win(_) | Value::Loss(_)) = expected {
                        assert_eq!(found[0].score, expected);
                    }
                    board = next;
                }
            }
        }
    }
}
