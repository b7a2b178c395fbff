//! Positions with exactly one winning move, found in seeded random games.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Engine, perfect};
use crate::rules::{Game, Move, Position, Rules, Value};

/// The search for a puzzle gives up after this many nodes, so that a length that no position has
/// costs seconds, and the same seed always gives the same answer.
const MAX_NODES: u64 = 50_000_000;
/// With fewer moves to choose from, a guess would do.
const MIN_CHOICES: usize = 3;

/// A position in which one move wins, and no other does.
#[derive(Clone, Debug)]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The winning move, then perfect play to the end. Its length is the distance of the win.
    pub solution: Vec<Move>,
}

/// A stream of puzzles, no two of which are mirror images.
pub struct Puzzles {
    rules: Rules,
    plies: RangeInclusive<u8>,
    random: fastrand::Rng,
    seen: HashSet<u64>,
}

impl Puzzles {
    /// The lengths that a person can work out.
    pub const USUAL_PLIES: RangeInclusive<u8> = 1..=9;

    /// Puzzles whose win takes a number of `plies`.
    pub fn new(rules: Rules, plies: RangeInclusive<u8>, seed: u64) -> Self {
        Self { rules, plies, random: fastrand::Rng::with_seed(seed), seen: HashSet::new() }
    }

    /// The next puzzle, or `None` if a long search finds no more.
    pub fn find(&mut self, engine: &mut Engine) -> Option<Puzzle> {
        engine.without_limit(&Position::new(self.rules), |searcher| {
            let found = searcher.within(MAX_NODES, |searcher| {
                loop {
                    let game = random_game(self.rules, usize::MAX, &mut self.random);
                    let ply = self.random.u32(..game.moves().len() as u32) as usize;
                    let position =
                        game.plies().nth(ply).map_or(*game.start(), |(position, _)| *position);
                    let (board, actions) = (position.board, position.board.actions(self.rules));
                    let key = board.key(self.rules.variant()).0;
                    // Counted as a node, so that the search ends even if every position is skipped.
                    searcher.visit()?;
                    if board.is_placing() || actions.len() < MIN_CHOICES || self.seen.contains(&key)
                    {
                        continue;
                    }
                    let value = searcher.value(board)?;
                    if !matches!(value, Value::Win(plies) if self.plies.contains(&plies)) {
                        continue;
                    }
                    let mut winners = Vec::new();
                    for action in actions.iter() {
                        if winners.len() < 2
                            && searcher.achieves(board, action, Value::SLOWEST_WIN)?
                        {
                            winners.push(action);
                        }
                    }
                    if let [only] = winners[..] {
                        self.seen.insert(key);
                        let solution =
                            position.moves_of(&perfect::line_from(searcher, board, only, value)?);
                        return Ok::<_, crate::search::Stopped>(Puzzle { position, solution });
                    }
                }
            });
            Ok(found.ok())
        })
    }
}

/// A game of random legal moves, which stops after `plies` if it has not ended.
pub fn random_game(rules: Rules, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::new(rules));
    while game.moves().len() < plies {
        let moves = game.position().legal_moves();
        // Drawn as a `u32`, so that a seed gives the same game on any machine.
        let index = random.u32(..moves.len().max(1) as u32) as usize;
        if moves.get(index).is_none_or(|&mv| game.play(mv).is_err()) {
            break;
        }
    }
    game
}
