//! What one side, the *gainer*, aims at, and whether it can force that within a few plies.

use super::tactics::{can_profit, can_take, lead};
use super::why::MAX_PLIES;
use crate::rules::{Action, ActionSet, Bitboard, Board, Outcome, Rules, Variant, bit};
use crate::search::{may_end_within, soonest_end_by_points};
use crate::vector::Vectors;

#[derive(Clone, Copy)]
pub(super) enum Aim {
    /// A lead of this many points or more, once the exchange is over.
    Lead(i32),
    /// The end of the game, in a draw. A won end needs no proof, since its value has the distance.
    Draw,
}

/// For each number of plies left, the quiet move that last settled the question.
type Killers = [Action; MAX_PLIES as usize + 1];

/// A place in a line.
#[derive(Clone, Copy)]
pub(super) struct Step {
    pub board: Board,
    pub is_gainers_turn: bool,
    /// Where the last move captured, if it did.
    taken_on: Bitboard,
}

impl Step {
    pub fn new(board: Board, is_gainers_turn: bool) -> Self {
        Self { board, is_gainers_turn, taken_on: 0 }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn after(self, action: Action) -> Self {
        Self {
            board: self.board.after(action),
            is_gainers_turn: !self.is_gainers_turn,
            taken_on: self.board.waiter.occupied() & bit(action.to()),
        }
    }

    #[inline(always)]
    fn gainers_lead(self, rules: Rules) -> i32 {
        let movers_lead = lead(self.board, rules);
        if self.is_gainers_turn { movers_lead } else { -movers_lead }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Proof {
    pub rules: Rules,
    pub aim: Aim,
    /// The gainer's outcome, which each of its moves must keep.
    pub outcome: Outcome,
}

impl Proof {
    /// Whether a line may stop here.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn is_reached(self, step: Step) -> bool {
        let (board, rules) = (step.board, self.rules);
        match self.aim {
            Aim::Draw => board.is_over(rules) && board.final_outcome(rules) == Outcome::Draw,
            Aim::Lead(least) => {
                step.gainers_lead(rules) >= least
                    && !can_take(board, rules, step.taken_on)
                    && (step.is_gainers_turn || !can_profit(board, rules))
            }
        }
    }

    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn lacks_points(self, step: Step) -> bool {
        matches!(self.aim, Aim::Lead(least) if step.gainers_lead(self.rules) < least)
    }

    /// Whether the gainer can reach its aim, or win, within `plies`, whatever the defence. This asks
    /// for no exact value, and so is cheap.
    pub fn is_forced(self, step: Step, plies: u8) -> bool {
        let killers = &mut [Action(0); MAX_PLIES as usize + 1];
        match self.rules.variant() {
            Variant::Queen => self.is_forced_in::<0>(step, plies, killers),
            Variant::Pawn => self.is_forced_in::<1>(step, plies, killers),
            Variant::King => self.is_forced_in::<2>(step, plies, killers),
        }
    }

    /// It is much of a review's time, so like the searches it is compiled once for each variant.
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn is_forced_in<const VARIANT: usize>(
        mut self,
        step: Step,
        plies: u8,
        killers: &mut Killers,
    ) -> bool {
        self.rules = self.rules.with_variant(Variant::ALL[VARIANT]);
        let (board, rules) = (step.board, self.rules);
        if self.is_reached(step) {
            return true;
        } else if board.is_over(rules) {
            let gainers_win = if step.is_gainers_turn { Outcome::Win } else { Outcome::Loss };
            return board.final_outcome(rules) == gainers_win;
        } else if plies <= board.drops_left {
            return false;
        }
        // With the last ply, the other side gives no points away, and can lose only if points decide.
        let is_too_late = plies == 1
            && !step.is_gainers_turn
            && self.lacks_points(step)
            && soonest_end_by_points(board, rules) > 1;
        !is_too_late
            && Vectors::widest().run_narrow(
                #[inline(always)]
                || self.is_forced_by_moves::<VARIANT>(step, plies, killers),
            )
    }

    #[inline(always)]
    fn is_forced_by_moves<const VARIANT: usize>(
        mut self,
        step: Step,
        plies: u8,
        killers: &mut Killers,
    ) -> bool {
        // Behind `run_narrow`, the compiler no longer knows the variant.
        self.rules = self.rules.with_variant(Variant::ALL[VARIANT]);
        let (board, rules) = (step.board, self.rules);
        let (actions, enemies) = (board.actions(rules), board.waiter.occupied());
        let (captures, mut quiet) = (actions.landing_on(enemies), actions.landing_on(!enemies));
        if matches!(self.aim, Aim::Draw) && !may_end_within(board, rules, plies) {
            return false;
        }
        // Unless the game ends, the gainer's last move must take the points that it lacks.
        let is_last_move = step.is_gainers_turn && plies <= 2;
        if is_last_move && self.lacks_points(step) && !may_end_within(board, rules, plies) {
            quiet = ActionSet::default();
        }
        let killer = killers[usize::from(plies)];
        let hint = ActionSet::from_iter(quiet.contains(killer).then_some(killer));
        for actions in [captures, hint, quiet.without(killer)] {
            for action in actions.iter() {
                let succeeds = self.is_forced_in::<VARIANT>(step.after(action), plies - 1, killers);
                if succeeds == step.is_gainers_turn {
                    if quiet.contains(action) {
                        killers[usize::from(plies)] = action;
                    }
                    return succeeds;
                }
            }
        }
        !step.is_gainers_turn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_forced_by_every_line(proof: Proof, step: Step, plies: u8) -> bool {
        let (board, rules) = (step.board, proof.rules);
        let gainers_win = if step.is_gainers_turn { Outcome::Win } else { Outcome::Loss };
        if proof.is_reached(step) {
            return true;
        } else if board.is_over(rules) {
            return board.final_outcome(rules) == gainers_win;
        }
        let mut actions = board.actions(rules).iter();
        let succeeds = |action| is_forced_by_every_line(proof, step.after(action), plies - 1);
        plies > board.drops_left
            && if step.is_gainers_turn { actions.any(succeeds) } else { actions.all(succeeds) }
    }

    #[test]
    fn the_pruning_changes_no_answer() {
        let (mut random, mut forced) = (fastrand::Rng::with_seed(8), 0);
        for variant in Variant::ALL.into_iter().cycle().take(3000) {
            let rules = Rules::new(variant).with_quiet_limit(random.u8(1..=7)).unwrap();
            let mut board = Board::EMPTY;
            while let Some(next) = random.choice(board.children(rules).collect::<Vec<_>>()) {
                let (step, plies) = (Step::new(board, random.bool()), random.u8(..=4));
                let lead = Aim::Lead(step.gainers_lead(rules) + random.i32(0..4));
                for aim in [lead, Aim::Draw] {
                    let proof = Proof { rules, aim, outcome: Outcome::Win };
                    let expected = is_forced_by_every_line(proof, step, plies);
                    assert_eq!(proof.is_forced(step, plies), expected, "{rules} {board:?}");
                    forced += usize::from(expected);
                }
                board = next;
            }
        }
        assert!(forced > 1000, "{forced}");
    }
}
