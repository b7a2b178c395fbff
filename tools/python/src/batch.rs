//! `chessquito.arrays.Batch`.

use std::sync::Arc;

use chessquito::arrays::{ACTIONS, PLANES};
use chessquito::{Position, Rules};
use pyo3::exceptions::{PyIndexError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyString, PyTuple};

use crate::answers::answer;
use crate::arguments::{
    self, Argument, Kwargs, memory_error, number, quoted, value_error, wrong_type,
};
use crate::board::Board;
use crate::numpy::{self, BOOL, FLOAT32, INT8, INT64};
use crate::pickling::{self, SavedBatch};
use crate::rows::{Row, fill};
use crate::state::Guarded;

const MAX_GAMES: usize = 10_000_000;

/// Many games that are stepped at once, with their boards as arrays.
///
/// An action is 16 * role + square, as in the PettingZoo environment. A seed fixes random_actions.
#[pyclass(module = "chessquito.arrays", frozen)]
pub struct Batch {
    snapshot: Guarded<Arc<Snapshot>>,
    rng: Guarded<fastrand::Rng>,
}

/// A step makes a new one, so one that fails has changed nothing.
pub struct Snapshot {
    /// Where each game starts again.
    starts: Arc<Vec<Position>>,
    pub rows: Vec<Row>,
    /// The arrays that were written with the rows, until they are given away.
    arrays: Guarded<[Option<Py<PyAny>>; 2]>,
}

#[derive(Clone, Copy)]
enum Array {
    Observation,
    ActionMask,
}

impl Snapshot {
    /// `next` makes each row, from its number.
    fn new(
        py: Python,
        starts: Arc<Vec<Position>>,
        next: impl Fn(usize) -> Row + Send + Sync,
    ) -> PyResult<Self> {
        let count = starts.len();
        let mut rows = try_with_capacity(count)?;
        let (observation, action_mask) = numpy::array_pair(
            py,
            (INT8, &[count, 4, 4, PLANES]),
            (INT8, &[count, ACTIONS]),
            |planes, masks| {
                py.detach(|| fill(count, next, &mut rows, planes, masks));
                Ok(())
            },
        )?;
        let arrays = Guarded::new([observation, action_mask].map(|array| Some(array.unbind())));
        Ok(Self { starts, rows, arrays })
    }

    /// An array that nobody else has, so that what its owner writes in it harms nothing.
    fn take(&self, py: Python, which: Array) -> PyResult<Py<PyAny>> {
        match self.arrays.with(|arrays| arrays[which as usize].take()) {
            Some(array) => Ok(array),
            None => {
                Self::new(py, Arc::clone(&self.starts), |game| self.rows[game])?.take(py, which)
            }
        }
    }

    pub fn rules(&self) -> Rules {
        self.starts[0].rules()
    }
}

/// Where a plain `Vec` would abort the process for lack of memory, this gives an error.
fn try_with_capacity<T>(count: usize) -> PyResult<Vec<T>> {
    let mut items = Vec::new();
    items.try_reserve_exact(count).map_err(|_| memory_error(count, "game"))?;
    Ok(items)
}

impl Batch {
    fn starting_at(py: Python, starts: Vec<Position>, seed: Option<Argument>) -> PyResult<Self> {
        let rng = Guarded::new(fastrand::Rng::with_seed(arguments::seed(py, seed)?));
        let starts = Arc::new(starts);
        let snapshot = Snapshot::new(py, Arc::clone(&starts), |game| Row::new(starts[game]))?;
        Ok(Self { snapshot: Guarded::new(Arc::new(snapshot)), rng })
    }

    pub fn snapshot(&self) -> Arc<Snapshot> {
        self.snapshot.with(|snapshot| Arc::clone(snapshot))
    }
}

