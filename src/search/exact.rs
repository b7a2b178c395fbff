//! The exact search. A null-window search answers one kind of question, "is the value at least this?",
//! and a few such answers pin the value down, as in MTD(f).
//! Values are handled as their [ranks](Value::rank).

use super::bounds::Bounds;
use super::order::{MovePicker, Style};
use super::transposition::{Entry, Key, MAX_WEIGHT};
use super::{Searcher, Stopped};
use crate::rules::{Action, ActionSet, Board, Rules, Value, Variant};

/// Up to this many plies from a goal, the table and the ordering cost more than they save.
/// With kings, no bound rules out a near mate, so such goals make up most of the nodes.
#[inline(always)]
fn shallow_plies(rules: Rules) -> u8 {
    if rules.has_kings() { 3 } else { 1 }
}

/// What the transposition table keeps of a position: the bounds that are proven.
///
/// ```text
///  23    18 17      9 8       0
/// | action |  upper  |  lower  |     bounds are ranks, offset to be positive
/// ```
#[derive(Clone, Copy)]
struct Proven {
    lower: i32,
    upper: i32,
    /// The action that proved `lower`, if one did, as the key's image has it.
    action: Action,
}

impl Proven {
    const NOTHING: Self = Self { lower: -Value::WON, upper: Value::WON, action: Action(0) };

    #[inline(always)]
    fn unpack(data: u32) -> Self {
        let rank = |bits: u32| (bits & 511) as i32 - Value::WON;
        Self { lower: rank(data), upper: rank(data >> 9), action: Action((data >> 18) as u8) }
    }

    #[inline(always)]
    fn pack(self) -> u32 {
        let bits = |rank: i32| (rank + Value::WON) as u32;
        bits(self.lower) | bits(self.upper) << 9 | u32::from(self.action.0) << 18
    }
}

/// The rank of a move, from the rank of the position that it leads to.
#[inline(always)]
fn one_ply_earlier(rank: i32) -> i32 {
    rank.signum() - rank
}

/// The goal that the next player must miss for a move to reach `goal`.
#[inline(always)]
fn goal_for_reply(goal: i32) -> i32 {
    1 - goal - goal.signum()
}

/// The next question to ask about a value between `lower` and `upper`, with no book.
///
/// A question about a short win is cheap, and the table keeps what it teaches. So short distances
/// are ruled out one by one, up to `usual` plies. Only then is the outcome asked for outright.
fn next_goal_by_distance(lower: i32, upper: i32, usual: i32) -> i32 {
    let (soonest_win, soonest_loss) = (Value::WON - upper, Value::WON + lower);
    if lower > 0 || soonest_win <= usual.min(soonest_loss) {
        upper
    } else if upper < 0 || soonest_loss <= usual {
        lower + 1
    } else {
        i32::from(upper > 0)
    }
}

/// As [`next_goal_by_distance`], with a book. Each bound is then near the truth, since it comes from
/// exact values. So the outcome is asked for first, and then whether the last bound can be bettered,
/// as in MTD(f).
fn next_goal_by_bound(lower: i32, upper: i32) -> i32 {
    if lower > 0 {
        lower + 1
    } else if upper < 0 {
        upper
    } else {
        i32::from(upper > 0)
    }
}

