//! What the holes of a list of rules cost. A hole is a third or fourth drop at which the rules allow
//! one that gives the win away.

use chessquito_core::plan::Rule;
use chessquito_core::{Move, Position};

use crate::lists::{Choices, List, places, set_of, share};
use crate::reach::{Reach, Turn, next_turns};
use crate::truth::Truth;

/// No position costs more than an exception would, which is worth about this share of all games.
const PRICE_OF_EXCEPTION: f64 = 0.005;

/// The lists that are tried, and the rules that they are made of.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub candidates: &'a [Rule],
    pub lists: &'a [List],
}

/// Of a hole in which this share of the games is given away.
fn cost(reach: Reach, share: f64) -> f64 {
    if reach.must_hold() { PRICE_OF_EXCEPTION } else { reach.weight() * share }
}

impl Trial<'_> {
    /// For each list, the cost of all that follows a second drop.
    pub fn costs_after(
        self,
        truth: &mut Truth,
        position: &Position,
        drop: Move,
        reach: Reach,
    ) -> Vec<f64> {
        let mut totals = vec![0.0; self.lists.len()];
        for third in next_turns(truth, position, drop, reach) {
            for (total, cost) in totals.iter_mut().zip(self.costs_of_third(truth, &third)) {
                *total += cost.min(PRICE_OF_EXCEPTION);
            }
        }
        totals
    }

    fn costs_of_third(self, truth: &mut Truth, Turn { position, reach, .. }: &Turn) -> Vec<f64> {
        let choices = Choices::new(position, self.candidates);
        let preferred: Vec<_> = self.lists.iter().map(|list| choices.preferred(list)).collect();
        let mut costs = vec![0.0; self.lists.len()];
        for (place, &drop) in choices.moves.iter().enumerate() {
            // Each list that allows the drop, with how often it is chosen.
            let chances = preferred.iter().map(|&set| share(1 << place, set)).enumerate();
            let users: Vec<(usize, f64)> = chances.filter(|&(_, chance)| chance > 0.0).collect();
            if users.is_empty() {
                continue;
            }
            if !truth.wins(position, drop) {
                for (list, chance) in users {
                    costs[list] += cost(*reach, chance);
                }
                continue;
            }
            for fourth in next_turns(truth, position, drop, *reach) {
                let last = Choices::new(&fourth.position, self.candidates);
                let allowed: Vec<_> =
                    users.iter().map(|&(list, _)| last.preferred(&self.lists[list])).collect();
                let any = allowed.iter().fold(0, |any, set| any | set);
                let bad = set_of(
                    places(any).filter(|&place| !truth.wins(&fourth.position, last.moves[place])),
                );
                for (&(list, chance), set) in
                    users.iter().zip(allowed).filter(|(_, set)| set & bad != 0)
                {
                    costs[list] += cost(fourth.reach, chance * share(bad, set));
                }
            }
        }
        costs
    }
}
