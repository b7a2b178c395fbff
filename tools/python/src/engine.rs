//! `chessquito.Engine`.

use std::ops::RangeInclusive;
use std::process;
use std::sync::{Arc, Mutex};

use chessquito::{
    Difficulty, IllegalMove, Level, Limits, Puzzles, Record, Rules, StopHandle, Theme, api,
};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::answers::answer;
use crate::arguments::{self, Given, Keywords, number, quoted, refusal, wrong_type};
use crate::board::Board;
use crate::books::{book_for, failure};
use crate::game::Game;
use crate::state::{Guarded, lock};
use crate::table::Table;
use crate::waiting::interruptibly;

/// Exact answers, and moves at any level, under any rules.
///
/// House rules with no built-in book are solved when first needed, in seconds, and are then kept.
/// With a Table, its rules are answered many times faster. It answers one thread at a time.
#[pyclass(module = "chessquito", frozen)]
pub struct Engine {
    table: Option<Table>,
    local: Guarded<Local>,
}

/// The library's engine for one process. A forked child makes its own, since a thread that it has
/// not inherited may hold the lock, and be halfway through a change.
struct Local {
    process: u32,
    engine: Arc<Mutex<chessquito::Engine>>,
}

impl Local {
    fn new(table: Option<&Table>) -> Self {
        let engine = table.map_or_else(chessquito::Engine::new, Table::engine);
        Self { process: process::id(), engine: Arc::new(Mutex::new(engine)) }
    }
}

impl Engine {
    fn local_engine(&self) -> Arc<Mutex<chessquito::Engine>> {
        self.local.with(|local| {
            if local.process != process::id() {
                *local = Local::new(self.table.as_ref());
            }
            Arc::clone(&local.engine)
        })
    }

    /// Lets `work` have the engine, which is first given any book that it lacks for `exact_under`.
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        exact_under: Option<Rules>,
        work: impl FnOnce(&mut chessquito::Engine, &StopHandle) -> Option<T> + Send + 'static,
    ) -> PyResult<T> {
        let engine = self.local_engine();
        let outcome = interruptibly(py, move |stop| {
            let mut engine = lock(&engine);
            if let Some(rules) = exact_under.filter(|&rules| !engine.has_book(rules)) {
                match book_for(rules, stop) {
                    Ok(book) => engine.set_book(Some(book)),
                    Err(error) => return Some(Err(error)),
                }
            }
            work(&mut engine, stop).map(Ok)
        });
        outcome?.map_err(failure)
    }

    /// As [`run`](Self::run), for work on one position. With a book that is too short to need
    /// Ctrl-C, and often shorter than the start of a thread.
    fn run_briefly<T: Send + 'static>(
        &self,
        py: Python,
        exact_under: Option<Rules>,
        work: impl Fn(&mut chessquito::Engine, &StopHandle) -> Option<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let engine = self.local_engine();
        let at_once = py.detach(|| {
            let mut engine = engine.try_lock().ok()?;
            let is_ready = exact_under.is_none_or(|rules| engine.has_book(rules));
            is_ready.then(|| work(&mut engine, &StopHandle::new()))?
        });
        at_once.map_or_else(|| self.run(py, exact_under, work), Ok)
    }
}

#[pymethods]
impl Engine {
    #[new]
    #[pyo3(signature = (table=None))]
    fn new(table: Option<&Table>) -> Self {
        Self { table: table.cloned(), local: Guarded::new(Local::new(table)) }
    }

    /// The outcome for the player to move, and the plies to the end of the game.
    fn value(&self, py: Python, board: &Board) -> PyResult<Py<PyAny>> {
        let position = board.position();
        let value = self.run_briefly(py, Some(position.rules()), move |engine, _| {
            Some(engine.value(&position))
        });
        answer(py, "Value", &value?)
    }

    /// The value, perfect play to the end, and the value of every move, best first.
    fn analyse(&self, py: Python, board: &Board) -> PyResult<Py<PyAny>> {
        let position = board.position();
        let analysis = self.run_briefly(py, Some(position.rules()), move |engine, stop| {
            engine.analyse_until(&position, stop)
        });
        answer(py, "Analysis", &api::Analysis::new(&position, &analysis?))
    }

