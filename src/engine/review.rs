//! Grades the moves of a game against perfect play.

use std::time::Duration;

use super::{Engine, MoveValue, perfect};
use crate::rules::{Color, Game, Outcome, Position, Value};
use crate::search::{Searcher, Stopped};

/// How a move compares with the best one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Grade {
    /// It keeps the exact value.
    Best,
    /// It keeps the outcome, at a worse distance.
    Slower,
    /// It turns a win into a draw, or a draw into a loss.
    Mistake,
    /// It turns a win into a loss.
    Blunder,
}

impl Grade {
    /// The grades, best first.
    pub const ALL: [Self; 4] = [Self::Best, Self::Slower, Self::Mistake, Self::Blunder];

    /// The grade of a move worth `played`, where the best move is worth `best`.
    pub fn of(best: Value, played: Value) -> Self {
        match (best.outcome(), played.outcome()) {
            _ if played == best => Self::Best,
            (Outcome::Win, Outcome::Loss) => Self::Blunder,
            (before, after) if before == after => Self::Slower,
            _ => Self::Mistake,
        }
    }

    /// `best`, `slower`, `mistake` or `blunder`.
    pub fn name(self) -> &'static str {
        ["best", "slower", "mistake", "blunder"][self as usize]
    }
}

/// One move of a game, and the best one in its place.
#[derive(Clone, Copy, Debug)]
pub struct Verdict {
    /// The position in which the move was played.
    pub position: Position,
    /// The move played.
    pub played: MoveValue,
    /// The same move if none is better, and otherwise the first of the best.
    pub best: MoveValue,
}

impl Verdict {
    /// The grade of the move played.
    pub fn grade(&self) -> Grade {
        Grade::of(self.best.value, self.played.value)
    }
}

/// A verdict on each move of a game.
#[derive(Clone, Debug)]
pub struct Review(pub Vec<Verdict>);

impl Review {
    /// The index of the last move that changed the outcome. After it, the result was settled.
    pub fn turning_point(&self) -> Option<usize> {
        self.0.iter().rposition(|verdict| verdict.grade() >= Grade::Mistake)
    }

    /// How many of a player's moves got each of [`Grade::ALL`].
    pub fn tally(&self, color: Color) -> [usize; 4] {
        let own = || self.0.iter().filter(move |verdict| verdict.position.turn() == color);
        Grade::ALL.map(|grade| own().filter(|verdict| verdict.grade() == grade).count())
    }

    /// The share of a player's moves that kept the exact value, from 0 to 1, if they made any.
    pub fn accuracy(&self, color: Color) -> Option<f64> {
        let tally = self.tally(color);
        let moves: usize = tally.iter().sum();
        (moves > 0).then(|| tally[Grade::Best as usize] as f64 / moves as f64)
    }
}

/// Grades a game, and names a better move wherever there was one.
pub fn review(engine: &mut Engine, game: &Game) -> Review {
    engine.without_limit(game.start(), |searcher| judge(searcher, game))
}

/// As [`review`], or `None` if that takes longer than `time`.
pub fn review_within(engine: &mut Engine, game: &Game, time: Duration) -> Option<Review> {
    engine.within(game.start(), time, |searcher| judge(searcher, game))
}

/// Works from the end backwards, so that each search finds the later ones' work in the table.
fn judge(searcher: &mut Searcher, game: &Game) -> Result<Review, Stopped> {
    let mut verdicts = Vec::new();
    let mut value = searcher.value(game.position().board)?;
    for (&position, mv) in game.plies().collect::<Vec<_>>().into_iter().rev() {
        let played = MoveValue { mv, value: value.one_ply_earlier() };
        value = searcher.value(position.board)?;
        let mut best = MoveValue { mv, value };
        if best != played
            && let Some(action) = perfect::best_action(searcher, position.board, value)?
        {
            best.mv = position.move_of(action);
        }
        verdicts.push(Verdict { position, played, best });
    }
    verdicts.reverse();
    Ok(Review(verdicts))
}
