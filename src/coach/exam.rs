//! Positions on which to compare engines: in each, most moves give away a win or a draw.

use std::collections::HashSet;

use super::difficulty::Difficulty;
use super::proof::keeps;
use super::random::random_game;
use crate::engine::Engine;
use crate::rules::{Action, ActionSet, Game, Move, Outcome, PLACEMENT_PLIES, Position, Rules};
use crate::search::{Searcher, Stopped};

/// One question in so many is about a drop.
const DROP_EVERY: usize = 3;
/// Most choices in random play are easy, so the search for a difficulty gets this many tries.
const TRIES: usize = 30;
const MAX_GAMES: usize = 100_000;

/// A position, with the moves that are right in it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Question {
    /// The moves that lead to it. Those of [`Questions`] start from the empty board.
    pub game: Game,
    /// The moves that keep the outcome. [`Questions`] has at most half of the legal ones here.
    pub right: Vec<Move>,
    /// How hard it is to find one of them.
    pub difficulty: Difficulty,
}

impl Question {
    /// The question that the last position of a game asks, or `None` if the game is over.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Question, Reading};
    ///
    /// let game = Reading::default().read("r3/4/4/Q3 w")?.game;
    /// let question = Question::about(game, &mut Engine::new()).unwrap();
    /// assert!(question.right.contains(&"a1a4".parse()?));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn about(game: Game, engine: &mut Engine) -> Option<Self> {
        let position = *game.position();
        if position.ending().is_some() {
            return None;
        }
        engine.without_limit(&position, |searcher| {
            let outcome = searcher.value(position.board)?.outcome();
            let mut right = Vec::new();
            for action in position.board.actions(position.rules()).iter() {
                if keeps(searcher, position.board, action, outcome)? {
                    right.push(action);
                }
            }
            Self::rate(searcher, game, right).map(Some)
        })
    }

    fn rate(searcher: &mut Searcher, game: Game, right: Vec<Action>) -> Result<Self, Stopped> {
        let position = *game.position();
        let set = ActionSet::from_iter(right.iter().copied());
        let difficulty = Difficulty::measure(searcher, position.board, set)?;
        let right = right.into_iter().map(|action| position.move_of(action)).collect();
        Ok(Self { game, right, difficulty })
    }
}

/// A stream of different questions, in each of which the choice matters. A seed gives the same ones on any machine.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Engine, Questions, Rules};
///
/// let mut engine = Engine::new();
/// let question = Questions::new(Rules::default(), 1).find(&mut engine).unwrap();
/// let best = engine.best_move(question.game.position()).unwrap();
/// assert!(question.right.contains(&best.mv));
/// ```
#[derive(Clone, Debug)]
pub struct Questions {
    rules: Rules,
    random: fastrand::Rng,
    seen: HashSet<u64>,
    asked: usize,
}

impl Questions {
    /// Questions from random games.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, random: fastrand::Rng::with_seed(seed), seen: HashSet::new(), asked: 0 }
    }

    /// The next question, or `None` if a long search finds no more.
    pub fn find(&mut self, engine: &mut Engine) -> Option<Question> {
        self.asked += 1;
        engine.without_limit(&Position::new(self.rules), |searcher| {
            let placed = u32::from(PLACEMENT_PLIES);
            let is_drop = self.asked.is_multiple_of(DROP_EVERY);
            let wanted = Difficulty::ALL[self.asked % Difficulty::ALL.len()];
            let distance =
                |question: &Question| question.difficulty.number().abs_diff(wanted.number());
            let (mut tries, mut nearest) = (if is_drop { 1 } else { TRIES }, None);
            for _ in 0..MAX_GAMES {
                let plies =
                    self.random.u32(if is_drop { placed - 4..placed } else { placed..placed + 8 });
                let game = random_game(self.rules, plies as usize, &mut self.random);
                let Some(question) = self.examine(searcher, game)? else { continue };
                tries -= 1;
                nearest = nearest.into_iter().chain([question]).min_by_key(distance);
                if tries == 0 || nearest.as_ref().map(distance) == Some(0) {
                    break;
                }
            }
            Ok(nearest)
        })
    }

    fn examine(
        &mut self,
        searcher: &mut Searcher,
        game: Game,
    ) -> Result<Option<Question>, Stopped> {
        let (position, rules) = (*game.position(), self.rules);
        let (board, actions) = (position.board, position.board.actions(rules));
        if actions.is_empty() || !self.seen.insert(board.key(rules.variant()).0) {
            return Ok(None);
        }
        let outcome = searcher.value(board)?.outcome();
        let mut right = Vec::new();
        for action in actions.iter() {
            right.extend(keeps(searcher, board, action, outcome)?.then_some(action));
            if outcome == Outcome::Loss || 2 * right.len() > actions.len() {
                return Ok(None);
            }
        }
        Question::rate(searcher, game, right).map(Some)
    }
}