    /// The engine's choice, at a level from 0 to 20. With none it is 20, which is perfect.
    ///
    /// It depends only on the position, the level and the seed.
    #[pyo3(signature = (board, *, level=None, seed=None))]
    fn play(
        &self,
        py: Python,
        board: &Board,
        level: Option<Given>,
        seed: Option<Given>,
    ) -> PyResult<Py<PyAny>> {
        let (position, mut limits) = (board.position(), Limits::default());
        let level = level.map(|level| number("level", level, 0..=Level::PERFECT.number()));
        limits.level = level.transpose()?.and_then(Level::new).unwrap_or(Level::PERFECT);
        limits.seed = arguments::seed(py, seed)?;
        if let Some(ending) = position.ending() {
            return Err(refusal(IllegalMove::GameOver(ending)));
        }
        let exact_under = limits.is_exact().then(|| position.rules());
        let report = self.run_briefly(py, exact_under, move |engine, stop| {
            engine.search(&position, &limits, stop, |_| ())
        });
        answer(py, "Choice", &api::Choice::from(report?.best_move()))
    }

    /// The grade of each move of a Board or a Game, and the reason for each mistake.
    fn review(&self, py: Python, game: Given) -> PyResult<Py<PyAny>> {
        let record = match (game.cast::<Game>(), game.cast::<Board>()) {
            (Ok(game), _) => game.get().record(py)?,
            (_, Ok(board)) => Record::new(board.get().game()),
            _ => return Err(wrong_type("the game", "a Board or a Game", game)),
        };
        let played = record.game.after(record.opening_plies());
        let review = self.run(py, Some(played.start().rules()), move |engine, stop| {
            engine.review_until(&played, stop)
        });
        answer(py, "Review", &api::Review::new(&record, &review?))
    }

    /// Different positions in which one move wins, and no other does.
    ///
    /// plies is the length of the win, or its least and most. The difficulty is from 1 to 5.
    /// There are fewer than count if a long search finds no more.
    #[pyo3(signature = (variant="queen", *, count=None, theme=None, difficulty=None, plies=None, seed=None, **house_rules))]
    #[allow(clippy::too_many_arguments)] // They are keywords.
    fn puzzles(
        &self,
        py: Python,
        variant: &str,
        count: Option<Given>,
        theme: Option<&Bound<PyString>>,
        difficulty: Option<Given>,
        plies: Option<Given>,
        seed: Option<Given>,
        house_rules: Option<Keywords>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let (rules, seed) = (arguments::rules(variant, house_rules)?, arguments::seed(py, seed)?);
        let count =
            count.map_or(Ok(1), |count| number("count", count, 1..=Puzzles::MAX_COUNT as usize))?;
        let difficulty =
            difficulty.map(|given| number("difficulty", given, 1..=Difficulty::ALL.len() as u8));
        let sort =
            (theme.map(read_theme).transpose()?, difficulty.transpose()?.and_then(Difficulty::new));
        let mut puzzles =
            Puzzles::asked(rules, plies.map(lengths).transpose()?, sort, seed).map_err(refusal)?;
        let found: Vec<_> = self.run(py, Some(rules), move |engine, stop| {
            Some(std::iter::from_fn(|| puzzles.find_until(engine, stop)).take(count).collect())
        })?;
        if found.is_empty() {
            return Err(refusal(format!("a long search found no such puzzle in {rules}")));
        }
        found.iter().map(|puzzle| answer(py, "Puzzle", &api::Puzzle::new(puzzle))).collect()
    }

    /// A copy gives the same answers, though it has no table.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<Table>,)) {
        (py.get_type::<Self>(), (None,))
    }
}

fn read_theme(name: &Bound<PyString>) -> PyResult<Theme> {
    Theme::named(name.to_str()?).ok_or_else(|| {
        let names = Vec::from_iter(Theme::ALL.iter().map(|theme| theme.name())).join(", ");
        refusal(format!("theme must be one of {names}, not {}", quoted(name)))
    })
}

fn lengths(plies: Given) -> PyResult<RangeInclusive<u8>> {
    let [least, most] = plies.extract().unwrap_or_else(|_| [plies.clone(), plies.clone()]);
    let least = number("plies", &least, Puzzles::ANY_PLIES)?;
    Ok(least..=number("the most plies", &most, least..=u8::MAX)?)
}
