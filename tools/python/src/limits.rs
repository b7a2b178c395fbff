//! The second argument of the function that `chessquito.serve` calls.

use std::time::Instant;

use chessquito::protocol::SearchInfo;
use chessquito::{Limits, Position, StopHandle};
use pyo3::prelude::*;
use pyo3::types::PyDict;

use crate::arguments::{Argument, value_error};
use crate::board::legal_move_list;
use crate::progress::{self, Reporter};

/// What a GUI or a match allows for one move.
#[pyclass(name = "Limits", module = "chessquito", frozen)]
pub struct PyLimits {
    pub limits: Limits,
    pub position: Position,
    pub stop: StopHandle,
    pub start: Instant,
    /// The current value of each option that was given to serve, as a dict.
    #[pyo3(get)]
    pub options: Py<PyDict>,
    pub reporter: Reporter,
}

#[pymethods]
impl PyLimits {
    /// The plies to look ahead, or None.
    #[getter]
    fn depth(&self) -> Option<u32> {
        self.limits.depth
    }

    /// The positions to visit, or None.
    #[getter]
    fn nodes(&self) -> Option<u64> {
        self.limits.nodes
    }

    /// The seconds that this move may take, or None. On a clock, it is a safe share of the rest.
    #[getter]
    fn time(&self) -> Option<f64> {
        self.limits.time.map(|time| time.as_secs_f64())
    }

    /// For random choices: with it, a match can be repeated.
    #[getter]
    fn seed(&self) -> u64 {
        self.limits.seed
    }

    /// The moves that the caller wants one of. Mostly that is every legal move.
    #[getter]
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        legal_move_list(py, self.position, &self.limits.candidates)
    }

    /// Whether the time is up, or the caller has asked for the move.
    fn should_stop(&self) -> bool {
        self.stop.is_stopped() || self.limits.time.is_some_and(|time| self.start.elapsed() >= time)
    }

    /// Tells the caller how the search stands. Once the move is given, it prints nothing.
    ///
    /// The score is in hundredths of a point, for the player to move. In its place, mate is the
    /// number of moves to the end, negative for a loss. pv is the line that is expected.
    #[pyo3(signature = (*, score=None, mate=None, depth=None, pv=None))]
    fn report(
        &self,
        py: Python,
        score: Option<Argument>,
        mate: Option<Argument>,
        depth: Option<Argument>,
        pv: Option<Argument>,
    ) -> PyResult<()> {
        if score.is_some() && mate.is_some() {
            return Err(value_error("report takes a score or a mate, and not both"));
        }
        if score.or(mate).or(depth).or(pv).is_none() {
            return Err(value_error("report needs a score, a mate, a depth or a pv"));
        }
        let progress = SearchInfo {
            depth: depth.map(progress::depth).transpose()?,
            centipoints: score.map(progress::centipoints).transpose()?,
            mate: mate.map(progress::mate).transpose()?,
            time: self.start.elapsed(),
            pv: pv.map(|pv| progress::pv(self.position, pv)).transpose()?.unwrap_or_default(),
        };
        self.reporter.print(py, progress)
    }

    fn __repr__(&self) -> String {
        let shown = |limit: Option<String>| limit.unwrap_or("None".into());
        let depth = shown(self.depth().map(|depth| depth.to_string()));
        let nodes = shown(self.nodes().map(|nodes| nodes.to_string()));
        let time = shown(self.time().map(|seconds| format!("{seconds:.3}")));
        format!("<Limits: depth {depth}, nodes {nodes}, time {time}>")
    }
}
