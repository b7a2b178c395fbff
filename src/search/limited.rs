//! The limited search: a principal variation search to a fixed depth, with a static evaluation where
//! the game goes on.
//!
//! The table answers only for the very depth that is asked. So the result is that of a plain
//! minimax, and a win or a loss that it finds has its true distance.

use super::order::{MovePicker, Style};
use super::score::{INFINITE, Line, MAX_ESTIMATE, Path, Score, WON, delayed, final_score};
use super::transposition::{Entry, Key};
use super::{Searcher, Stopped};
use crate::rules::{Action, Board, Value, Variant};

/// What the transposition table keeps of a search to one depth.
///
/// ```text
///     22      21      20    19    14 13     0
/// | guessed | upper | lower | action | score |     an exact score is both bounds
/// ```
#[derive(Clone, Copy)]
struct Searched {
    /// With distances counted from this position.
    score: i32,
    action: Action,
    is_lower: bool,
    is_upper: bool,
    guessed: bool,
}

impl Searched {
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
                let (child, window) = (board.after(action), [alpha, INFINITE]);
                let score = match searcher.rules.variant() {
                    Variant::Queen => searcher.try_move::<0>(child, depth, window, 0, &mut path),
                    Variant::Pawn => searcher.try_move::<1>(child, depth, window, 0, &mut path),
                    Variant::King => searcher.try_move::<2>(child, depth, window, 0, &mut path),
                }?;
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
    fn try_move<const VARIANT: usize>(
        &mut self,
        child: Board,
        depth: u32,
        [alpha, beta]: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        if depth > 1 && alpha > -INFINITE && beta > alpha + 1 {
            let score =
                -self.negamax::<VARIANT>(child, depth - 1, [-alpha - 1, -alpha], ply + 1, path)?;
            if score <= alpha || score >= beta {
                return Ok(score);
            }
        }
        Ok(-self.negamax::<VARIANT>(child, depth - 1, [-beta, -alpha], ply + 1, path)?)
    }

    /// The score of a board, or a bound on it outside the window. Inside, `path` gets the best line.
    #[inline(always)]
    fn negamax<const VARIANT: usize>(
        &mut self,
        board: Board,
        depth: u32,
        window: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        self.count_node()?;
        path.len = 0;
        match depth {
            0 => Ok(self.leaf::<VARIANT>(board, window, ply)),
            1 => self.vectors.run_narrow(
                #[inline(always)]
                move || self.frontier::<VARIANT>(board, window, ply, path),
            ),
            _ => self.vectors.run_narrow(
                #[inline(always)]
                move || self.branch::<VARIANT>(board, depth, window, ply, path),
            ),
        }
    }

    /// As [`negamax`](Self::negamax), by the table or by trying the moves in order.
    #[inline(always)]
    fn branch<const VARIANT: usize>(
        &mut self,
        board: Board,
        depth: u32,
        [alpha, beta]: [i32; 2],
        ply: usize,
        path: &mut Path,
    ) -> Result<i32, Stopped> {
        let rules = self.rules_of::<VARIANT>();
        let (key, symmetry) = board.key(rules.variant());
        let key = Key::limited(key);
        let entry = self.table.get(key);
        let known = entry.map(|entry| (entry.weight, Searched::unpack(entry.data)));
        if let Some((known_depth, known)) = known {
            let score = delayed(known.score, ply as i32);
            // A score inside the window is searched again, for the sake of its line.
            if known_depth == depth
                && (known.is_lower && score >= beta || known.is_upper && score <= alpha)
            {
                self.guessed |= known.guessed;
                return Ok(score);
            }
        }
        let actions = self.noticed(board, board.actions(rules));
        if actions.is_empty() {
            return Ok(final_score(board, rules, ply));
        }
        let style = if board.lead(rules) < 0 && !board.is_placing() {
            &Style::HARASSING
        } else {
            &Style::CAREFUL
        };
        let mut picker = MovePicker::new(board, ply, actions, style);
        if let Some((_, known)) = known.filter(|(_, known)| known.is_lower) {
            picker.prefer(symmetry.undo_action(known.action));
        }

        let guessed_elsewhere = std::mem::take(&mut self.guessed);
        let (mut best, mut best_action) = (-INFINITE, Action(0));
        let mut reply = Path::EMPTY;
        while best < beta
            && let Some(action) = picker.next(rules, &self.history)
        {
            let child = board.after(action);
            let score =
                self.try_move::<VARIANT>(child, depth, [alpha.max(best), beta], ply, &mut reply)?;
            if child.mover == board.waiter {
                self.history.record(board, ply, action, score >= beta);
            }
            // Once the first move has failed, most likely all will be tried.
            if best == -INFINITE && score < beta && depth > 2 {
                for action in actions.iter() {
                    self.table.prefetch(Key::limited(board.after(action).key(rules.variant()).0));
                }
            }
            if score > best {
                (best, best_action) = (score, action);
                if alpha < score && score < beta {
                    *path = reply.preceded_by(action);
                }
            }
        }
        let finding = Searched {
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
    use crate::rules::Rules;
    use crate::search::{TranspositionTable, eval};

    fn minimax(searcher: &mut Searcher, board: Board, depth: u32) -> i32 {
        let rules = searcher.rules;
        if board.actions(rules).is_empty() {
            return (board.final_outcome(rules) as i32 - 1) * WON;
        } else if depth == 0 {
            let (estimate, [least, most]) =
                (eval::evaluate(board, rules), eval::range(board, rules));
            assert!(board.is_placing() || (least..=most).contains(&estimate), "{board:?}");
            return estimate | 1;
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
        let dear_pawn = Rules::new(Variant::Pawn).with_pawn_value(5).unwrap();
        for rules in Variant::ALL.map(Rules::new).into_iter().chain([dear_pawn]) {
            let mut table = TranspositionTable::new(1).unwrap();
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
