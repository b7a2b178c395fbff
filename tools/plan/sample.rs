//! Decisions with every rule's score for every move, on which a list of rules is tried in moments.

use chessquito_core::plan::{Rule, Sight};
use chessquito_core::{Move, Position};

use crate::truth::mean;

/// There are no more candidates than this.
const SCORES: usize = 12;
const MAX_RULES: usize = 3;
/// How many of the best lists of each length are made longer.
const BEAM: usize = 12;

/// Rules, with their shares: that of no rule, then of the first, of the first two, and so on.
pub struct Measured {
    pub rules: Vec<Rule>,
    pub shares: Vec<f64>,
}

pub struct Sample {
    pub candidates: Vec<Rule>,
    pub decisions: Vec<Decision>,
}

pub struct Decision(Vec<Choice>);

struct Choice {
    scores: [i8; SCORES],
    /// Some of the player's next decisions, or `None` if the move gives the outcome away.
    later: Option<Box<[Decision]>>,
}

impl Decision {
    pub fn new(
        position: &Position,
        candidates: &[Rule],
        mut later: impl FnMut(Move) -> Option<Vec<Self>>,
    ) -> Self {
        let choices = Sight::of_each(position).map(|(mv, sight)| {
            let mut scores = [0; SCORES];
            for (index, rule) in candidates.iter().enumerate() {
                scores[index] = rule.score(&sight) as i8;
            }
            Choice { scores, later: later(mv).map(Vec::into_boxed_slice) }
        });
        Self(choices.collect())
    }

    /// `list` has the places of some candidates.
    fn share(&self, list: &[usize]) -> f64 {
        let rank = |choice: &Choice| {
            list.iter().fold(0, |rank, &rule| rank * 256 + i32::from(choice.scores[rule]))
        };
        let best = self.0.iter().map(rank).max();
        let preferred = self.0.iter().filter(|choice| Some(rank(choice)) == best);
        mean(preferred.map(|choice| choice.later.as_ref().map_or(0.0, |later| share(later, list))))
    }
}

fn share(decisions: &[Decision], list: &[usize]) -> f64 {
    mean(decisions.iter().map(|decision| decision.share(list)))
}

impl Sample {
    /// How often these rules keep the outcome, where ties are broken at random.
    pub fn share(&self, rules: &[Rule]) -> f64 {
        let place = |rule| self.candidates.iter().position(|own| own == rule);
        share(&self.decisions, &rules.iter().filter_map(place).collect::<Vec<_>>())
    }

    /// The best list that a beam search finds, with its share. Of equals, it has the earlier candidates.
    pub fn best_rules(&self) -> (Vec<Rule>, f64) {
        let mut beam: Vec<(Vec<Rule>, f64)> = vec![(Vec::new(), self.share(&[]))];
        for _ in 0..MAX_RULES {
            let mut longer = Vec::new();
            for (rules, before) in &beam {
                for &rule in self.candidates.iter().filter(|rule| !rules.contains(rule)) {
                    let rules = [rules.as_slice(), &[rule]].concat();
                    let share = self.share(&rules);
                    // A rule that only helps a later one would make no sense to a learner.
                    if share >= *before {
                        longer.push((rules, share));
                    }
                }
            }
            longer.sort_by(|(_, one), (_, other)| other.total_cmp(one));
            longer.truncate(BEAM);
            beam = longer;
        }
        beam.swap_remove(0)
    }
}
