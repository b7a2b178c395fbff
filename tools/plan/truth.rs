//! What the whole table says of a move, and of a way of placing.

use std::sync::Arc;

use chessquito_core::plan::{Rule, preferred};
use chessquito_core::{Color, Engine, Move, Outcome, Position, WholeTable};

pub struct Truth(Engine);

impl Truth {
    pub fn new(table: &Arc<WholeTable>) -> Self {
        let mut engine = Engine::without_built_in_books();
        engine.set_whole_table(Some(Arc::clone(table)));
        Self(engine)
    }

    /// The outcome of a legal move, for the player who makes it.
    pub fn outcome(&mut self, position: &Position, mv: Move) -> Outcome {
        (-self.0.value(&after(position, mv))).outcome()
    }

    pub fn wins(&mut self, position: &Position, mv: Move) -> bool {
        position.play(mv).is_ok() && self.outcome(position, mv) == Outcome::Win
    }

    /// The share of games in which this drop of White's keeps the win, and so do all the later ones,
    /// which `rules` choose. Black's drops and White's ties are random, and every one is tried.
    pub fn share(&mut self, position: &Position, drop: Move, rules: &[Rule]) -> f64 {
        if !self.wins(position, drop) {
            return 0.0;
        }
        mean(next_turns(position, drop).iter().map(|turn| {
            mean(preferred(rules, turn).into_iter().map(|drop| self.share(turn, drop, rules)))
        }))
    }
}

pub fn after(position: &Position, mv: Move) -> Position {
    position.play(mv).expect("the move is legal")
}

/// The position after a drop of White's and each reply. After White's last drop there are none.
pub fn next_turns(position: &Position, drop: Move) -> Vec<Position> {
    let position = after(position, drop);
    if position.hand(Color::White).is_empty() {
        return Vec::new();
    }
    position.legal_moves().into_iter().map(|reply| after(&position, reply)).collect()
}

/// Of no shares it is 1, since nothing is left to go wrong.
pub fn mean(shares: impl Iterator<Item = f64>) -> f64 {
    let (sum, count) = shares.fold((0.0, 0), |(sum, count), share| (sum + share, count + 1));
    if count == 0 { 1.0 } else { sum / f64::from(count) }
}
