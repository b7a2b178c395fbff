//! Games of random legal moves.

use crate::rules::{Action, Game, Position, Rules};

/// An endless series of games of random moves. A seed gives the same games on any machine.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{RandomGames, Rules};
///
/// let games = || RandomGames::new(Rules::default(), 7);
/// assert!(games().take(10).all(|game| game.position().ending().is_some()));
/// assert_eq!(games().up_to(4).next().unwrap().moves().len(), 4);
/// assert_eq!(games().next(), games().next());
/// ```
#[derive(Clone, Debug)]
pub struct RandomGames {
    rules: Rules,
    plies: usize,
    random: fastrand::Rng,
}

impl RandomGames {
    /// The most positions that our programs draw from random games at one request.
    pub const MAX_POSITIONS: u32 = 50_000_000;

    /// Whole games, from the empty board.
    pub fn new(rules: Rules, seed: u64) -> Self {
        Self { rules, plies: usize::MAX, random: fastrand::Rng::with_seed(seed) }
    }

    /// Stops each game after `plies`, if it has not ended by then.
    #[must_use]
    pub fn up_to(self, plies: usize) -> Self {
        Self { plies, ..self }
    }
}

impl Iterator for RandomGames {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        Some(random_game(self.rules, self.plies, &mut self.random))
    }
}

/// A game of random legal moves, which stops after `plies` if it has not ended.
pub(super) fn random_game(rules: Rules, plies: usize, random: &mut fastrand::Rng) -> Game {
    let mut game = Game::new(Position::new(rules));
    while game.moves().len() < plies
        && let Some(action) = random_action(game.position(), random)
    {
        game.play(game.position().move_of(action)).expect("the action is legal");
    }
    game
}

/// A finished game has none.
pub(super) fn random_action(position: &Position, random: &mut fastrand::Rng) -> Option<Action> {
    let actions = position.board.actions(position.rules());
    // Drawn as a `u32`, so that a seed gives the same game on any machine.
    actions.iter().nth(random.u32(..actions.len().max(1) as u32) as usize)
}