impl Searcher<'_> {
    /// The exact value of a board.
    pub fn value(&mut self, board: Board) -> Result<Value, Stopped> {
        let usual = i32::from(board.drops_left + self.rules.quiet_limit()) + 6;
        let mut actions = board.actions(self.rules);
        if !actions.is_empty()
            && let Some(value) = self.look_up(board)
        {
            self.nodes += 1;
            return Ok(value);
        }
        let (mut lower, mut upper) =
            (self.look_up_captures(board, &mut actions, Value::WON), Value::WON);
        // A capture is usually the best move, and then one question is enough to show it.
        let has_capture = lower > -Value::WON;
        while lower < upper {
            let goal = match self.book {
                _ if has_capture => lower + 1,
                Some(_) => next_goal_by_bound(lower, upper),
                None => next_goal_by_distance(lower, upper, usual),
            };
            let bound = self.on_all_threads(|searcher| searcher.ask(board, goal))?;
            if bound >= goal { lower = bound } else { upper = bound }
        }
        Ok(Value::from_rank(lower))
    }

    /// Tells `found` what each of these actions is worth to the mover.
    pub fn values_of(
        &mut self,
        board: Board,
        actions: ActionSet,
        mut found: impl FnMut(Action, Value),
    ) -> Result<(), Stopped> {
        for action in self.look_up_all(board, actions, &mut found).iter() {
            found(action, self.value(board.after(action))?.one_ply_earlier());
        }
        Ok(())
    }

    /// Whether an action is worth `least` or more to the mover.
    pub fn achieves(
        &mut self,
        board: Board,
        action: Action,
        least: Value,
    ) -> Result<bool, Stopped> {
        let (child, goal) = (board.after(action), goal_for_reply(least.rank()));
        Ok(self.on_all_threads(|searcher| searcher.ask(child, goal))? < goal)
    }

    fn ask(&mut self, board: Board, goal: i32) -> Result<i32, Stopped> {
        match self.rules.variant() {
            Variant::Queen => self.prove::<0>(board, goal, 0),
            Variant::Pawn => self.prove::<1>(board, goal, 0),
            Variant::King => self.prove::<2>(board, goal, 0),
        }
    }

    /// A lower bound that is at least `goal`, or else an upper bound below it.
    #[inline(always)]
    fn prove<const VARIANT: usize>(
        &mut self,
        board: Board,
        goal: i32,
        ply: usize,
    ) -> Result<i32, Stopped> {
        self.count_node()?;
        let rules = self.rules_of::<VARIANT>();
        let mut actions = board.actions(rules);
        if actions.is_empty() {
            return Ok(Value::at_end(board.final_outcome(rules)).rank());
        }
        let can_capture = !actions.landing_on(board.waiter.occupied()).is_empty();
        let outlook = Bounds::new(board, rules, can_capture);
        if outlook.worst() >= goal {
            return Ok(outlook.worst());
        } else if outlook.best() < goal {
            return Ok(outlook.best());
        } else if let Some(value) = self.look_up(board) {
            return Ok(value.rank());
        }
        let best = self.look_up_captures(board, &mut actions, goal);
        if best >= goal {
            Ok(best)
        } else if let Some(bound) = self.race::<VARIANT>(board, outlook, can_capture, goal) {
            Ok(bound)
        } else if goal.abs() >= Value::Win(shallow_plies(rules)).rank() {
            self.vectors.run_narrow(
                #[inline(always)]
                move || self.glance::<VARIANT>(board, actions, best, goal),
            )
        } else {
            self.vectors.run_narrow(
                #[inline(always)]
                move || self.expand::<VARIANT>(board, actions, best, goal, ply),
            )
        }
    }

    /// As [`prove`](Self::prove), by trying the moves as they come.
    #[inline(always)]
    fn glance<const VARIANT: usize>(
        &mut self,
        board: Board,
        actions: ActionSet,
        mut best: i32,
        goal: i32,
    ) -> Result<i32, Stopped> {
        for action in actions.iter() {
            best = best.max(one_ply_earlier(self.prove::<VARIANT>(
                board.after(action),
                goal_for_reply(goal),
                0,
            )?));
            if best >= goal {
                break;
            }
        }
        Ok(best)
    }

    /// As [`prove`](Self::prove), by the table or by trying the moves. `best` is the most that
    /// any move outside `actions` is worth.
    #[inline(always)]
    fn expand<const VARIANT: usize>(
        &mut self,
        board: Board,
        mut actions: ActionSet,
        mut best: i32,
        goal: i32,
        ply: usize,
    ) -> Result<i32, Stopped> {
        let rules = self.rules_of::<VARIANT>();
        let (key, symmetry) = board.key(rules.variant());
        let key = Key::exact(key);
        let entry = self.table.get(key);
        let mut proven = entry.map_or(Proven::NOTHING, |entry| Proven::unpack(entry.data));
        if proven.lower >= goal {
            return Ok(proven.lower);
        } else if proven.upper < goal {
            return Ok(proven.upper);
        }

        if goal > 0 {
            let best_if_quiet = Bounds::new(board, rules, false).best();
            if best_if_quiet < goal {
                best = best.max(best_if_quiet);
                actions = actions.landing_on(board.waiter.occupied());
            }
        }
        let style = if goal > 0 { &Style::CAREFUL } else { &Style::HARASSING };
        let mut picker = MovePicker::new(board, ply, actions, style);
        if proven.lower > -Value::WON {
            picker.prefer(symmetry.undo_action(proven.action));
        }
        let start = self.nodes;
        while let Some(action) = picker.next(rules, &self.history) {
            let child = board.after(action);
            best = best.max(one_ply_earlier(self.prove::<VARIANT>(
                child,
                goal_for_reply(goal),
                ply + 1,
            )?));
            if child.mover == board.waiter {
                self.history.record(board, ply, action, best >= goal);
            }
            if best >= goal {
                (proven.lower, proven.action) = (best, symmetry.action(action));
                break;
            }
        }
        if best < goal {
            proven.upper = best;
        }
        let weight = ((self.nodes - start + 1).ilog2() + 1).min(MAX_WEIGHT);
        self.added += usize::from(entry.is_none());
        self.table.put(key, Entry { weight, data: proven.pack() });
        Ok(best)
    }
}
