//! `chessquito.Table`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;

use chessquito::arrays::{self, ACTIONS};
use chessquito::{Cache, Engine, Position, Rules, StopHandle, Value, WholeTable};
use pyo3::exceptions::PyRuntimeWarning;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::answers::answer;
use crate::arguments::{self, Argument, Kwargs, number, value_error, wrong_type};
use crate::batch::Batch;
use crate::board::Board;
use crate::books::{solve_error, solver};
use crate::numpy::{self, INT8, INT16};
use crate::parallel;
use crate::rows::Row;
use crate::waiting::interruptibly;

/// So many positions are taken at a time, which bounds how long the GIL is held.
const CHUNK: usize = 1 << 15;
/// A thread takes this many at a time.
const POSITIONS_PER_TASK: usize = 256;

/// The whole game under one set of rules, which takes a few seconds to solve.
///
/// memory is the most that it may take, in MB: more is faster. The default is 600, or 1200 for
/// "pawn". Threads and engines can share it.
#[pyclass(module = "chessquito", frozen)]
#[derive(Clone)]
pub struct Table {
    table: Arc<WholeTable>,
}

/// A FEN is read only once the GIL has been let go.
enum BoardOrFen {
    Board(Position),
    Fen(String),
}

impl BoardOrFen {
    fn new(given: Argument) -> PyResult<Self> {
        if let Ok(board) = given.cast::<Board>() {
            Ok(Self::Board(board.get().position()))
        } else if let Ok(fen) = given.cast::<PyString>() {
            Ok(Self::Fen(fen.to_str()?.into()))
        } else {
            Err(wrong_type("a position", "a Board or a FEN", given))
        }
    }

    fn position(&self, rules: Rules) -> Result<Position, String> {
        let position = match self {
            Self::Fen(fen) => Position::from_fen(fen, rules).map_err(|error| error.to_string())?,
            Self::Board(position) => *position,
        };
        if position.rules().essential() != rules.essential() {
            return Err(format!(
                "the board is for {}, and the table for {rules}",
                position.rules()
            ));
        }
        Ok(position)
    }
}

/// One row of each array that `action_values` gives, as bytes.
#[derive(Clone)]
struct ActionValues {
    outcomes: [u8; ACTIONS],
    plies: [[u8; 2]; ACTIONS],
}

