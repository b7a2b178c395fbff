//! `chessquito.Engine`.

use std::ops::RangeInclusive;
use std::process;
use std::sync::{Arc, Mutex};

use chessquito::{
    Difficulty, Engine, IllegalMove, Level, Limits, Puzzles, Record, Rules, StopHandle, Theme, api,
};
use pyo3::prelude::*;
use pyo3::types::{PyString, PyType};

use crate::answers::answer;
use crate::arguments::{self, Argument, Kwargs, number, quoted, value_error, wrong_type};
use crate::board::Board;
use crate::books::{book_for, solve_error};
use crate::game::PyGame;
use crate::state::{Guarded, lock};
use crate::table::Table;
use crate::waiting::interruptibly;

/// Exact answers, and moves at any level, under any rules.
///
/// House rules with no built-in book are solved when first needed, in seconds, and are then kept.
/// With a Table, its rules are answered many times faster. It answers one thread at a time.
#[pyclass(name = "Engine", module = "chessquito", frozen)]
pub struct PyEngine {
    table: Option<Table>,
    local: Guarded<ProcessEngine>,
}

/// The library's engine for one process. A forked child makes its own, since a thread that it has
/// not inherited may hold the lock, and be halfway through a change.
struct ProcessEngine {
    process: u32,
    engine: Arc<Mutex<Engine>>,
}

impl ProcessEngine {
    fn new(table: Option<&Table>) -> Self {
        let engine = table.map_or_else(Engine::new, Table::engine);
        Self { process: process::id(), engine: Arc::new(Mutex::new(engine)) }
    }
}

impl PyEngine {
    fn local_engine(&self) -> Arc<Mutex<Engine>> {
        self.local.with(|local| {
            if local.process != process::id() {
                *local = ProcessEngine::new(self.table.as_ref());
            }
            Arc::clone(&local.engine)
        })
    }

    /// Lets `work` have the engine, which is first given any book that it lacks for `book_rules`.
    fn run<T: Send + 'static>(
        &self,
        py: Python,
        book_rules: Option<Rules>,
        work: impl FnOnce(&mut Engine, &StopHandle) -> Option<T> + Send + 'static,
    ) -> PyResult<T> {
        let engine = self.local_engine();
        let outcome = interruptibly(py, move |stop| {
            let mut engine = lock(&engine);
            if let Some(rules) = book_rules.filter(|&rules| !engine.has_book(rules)) {
                match book_for(rules, stop) {
                    Ok(book) => engine.set_book(Some(book)),
                    Err(error) => return Some(Err(error)),
                }
            }
            work(&mut engine, stop).map(Ok)
        });
        outcome?.map_err(solve_error)
    }

    /// As [`run`](Self::run), but on the caller's thread if the engine is free and has its book. Work
    /// on one position is then too short to need Ctrl-C, and often shorter than a thread's start.
    fn run_inline<T: Send + 'static>(
        &self,
        py: Python,
        book_rules: Option<Rules>,
        work: impl Fn(&mut Engine, &StopHandle) -> Option<T> + Send + Sync + 'static,
    ) -> PyResult<T> {
        let engine = self.local_engine();
        let at_once = py.detach(|| {
            let mut engine = engine.try_lock().ok()?;
            if book_rules.is_some_and(|rules| !engine.has_book(rules)) {
                return None;
            }
            work(&mut engine, &StopHandle::new())
        });
        match at_once {
            Some(outcome) => Ok(outcome),
            None => self.run(py, book_rules, work),
        }
    }
}

#[pymethods]
impl PyEngine {
    #[new]
    #[pyo3(signature = (table=None))]
    fn new(table: Option<&Table>) -> Self {
        Self { table: table.cloned(), local: Guarded::new(ProcessEngine::new(table)) }
    }

    /// The outcome for the player to move, and the plies to the end of the game.
    fn value(&self, py: Python, board: &Board) -> PyResult<Py<PyAny>> {
        let position = board.position();
        let value = self
            .run_inline(py, Some(position.rules()), move |engine, _| Some(engine.value(&position)));
        answer(py, "Value", &value?)
    }

