//! What the whole table says of a move, and how Black defends.

use std::cmp::Reverse;
use std::sync::Arc;

use chessquito_core::{Engine, Move, Outcome, Position, Value, WholeTable};

pub struct Truth(pub Engine);

/// One of Black's drops.
pub struct Defence {
    pub drop: Move,
    /// How often the strong defence plays it. That picks from the best quarter, with ties at random.
    pub chance: f64,
    /// Whether no other holds out longer, so that a perfect player may choose it.
    pub is_best: bool,
}

impl Truth {
    pub fn new(table: &Arc<WholeTable>) -> Self {
        let mut engine = Engine::without_built_in_books();
        engine.set_whole_table(Some(Arc::clone(table)));
        Self(engine)
    }

    /// The value of a legal move, for the player who makes it.
    pub fn value(&mut self, position: &Position, mv: Move) -> Value {
        -self.0.value(&after(position, mv))
    }

    pub fn wins(&mut self, position: &Position, mv: Move) -> bool {
        self.value(position, mv).outcome() == Outcome::Win
    }

    /// The quickest first.
    pub fn winning_moves(&mut self, position: &Position) -> Vec<Move> {
        let mut moves = position.legal_moves();
        moves.retain(|&mv| self.wins(position, mv));
        moves.sort_by_cached_key(|&mv| Reverse(self.value(position, mv)));
        moves
    }

    pub fn defences(&mut self, position: &Position) -> Vec<Defence> {
        let drops = position.legal_moves();
        let values: Vec<Value> = drops.iter().map(|&drop| self.value(position, drop)).collect();
        let quarter = drops.len().div_ceil(4);
        let defence = |(drop, value): (Move, &Value)| {
            let better = values.iter().filter(|other| *other > value).count();
            let equal = values.iter().filter(|other| *other == value).count();
            let places = quarter.saturating_sub(better).min(equal);
            Defence { drop, chance: places as f64 / (equal * quarter) as f64, is_best: better == 0 }
        };
        drops.into_iter().zip(&values).map(defence).collect()
    }
}

pub fn after(position: &Position, mv: Move) -> Position {
    position.play(mv).expect("the move is legal")
}