#[pymethods]
impl Batch {
    #[new]
    #[pyo3(signature = (count, variant="queen", *, seed=None, **house_rules))]
    fn new(
        count: Argument,
        variant: &str,
        seed: Option<Argument>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Self> {
        let (py, count) = (count.py(), number("count", count, 1..=MAX_GAMES)?);
        let mut starts = try_with_capacity(count)?;
        starts.resize(count, Position::new(arguments::rules(variant, house_rules)?));
        Self::starting_at(py, starts, seed)
    }

    /// A game for each Board or FEN, which starts there, and starts there again when it is over.
    ///
    /// All have the same rules. With no variant, those of the first position are taken.
    #[staticmethod]
    #[pyo3(signature = (positions, variant=None, *, seed=None, **house_rules))]
    fn of(
        positions: Argument,
        variant: Option<&str>,
        seed: Option<Argument>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Self> {
        let reading = arguments::reading(variant, house_rules)?;
        let mut rules = variant.map(|_| reading.rules);
        let mut starts = Vec::new();
        for given in arguments::items("positions", positions)? {
            let (given, row) = (given?, starts.len());
            let refuse = |cause: String| value_error(format!("positions[{row}]: {cause}"));
            let position = if let Ok(board) = given.cast::<Board>() {
                board.get().position()
            } else if let Ok(fen) = given.cast::<PyString>() {
                let fen = fen.to_str()?;
                match rules {
                    Some(rules) => {
                        Position::from_fen(fen, rules).map_err(|error| refuse(error.to_string()))?
                    }
                    None => *reading
                        .game(Some(fen), &[])
                        .map_err(|error| refuse(error.to_string()))?
                        .position(),
                }
            } else {
                return Err(wrong_type(&format!("positions[{row}]"), "a Board or a FEN", &given));
            };
            let rules = match rules {
                Some(rules) => rules,
                None => *rules.insert(arguments::with_house_rules(position.rules(), house_rules)?),
            };
            if position.rules().essential() != rules.essential() {
                return Err(refuse(format!(
                    "the board is for {}, and the batch for {rules}",
                    position.rules()
                )));
            } else if row == MAX_GAMES {
                return Err(refuse(format!("a batch has at most {MAX_GAMES} games")));
            }
            starts.push(position);
            positions.py().check_signals()?;
        }
        if starts.is_empty() {
            return Err(value_error("a batch needs at least one position"));
        }
        Self::starting_at(positions.py(), starts, seed)
    }

    /// The variant and the house rules.
    #[getter]
    fn rules(&self, py: Python) -> PyResult<Py<PyAny>> {
        answer(py, "Rules", &self.snapshot().rules())
    }

    /// The boards, as their players to move see them: [n, 4, 4, 11]. Each use makes a new array.
    #[getter]
    fn observation(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.snapshot().take(py, Array::Observation)
    }

    /// 1 for each legal action: [n, 64]. Each use makes a new array.
    #[getter]
    fn action_mask(&self, py: Python) -> PyResult<Py<PyAny>> {
        self.snapshot().take(py, Array::ActionMask)
    }

    /// A legal action for each game, all equally likely.
    fn random_actions<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let (snapshot, mut rng) = (self.snapshot(), self.rng.with(fastrand::Rng::fork));
        numpy::array(py, INT64, &[snapshot.rows.len()], |bytes| {
            py.detach(|| {
                for (item, row) in bytes.as_chunks_mut().0.iter_mut().zip(&snapshot.rows) {
                    *item = i64::from(row.random_action(&mut rng)).to_ne_bytes();
                }
            });
            Ok(())
        })
    }

    /// Plays an action in each game. Gives the reward of each player who moved, and which games
    /// ended and so have started again. If any action is illegal, it raises and changes nothing.
    fn step<'py>(
        &self,
        actions: Argument<'_, 'py>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (py, before) = (actions.py(), self.snapshot());
        let numbers = numpy::whole_numbers("actions", actions, before.rows.len())?;
        if let Some(game) =
            before.rows.iter().zip(&numbers).position(|(row, &action)| !row.is_legal(action))
        {
            let (row, given) = (&before.rows[game], numbers[game]);
            return Err(value_error(format!(
                "actions[{game}]: {given} is not legal in {}, where the mask has {:?}",
                row.position,
                Vec::from_iter(row.actions())
            )));
        }
        let next = |game: usize| before.rows[game].step(numbers[game] as u8, &before.starts[game]);
        let after = Arc::new(Snapshot::new(py, Arc::clone(&before.starts), next)?);
        let rewards = after.rows.iter().map(|row| f32::from(row.reward.unwrap_or(0)).to_ne_bytes());
        let rewards = numpy::vector(py, FLOAT32, rewards)?;
        let done =
            numpy::vector(py, BOOL, after.rows.iter().map(|row| [row.reward.is_some().into()]))?;
        // `before` keeps the old arrays alive, so none is freed under the lock.
        self.snapshot.with(|snapshot| {
            if !Arc::ptr_eq(snapshot, &before) {
                return Err(PyRuntimeError::new_err(
                    "another thread has stepped this batch meanwhile",
                ));
            }
            *snapshot = Arc::clone(&after);
            Ok(())
        })?;
        Ok((rewards, done))
    }

    /// One game's position, as a new Board with no earlier moves.
    fn board(&self, row: Argument) -> PyResult<Board> {
        let snapshot = self.snapshot();
        let (count, index) = (snapshot.rows.len() as i64, row.extract::<i64>()?);
        if !(-count..count).contains(&index) {
            return Err(PyIndexError::new_err(format!(
                "a batch of {count} has no row {}",
                quoted(row)
            )));
        }
        Ok(Board::starting_at(snapshot.rows[index.rem_euclid(count) as usize].position))
    }

    fn __len__(&self) -> usize {
        self.snapshot().rows.len()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let (snapshot, seed) = (self.snapshot(), self.rng.with(|rng| rng.get_seed()));
        let positions = snapshot.rows.iter().map(|row| &row.position);
        let saved = pickling::save_batch(&snapshot.starts, positions, seed)?;
        let new = py.import("copyreg")?.getattr("__newobj_ex__")?;
        // With no seed, a copy would draw one from Python's `random`.
        let arguments = (py.get_type::<Self>(), (1,), [("seed", 0)].into_py_dict(py)?);
        (new, arguments, saved).into_pyobject(py)
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&self, state: &Bound<PyTuple>) -> PyResult<()> {
        let SavedBatch { starts, positions, seed } = pickling::load_batch(state)?;
        let snapshot =
            Snapshot::new(state.py(), Arc::new(starts), |game| Row::new(positions[game]))?;
        self.snapshot.set(Arc::new(snapshot));
        self.rng.set(fastrand::Rng::with_seed(seed));
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("<Batch: {} of {}>", self.__len__(), self.snapshot().rules())
    }
}