    /// The value, perfect play to the end, and the value of every move, best first.
    fn analyse(&self, py: Python, board: &Board) -> PyResult<Py<PyAny>> {
        let position = board.position();
        let analysis = self.run_inline(py, Some(position.rules()), move |engine, stop| {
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
        level: Option<Argument>,
        seed: Option<Argument>,
    ) -> PyResult<Py<PyAny>> {
        let position = board.position();
        let mut limits = Limits::default();
        limits.level = level.map_or(Ok(Level::PERFECT), read_level)?;
        limits.seed = arguments::seed(py, seed)?;
        if let Some(ending) = position.ending() {
            return Err(value_error(IllegalMove::GameOver(ending)));
        }
        let book_rules = limits.is_exact().then(|| position.rules());
        let report = self.run_inline(py, book_rules, move |engine, stop| {
            engine.search(&position, &limits, stop, |_| ())
        });
        answer(py, "Choice", &api::Choice::from(report?.best_move()))
    }

    /// The grade of each move of a Board or a Game, and the reason for each mistake.
    fn review(&self, py: Python, game: Argument) -> PyResult<Py<PyAny>> {
        let record = match (game.cast::<PyGame>(), game.cast::<Board>()) {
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
        count: Option<Argument>,
        theme: Option<&Bound<PyString>>,
        difficulty: Option<Argument>,
        plies: Option<Argument>,
        seed: Option<Argument>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Vec<Py<PyAny>>> {
        let (rules, seed) = (arguments::rules(variant, house_rules)?, arguments::seed(py, seed)?);
        let count =
            count.map_or(Ok(1), |count| number("count", count, 1..=Puzzles::MAX_COUNT as usize))?;
        let theme = theme.map(read_theme).transpose()?;
        let difficulty = difficulty.map(read_difficulty).transpose()?;
        let plies = plies.map(read_plies).transpose()?;
        let mut puzzles =
            Puzzles::asked(rules, plies, (theme, difficulty), seed).map_err(value_error)?;
        let found: Vec<_> = self.run(py, Some(rules), move |engine, stop| {
            Some(std::iter::from_fn(|| puzzles.find_until(engine, stop)).take(count).collect())
        })?;
        if found.is_empty() {
            return Err(value_error(format!("a long search found no such puzzle in {rules}")));
        }
        found.iter().map(|puzzle| answer(py, "Puzzle", &api::Puzzle::new(puzzle))).collect()
    }

    /// A copy gives the same answers, though it has no table.
    fn __reduce__<'py>(&self, py: Python<'py>) -> (Bound<'py, PyType>, (Option<Table>,)) {
        (py.get_type::<Self>(), (None,))
    }
}

fn read_level(given: Argument) -> PyResult<Level> {
    let level = number("level", given, 0..=Level::PERFECT.number())?;
    Ok(Level::new(level).expect("it is in range"))
}

fn read_difficulty(given: Argument) -> PyResult<Difficulty> {
    let difficulty = number("difficulty", given, 1..=Difficulty::ALL.len() as u8)?;
    Ok(Difficulty::new(difficulty).expect("it is in range"))
}

fn read_theme(name: &Bound<PyString>) -> PyResult<Theme> {
    Theme::named(name.to_str()?).ok_or_else(|| {
        let names = Vec::from_iter(Theme::ALL.iter().map(|theme| theme.name())).join(", ");
        value_error(format!("theme must be one of {names}, not {}", quoted(name)))
    })
}

/// One number, or the least and the most.
fn read_plies(plies: Argument) -> PyResult<RangeInclusive<u8>> {
    let [least, most] = plies.extract().unwrap_or_else(|_| [plies.clone(), plies.clone()]);
    let least = number("plies", &least, Puzzles::ANY_PLIES)?;
    Ok(least..=number("the most plies", &most, least..=u8::MAX)?)
}
