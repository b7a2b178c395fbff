//! Positions with exactly one winning move, found in seeded random games.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::random::random_game;
use crate::engine::{Engine, perfect};
use crate::rules::{Move, Position, Rules, Value};
use crate::search::{Searcher, Stopped};
use crate::stop::StopHandle;

/// The search for a puzzle gives up after this many nodes, so that a length that no position has
/// costs seconds, and the same seed always gives the same answer.
const MAX_NODES: u64 = 50_000_000;
/// Playing a random game takes about as long as this many nodes.
const NODES_FOR_A_GAME: u64 = 100;
/// With fewer moves to choose from, a guess would do.
const MIN_CHOICES: usize = 3;

/// A position in which one move wins, and no other does.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Puzzle {
    /// The position.
    pub position: Position,
    /// The winning move, then perfect play to the end. Its length is the distance of the win.
    pub solution: Vec<Move>,
}

/// A stream of puzzles, no two of which are mirror images.
///
/// ```
/// use chessquito::{Engine, Puzzles, Rules, Variant};
///
/// let mut puzzles = Puzzles::new(Rules::new(Variant::King), 3..=3, 1);
/// let puzzle = puzzles.find(&mut Engine::new()).unwrap();
/// assert_eq!(puzzle.position.san_line(&puzzle.solution)?, "6... Rd4+ 7. Nc4 Rxc4#");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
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
        self.find_until(engine, &StopHandle::new())
    }

    /// As [`find`](Self::find), or `None` if it is stopped first.
    pub fn find_until(&mut self, engine: &mut Engine, stop: &StopHandle) -> Option<Puzzle> {
        engine.until(&Position::new(self.rules), stop, |searcher| {
            searcher.within(MAX_NODES, |searcher| self.search(searcher))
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
