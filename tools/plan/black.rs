//! Searches for the rules for Black's drops, on seeded games of random moves.

use chessquito_core::plan::Rule;
use chessquito_core::{Color, Position, RandomGames, Rules};

use crate::lists::{Choices, List, MoveSet, best_lists, rules_of, set_of, share};
use crate::truth::Truth;

const GAMES: usize = 3000;

/// Those that give the outcome away least often.
pub fn search(truth: &mut Truth, rules: Rules) -> [Rule; 3] {
    let candidates = Rule::for_drops(rules.variant());
    let mut decisions = Vec::new();
    for game in RandomGames::new(rules, 1).take(GAMES) {
        for (position, _) in game.plies() {
            if position.is_placing() && position.turn() == Color::Black {
                decisions.push((Choices::new(position, &candidates), mistakes(truth, position)));
            }
        }
    }
    decisions.retain(|&(_, mistakes)| mistakes != 0);
    let cost = |list: &List| {
        decisions.iter().map(|(choices, mistakes)| share(*mistakes, choices.preferred(list))).sum()
    };
    rules_of(&best_lists(&candidates, |lists| lists.iter().map(cost).collect())[0], &candidates)
}

fn mistakes(truth: &mut Truth, position: &Position) -> MoveSet {
    let best = truth.0.value(position).outcome();
    let moves = position.legal_moves().into_iter().enumerate();
    set_of(
        moves
            .filter(|&(_, mv)| truth.value(position, mv).outcome() != best)
            .map(|(place, _)| place),
    )
}
