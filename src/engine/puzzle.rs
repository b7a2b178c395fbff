//! Positions with exactly one winning move, found in seeded random games.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::{Engine, perfect};
use crate::rules::{Game, Move, Position, Rules, Value};
use crate::search::{Searcher, Stopped};

/// The search for a puzzle gives up after this many nodes, so that a length that no position has
/// costs seconds, and the same seed always gives the same answer.
const MAX_NODES: u64 = 50_000_000;
/// Playing a random game takes about as long as this many nodes.
const NODES_FOR_A_GAME: u64 = 100;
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
            Ok(searcher.within(MAX_NODES, |searcher| self.search(searcher)).ok())
        })
    }

    fn search(&mut self, searcher: &mut Searcher) -> Result<Puzzle, Stopped> {
        loop {
            searcher.nodes += NODES_FOR_A_GAME;
            searcher.visit()?;
            let mut game = random_game(self.rules, usize::MAX, &mut self.random);
            for _ in 0..=self.random.u32(..game.moves().len() as u32) {
                game.undo();
            }
            let key = game.position().board.key(self.rules.variant()).0;
            if !self.seen.contains(&key)
                && let Some(puzzle) = self.examine(searcher, *game.position())?
            {
                self.seen.insert(key);
                return Ok(puzzle);
            }
        }
    }

    fn examine(
        &self,
        searcher: &mut Searcher,
        position: Position,
    ) -> Result<Option<Puzzle>, Stopped> {
        let (board, actions) = (position.board, position.board.actions(self.rules));
        if board.is_placing() || actions.len() < MIN_CHOICES {
            return Ok(None);
        }
        let value = searcher.value(board)?;
        if !matches!(value, Value::Win(plies) if self.plies.contains(&plies)) {
            return Ok(None);
        }
        let mut winners = Vec::new();
        for action in actions.iter() {
            if winners.len() < 2 && searcher.achieves(board, action, Value::SLOWEST_WIN)? {
                winners.push(action);
            }
        }
        let [only] = winners[..] else { return Ok(None) };
        let solution = position.moves_of(&perfect::line_from(searcher, board, only, value)?);
        Ok(Some(Puzzle { position, solution }))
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
