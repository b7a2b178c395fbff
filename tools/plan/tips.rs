//! Searches for Black's rules and for those of the moving phase, on seeded games of random moves.

use chessquito_core::plan::Rule;
use chessquito_core::{Color, Outcome, Position, RandomGames, Rules};

use crate::sample::{Decision, Measured, Sample};
use crate::truth::Truth;

/// The rules are chosen on the games of one seed, and measured on those of another.
const SEEDS: [u64; 2] = [1, 2];
const GAMES: usize = 3000;

pub fn for_black(truth: &mut Truth, rules: Rules) -> Measured {
    let is_blacks_drop =
        |position: &Position| position.is_placing() && position.turn() == Color::Black;
    search(truth, rules, &Rule::for_drops(rules.variant()), is_blacks_drop)
}

pub fn for_moves(truth: &mut Truth, rules: Rules) -> Measured {
    search(truth, rules, &Rule::for_moves(), |position| !position.is_placing())
}

fn search(
    truth: &mut Truth,
    rules: Rules,
    candidates: &[Rule],
    is_wanted: fn(&Position) -> bool,
) -> Measured {
    let [for_choosing, for_measuring] = SEEDS.map(|seed| {
        let mut decisions = Vec::new();
        for game in RandomGames::new(rules, seed).take(GAMES) {
            let positions =
                game.plies().map(|(position, _)| position).filter(|position| is_wanted(position));
            decisions
                .extend(positions.filter_map(|position| decision(truth, position, candidates)));
        }
        Sample { candidates: candidates.to_vec(), decisions }
    });
    let (rules, _) = for_choosing.best_rules();
    let shares = (0..=rules.len()).map(|count| for_measuring.share(&rules[..count])).collect();
    Measured { rules, shares }
}

/// There is none where every move has the same outcome.
fn decision(truth: &mut Truth, position: &Position, candidates: &[Rule]) -> Option<Decision> {
    let moves = position.legal_moves();
    let outcomes: Vec<Outcome> = moves.iter().map(|&mv| truth.outcome(position, mv)).collect();
    let best = *outcomes.iter().max()?;
    let keeps =
        |mv| moves.iter().zip(&outcomes).any(|(&own, &outcome)| own == mv && outcome == best);
    let matters = outcomes.iter().any(|&outcome| outcome != best);
    matters.then(|| Decision::new(position, candidates, |mv| keeps(mv).then(Vec::new)))
}
