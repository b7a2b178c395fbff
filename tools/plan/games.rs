//! Whole games, in which White has nothing but the plan.

use chessquito_core::{Color, Level, Limits, Move, Position, StopHandle};
use fastrand::Rng;

use crate::draft::Draft;
use crate::truth::{Truth, after};

/// The level of perfect play.
pub const ROBOT: u8 = 20;

#[derive(Clone, Copy)]
pub enum Opponent {
    Level(u8),
    /// It picks each of its first three drops from the best quarter, and then plays perfectly.
    Strong,
}

/// The share of so many seeded games from `start` that White wins.
pub fn share_won(
    truth: &mut Truth,
    draft: &Draft,
    start: &Position,
    opponent: Opponent,
    games: u64,
) -> f64 {
    let wins = (0..games).filter(|&seed| is_won(truth, draft, *start, opponent, seed));
    wins.count() as f64 / games as f64
}

fn is_won(
    truth: &mut Truth,
    draft: &Draft,
    mut position: Position,
    opponent: Opponent,
    seed: u64,
) -> bool {
    let mut random = Rng::with_seed(seed);
    loop {
        if let Some(ending) = position.ending() {
            return ending.winner == Some(Color::White);
        }
        let mv = match (position.turn(), opponent) {
            (Color::White, _) => {
                let moves = draft.moves(&position);
                // By a `u32`, so that the seed gives the same game on any machine.
                moves[random.u32(..moves.len() as u32) as usize]
            }
            (_, Opponent::Strong) if position.hand(Color::Black).len() > 1 => {
                strong_drop(truth, &position, &mut random)
            }
            (_, Opponent::Strong) => engine_move(truth, &position, ROBOT, seed),
            (_, Opponent::Level(level)) => engine_move(truth, &position, level, seed),
        };
        position = after(&position, mv);
    }
}

fn strong_drop(truth: &mut Truth, position: &Position, random: &mut Rng) -> Move {
    let mut left = random.f64();
    let defences = truth.defences(position).into_iter().filter(|defence| defence.chance > 0.0);
    let not_past = defences.take_while(|defence| {
        let is_reached = left >= 0.0;
        left -= defence.chance;
        is_reached
    });
    not_past.last().expect("Black has a drop").drop
}

pub fn engine_move(truth: &mut Truth, position: &Position, level: u8, seed: u64) -> Move {
    let mut limits = Limits::default();
    (limits.level, limits.seed) = (Level::new(level).expect("it is a level"), seed);
    let report = truth.0.search(position, &limits, &StopHandle::new(), |_| ());
    report.expect("the game goes on").best_move()
}
