//! `chessquito.Table`.

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::sync::Arc;
use std::thread;

use chessquito::internal::cores;
use chessquito::{Cache, Engine, Position, Rules, StopHandle, Value, WholeTable};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString};

use crate::answers::answer;
use crate::arguments::{self, Given, Keywords, refusal, wrong_type};
use crate::board::Board;
use crate::books::{failure, solver};
use crate::waiting::interruptibly;

/// So many positions are taken at a time, which bounds how long the GIL is held.
const LOT: usize = 1 << 15;
/// Fewer positions are not worth a thread.
const MIN_SHARE: usize = 256;

/// The whole game under one set of rules, which takes a few seconds to solve.
///
/// It holds about 310 MB, or twice that for "pawn". Threads and engines can share it.
#[pyclass(module = "chessquito", frozen)]
#[derive(Clone)]
pub struct Table {
    table: Arc<WholeTable>,
}

/// A FEN is read only once the GIL has been let go.
enum Asked {
    Board(Position),
    Fen(String),
}

impl Asked {
    fn new(given: Given) -> PyResult<Self> {
        if let Ok(board) = given.cast::<Board>() {
            Ok(Self::Board(board.get().position()))
        } else if let Ok(fen) = given.cast::<PyString>() {
            Ok(Self::Fen(fen.to_str()?.into()))
        } else {
            Err(wrong_type("a position", "a Board or a FEN", given))
        }
    }

    fn position(&self, rules: Rules) -> Result<Position, String> {
        match self {
            Self::Fen(fen) => Position::from_fen(fen, rules).map_err(|error| error.to_string()),
            Self::Board(position) if position.rules().essential() == rules => Ok(*position),
            Self::Board(position) => {
                Err(format!("the board is for {}, and the table for {rules}", position.rules()))
            }
        }
    }
}

impl Table {
    pub fn engine(&self) -> Engine {
        let mut engine = Engine::new();
        engine.set_whole_table(Some(Arc::clone(&self.table)));
        engine
    }

    /// Each value, or why there is none, on all cores.
    fn value_lot(&self, lot: &[Asked], stop: &StopHandle) -> Vec<Result<Value, String>> {
        let value_share = |share: &[Asked]| {
            let (mut engine, rules) = (self.engine(), self.table.rules());
            let share = share.iter().take_while(|_| !stop.is_stopped());
            share.map(|asked| Ok(engine.value(&asked.position(rules)?))).collect::<Vec<_>>()
        };
        thread::scope(|scope| {
            let shares = lot.chunks(lot.len().div_ceil(cores()).max(MIN_SHARE));
            let start = |share| {
                (share, thread::Builder::new().spawn_scoped(scope, move || value_share(share)))
            };
            let finish =
                |(share, helper): (_, std::io::Result<thread::ScopedJoinHandle<_>>)| match helper {
                    Ok(helper) => helper.join().expect("a helper panicked"),
                    Err(_) => value_share(share),
                };
            Vec::from_iter(shares.map(start)).into_iter().flat_map(finish).collect()
        })
    }
}

#[pymethods]
impl Table {
    #[new]
    #[pyo3(signature = (variant="queen", **house_rules))]
    fn new(py: Python, variant: &str, house_rules: Option<Keywords>) -> PyResult<Self> {
        let rules = arguments::rules(variant, house_rules)?;
        let table = interruptibly(py, move |stop| {
            Some(
                solver(rules, stop).whole_table().inspect(|table| Cache::open().keep(table.book())),
            )
        });
        Ok(Self { table: Arc::new(table?.map_err(failure)?) })
    }

    /// The variant and the house rules.
    #[getter]
    fn rules(&self, py: Python) -> PyResult<Py<PyAny>> {
        answer(py, "Rules", &self.table.rules())
    }

    /// The value of each Board or FEN for its player to move, in order. It uses all cores.
    fn values<'py>(&self, positions: Given<'_, 'py>) -> PyResult<Bound<'py, PyList>> {
        let (py, mut positions) = (positions.py(), arguments::items("positions", positions)?);
        let (values, mut made) = (PyList::empty(py), HashMap::new());
        loop {
            let lot = positions.by_ref().take(LOT).map(|given| Asked::new(&given?));
            let (lot, table) = (lot.collect::<PyResult<Vec<_>>>()?, self.clone());
            let is_last = lot.len() < LOT;
            for value in interruptibly(py, move |stop| Some(table.value_lot(&lot, stop)))? {
                let value = value
                    .map_err(|cause| refusal(format!("positions[{}]: {cause}", values.len())))?;
                values.append(match made.entry(value) {
                    Entry::Occupied(entry) => &*entry.into_mut(),
                    Entry::Vacant(entry) => &*entry.insert(answer(py, "Value", &value)?),
                })?;
            }
            if is_last {
                return Ok(values);
            }
        }
    }

    fn __repr__(&self) -> String {
        format!("<Table: {}>", self.table.rules())
    }
}
