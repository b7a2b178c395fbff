//! A starting position and the legal moves played from it.

use super::{IllegalMove, Move, Position};

/// A game so far. Every move in it is legal.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Game, Position, Rules};
///
/// let mut game = Game::new(Position::new(Rules::default()));
/// game.play("Q@a1".parse()?)?;
/// assert_eq!(game.undo(), Some("Q@a1".parse()?));
/// assert_eq!(game.position(), game.start());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Game {
    start: Position,
    /// The position after each move.
    later: Vec<Position>,
    moves: Vec<Move>,
}

impl Game {
    /// A game with no moves yet. It allocates nothing.
    pub fn new(start: Position) -> Self {
        Self { start, later: Vec::new(), moves: Vec::new() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Position {
        &self.start
    }

    /// The position after the last move.
    pub fn position(&self) -> &Position {
        self.later.last().unwrap_or(&self.start)
    }

    /// The moves played.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// The start, and the position after each move.
    pub fn positions(&self) -> impl Iterator<Item = &Position> {
        std::iter::once(&self.start).chain(&self.later)
    }

    /// Each move, with the position in which it was played.
    pub fn plies(&self) -> impl Iterator<Item = (&Position, Move)> {
        self.positions().zip(self.moves.iter().copied())
    }

    /// The rest of the game, as one that starts after its first `plies` moves.
    #[must_use]
    pub fn after(&self, plies: usize) -> Self {
        let plies = plies.min(self.moves.len());
        let (passed, later) = self.later.split_at(plies);
        let start = *passed.last().unwrap_or(&self.start);
        Self { start, later: later.to_vec(), moves: self.moves[plies..].to_vec() }
    }

    /// Plays a move. An illegal one changes nothing.
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        self.later.push(self.position().play(mv)?);
        self.moves.push(mv);
        Ok(())
    }

    /// Takes back the last move, if there is one.
    pub fn undo(&mut self) -> Option<Move> {
        let last = self.moves.pop()?;
        self.later.pop();
        Some(last)
    }
}
