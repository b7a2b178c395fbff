//! Exact answers about one position.

use std::time::Duration;

use super::{Engine, Level, Limits, perfect};
use crate::rules::{Move, Position, Value};
use crate::search::{Searcher, Stopped};
use crate::stop::StopHandle;
use crate::tablebases::Wait;

/// A legal move and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveValue {
    /// The move.
    pub mv: Move,
    /// Its value for the player who makes it. The distance counts the move itself.
    pub value: Value,
}

/// All that is to be known about a position.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Analysis {
    /// The value for the player to move.
    pub value: Value,
    /// Perfect play by both sides, to the end of the game. It starts with the first of `moves`.
    pub pv: Vec<Move>,
    /// Every legal move, best first. Of equals, captures of dearer pieces come first, and the rest
    /// are in the order of [`Position::legal_moves`].
    pub moves: Vec<MoveValue>,
}

impl Engine {
    /// The exact value of a position, and of each of its moves.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Position, Rules, Value};
    ///
    /// let start = Position::new(Rules::default());
    /// let analysis = Engine::new().analyse(&start);
    /// assert_eq!((analysis.value, analysis.pv.len(), analysis.moves.len()), (Value::Win(20), 20, 64));
    /// ```
    pub fn analyse(&mut self, position: &Position) -> Analysis {
        self.without_limit(position, |searcher| analyse(searcher, position))
    }

    /// As [`analyse`](Self::analyse), or `None` if that takes longer than `time`.
    pub fn analyse_within(&mut self, position: &Position, time: Duration) -> Option<Analysis> {
        self.analyse_until(position, &StopHandle::after(time))
    }

    /// As [`analyse`](Self::analyse), or `None` if it is stopped first.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Position, Rules, StopHandle};
    ///
    /// let start = Position::new(Rules::default().with_quiet_limit(20)?); // It has no book.
    /// let stop = StopHandle::new();
    /// stop.stop_after(std::time::Duration::from_millis(5));
    /// assert_eq!(Engine::new().analyse_until(&start, &stop), None);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn analyse_until(&mut self, position: &Position, stop: &StopHandle) -> Option<Analysis> {
        self.until(position, stop, |searcher| analyse(searcher, position))
    }

    /// The exact value of a position for the player to move.
    pub fn value(&mut self, position: &Position) -> Value {
        self.without_limit(position, |searcher| searcher.value(position.board))
    }

    /// The move that [`analyse`](Self::analyse) lists first, found much faster.
    /// A finished game has none.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Position, Rules};
    ///
    /// let start = Position::new(Rules::default());
    /// assert_eq!(Engine::new().best_move(&start).unwrap().mv.to_string(), "R@a1");
    /// ```
    pub fn best_move(&mut self, position: &Position) -> Option<MoveValue> {
        self.without_limit(position, |searcher| {
            let value = searcher.value(position.board)?;
            let best = perfect::best_action(searcher, position.board, value)?;
            Ok(best.map(|action| MoveValue { mv: position.move_of(action), value }))
        })
    }

    /// The move to play at a level, which depends only on the position and the seed.
    /// A finished game has none.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::{Engine, Level, Position, Rules};
    ///
    /// let start = Position::new(Rules::default());
    /// let (mut engine, level) = (Engine::new(), Level::new(5).unwrap());
    /// assert_eq!(engine.choose_move(&start, level, 42), engine.choose_move(&start, level, 42));
    /// ```
    pub fn choose_move(&mut self, position: &Position, level: Level, seed: u64) -> Option<Move> {
        self.move_under(position, &Limits { level, seed, infinite: true, ..Limits::default() })
    }

    /// As [`choose_move`](Self::choose_move), but after `time` it gives the best move so far.
    pub fn choose_move_within(
        &mut self,
        position: &Position,
        level: Level,
        seed: u64,
        time: Duration,
    ) -> Option<Move> {
        self.move_under(position, &Limits { level, seed, time: Some(time), ..Limits::default() })
    }

    fn move_under(&mut self, position: &Position, limits: &Limits) -> Option<Move> {
        self.search(position, limits, &StopHandle::new(), |_| ()).map(|report| report.best_move())
    }

    /// As [`value`](Self::value), with the number of nodes that it took.
    pub fn counted_value(&mut self, position: &Position) -> (Value, u64) {
        self.without_limit(position, |searcher| {
            Ok((searcher.value(position.board)?, searcher.nodes))
        })
    }

    /// Runs exact searches under the rules of `position`, unless `stop` comes first.
    pub(crate) fn until<T>(
        &mut self,
        position: &Position,
        stop: &StopHandle,
        work: impl FnOnce(&mut Searcher) -> Result<T, Stopped>,
    ) -> Option<T> {
        let wait = Wait::unless_timed(stop);
        self.with_exact_searcher(position.rules(), &|| stop.is_stopped(), wait, work).ok()
    }

    pub(crate) fn without_limit<T>(
        &mut self,
        position: &Position,
        work: impl FnOnce(&mut Searcher) -> Result<T, Stopped>,
    ) -> T {
        self.with_exact_searcher(position.rules(), &|| false, Wait::Always, work)
            .expect("nothing can stop it")
    }
}

fn analyse(searcher: &mut Searcher, position: &Position) -> Result<Analysis, Stopped> {
    let board = position.board;
    let valued = perfect::valued(searcher, board, board.actions(position.rules()))?;
    let (value, pv) = match valued.first() {
        Some(&(best, value)) => (value, perfect::line_from(searcher, board, best, value)?),
        None => (searcher.value(board)?, Vec::new()),
    };
    let moves =
        valued.iter().map(|&(action, value)| MoveValue { mv: position.move_of(action), value });
    Ok(Analysis { value, pv: position.moves_of(&pv), moves: moves.collect() })
}
