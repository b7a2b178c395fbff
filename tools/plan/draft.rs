//! A plan that is being made.

use chessquito_core::plan::{ByHeart, Rule, preferred};
use chessquito_core::{Game, Move, Position};

#[derive(Clone)]
pub struct Draft {
    pub by_heart: Vec<ByHeart>,
    pub dropping: [Rule; 3],
    pub moving: [Rule; 3],
}

impl Draft {
    /// The moves that it allows White.
    pub fn moves(&self, position: &Position) -> Vec<Move> {
        if !position.is_placing() {
            return preferred(&self.moving, position);
        }
        self.drop_by_heart(position)
            .map_or_else(|| preferred(&self.dropping, position), |drop| vec![drop])
    }

    pub fn drop_by_heart(&self, position: &Position) -> Option<Move> {
        self.by_heart.iter().find_map(|own| own.drop_for(position))
    }

    /// The same plan, with this drop by heart for a position.
    pub fn with(&self, game: &Game, drop: Move) -> Self {
        let mut draft = self.clone();
        // What was learnt for that position, or for a later one of its games, no longer comes up.
        let key = game.position().mirror_key();
        draft
            .by_heart
            .retain(|own| own.game.positions().all(|position| position.mirror_key() != key));
        draft.by_heart.push(ByHeart { game: game.clone(), drop });
        draft
    }
}

pub fn extended(game: &Game, moves: [Move; 2]) -> Game {
    let mut game = game.clone();
    for mv in moves {
        game.play(mv).expect("the move is legal");
    }
    game
}