impl Table {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_whole_table(Some(Arc::clone(&self.table)));
        engine
    }

    /// What `work` finds for each item, on all cores. Once it is stopped, the rest keep `default`.
    fn map<T: Sync, R: Clone + Send>(
        &self,
        items: &[T],
        default: R,
        stop: &StopHandle,
        work: impl Fn(&mut Engine, &T, &mut R) + Sync,
    ) -> Vec<R> {
        let mut found = vec![default; items.len()];
        let tasks = items.chunks(POSITIONS_PER_TASK).zip(found.chunks_mut(POSITIONS_PER_TASK));
        parallel::for_each_init(
            tasks,
            || self.engine(),
            |engine, (items, found)| {
                if !stop.is_stopped() {
                    items.iter().zip(found).for_each(|(item, found)| work(engine, item, found));
                }
            },
        );
        found
    }

    /// Each value, or why there is none.
    fn chunk_values(&self, chunk: &[BoardOrFen], stop: &StopHandle) -> Vec<Result<Value, String>> {
        self.map(chunk, Ok(Value::Draw), stop, |engine, given, found| {
            *found = given.position(self.table.rules()).map(|position| engine.value(&position));
        })
    }

    fn chunk_action_values(&self, chunk: &[Row], stop: &StopHandle) -> Vec<ActionValues> {
        let zeros = ActionValues { outcomes: [0; ACTIONS], plies: [[0; 2]; ACTIONS] };
        self.map(chunk, zeros, stop, |engine, row, found| {
            arrays::action_values(engine, &row.position, &mut |action, value| {
                found.outcomes[action] = arrays::score(value.outcome()) as u8;
                found.plies[action] = i16::from(value.plies().unwrap_or(0)).to_ne_bytes();
            });
        })
    }
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (variant="queen", *, memory=None, **house_rules))]
    fn new(
        py: Python,
        variant: &str,
        memory: Option<Argument>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Self> {
        let rules = arguments::rules(variant, house_rules)?;
        let memory =
            memory.map(|memory| number("memory", memory, 1..=u32::MAX as usize)).transpose()?;
        let table = interruptibly(py, move |stop| {
            let solver = match memory {
                Some(megabytes) => solver(rules, stop).table_memory(megabytes),
                None => solver(rules, stop),
            };
            Some(solver.whole_table().inspect(|table| Cache::open().keep(table.book())))
        });
        let table = table?.map_err(solve_error)?;
        if table.was_cut_short() {
            let message = format!(
                "the system refused some memory, so the table has only {} MB",
                table.megabytes()
            );
            py.import("warnings")?
                .call_method1("warn", (message, py.get_type::<PyRuntimeWarning>()))?;
        }
        Ok(Self { table: Arc::new(table) })
    }

    /// The variant and the house rules.
    #[getter]
    fn rules(&self, py: Python) -> PyResult<Py<PyAny>> {
        answer(py, "Rules", &self.table.rules())
    }

    /// The value of each Board or FEN for its player to move, in order. It uses all cores.
    fn values<'py>(&self, positions: Argument<'_, 'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, mut positions) = (positions.py(), arguments::items("positions", positions)?);
        let (values, mut cached) = (PyList::empty(py), HashMap::new());
        loop {
            let chunk = positions.by_ref().take(CHUNK).map(|given| BoardOrFen::new(&given?));
            let (chunk, table) = (chunk.collect::<PyResult<Vec<_>>>()?, self.clone());
            let is_last = chunk.len() < CHUNK;
            for value in interruptibly(py, move |stop| Some(table.chunk_values(&chunk, stop)))? {
                let value = value.map_err(|cause| {
                    value_error(format!("positions[{}]: {cause}", values.len()))
                })?;
                let object = match cached.entry(value) {
                    Entry::Occupied(entry) => entry.into_mut(),
                    Entry::Vacant(entry) => entry.insert(answer(py, "Value", &value)?),
                };
                values.append(&*object)?;
            }
            if is_last {
                return Ok(values);
            }
        }
    }

    /// The outcome and the plies of every action in a Batch, each [n, 64]. It uses all cores.
    ///
    /// An outcome is 1, 0 or -1 for the player who takes the action, and the plies count the action
    /// itself. A draw has 0 plies. An illegal action has 0 for both.
    fn action_values<'py>(
        &self,
        batch: &Bound<'py, Batch>,
    ) -> PyResult<(Bound<'py, PyAny>, Bound<'py, PyAny>)> {
        let (py, snapshot) = (batch.py(), batch.get().snapshot());
        let rules = snapshot.rules();
        if rules.essential() != self.table.rules() {
            return Err(value_error(format!(
                "the batch is for {rules}, and the table for {}",
                self.table.rules()
            )));
        }
        let shape = [snapshot.rows.len(), ACTIONS];
        numpy::array_pair(py, (INT8, &shape), (INT16, &shape), |outcomes, plies| {
            let mut rows = outcomes.chunks_mut(ACTIONS).zip(plies.chunks_mut(2 * ACTIONS));
            for chunk in snapshot.rows.chunks(CHUNK) {
                let (chunk, table) = (chunk.to_vec(), self.clone());
                let found =
                    interruptibly(py, move |stop| Some(table.chunk_action_values(&chunk, stop)))?;
                for (found, (outcomes, plies)) in found.iter().zip(&mut rows) {
                    outcomes.copy_from_slice(&found.outcomes);
                    plies.copy_from_slice(found.plies.as_flattened());
                }
            }
            Ok(())
        })
    }

    fn __repr__(&self) -> String {
        format!("<Table: {}>", self.table.rules())
    }
}
