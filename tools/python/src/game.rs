//! `chessquito.Game`.

use std::sync::Arc;

use chessquito::Record;
use chessquito::text::counted;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyTuple};

use crate::arguments::Argument;
use crate::board::Board;
use crate::imports::imports;
use crate::moves;
use crate::state::Guarded;
use crate::tags::{self, Tag};

/// A game with its tags and notes. str(game) is its PGN.
#[pyclass(name = "Game", module = "chessquito", frozen)]
pub struct PyGame {
    /// With the tags as they were read.
    read: Record,
    /// A `Headers`, made when first asked for. From then on, it says what the tags are.
    headers: Guarded<Option<Arc<Py<PyDict>>>>,
}

impl From<Record> for PyGame {
    fn from(read: Record) -> Self {
        Self { read, headers: Guarded::new(None) }
    }
}

impl PyGame {
    /// The record, with the tags that `headers` has.
    pub fn record(&self, py: Python) -> PyResult<Record> {
        let mut record = self.read.clone();
        let Some(headers) = self.headers.with(|headers| headers.clone()) else {
            return Ok(record);
        };
        let mut edited: Vec<Tag> = headers.bind(py).items().extract()?;
        let read: Vec<Tag> = self.tags_as_read().collect();
        // A text may repeat a tag, which a dict cannot. Every one stays, unless that tag is edited.
        let is_unedited = |name: &str| {
            read.iter().find(|tag| tag.0 == name).is_some_and(|tag| edited.contains(tag))
        };
        record.tags.retain(|(name, _)| is_unedited(name));
        edited.retain(|tag| !read.contains(tag) && !tags::is_setup_tag(&tag.0));
        record.tags.extend(edited);
        Ok(record)
    }

    /// A tag that was repeated has the same value each time: the first that says anything.
    fn tags_as_read(&self) -> impl Iterator<Item = Tag> {
        let tags = self.read.tags.iter();
        tags.map(|(name, value)| (name.clone(), self.read.tag(name).unwrap_or(value).into()))
    }

    /// A `Headers` for this game, which starts with `tags` and does not check them.
    fn new_headers<'py>(&self, tags: Argument<'_, 'py>) -> PyResult<Bound<'py, PyDict>> {
        let py = tags.py();
        let headers = imports(py)?.headers.bind(py).call1((tags,))?;
        headers.setattr(&imports(py)?.board_attribute, self.final_board())?;
        Ok(headers.cast_into()?)
    }
}

#[pymethods]
impl PyGame {
    /// The game that a board has played, with the tags that its PGN would have.
    #[staticmethod]
    fn from_board(board: &Board) -> PyResult<Self> {
        let mut record = Record::new(board.game());
        record.tags = tags::written_tags(&record.game, &[])?;
        Ok(record.into())
    }

    /// The tags, as a dict whose changes are kept. One that would change the game raises ValueError.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        if let Some(headers) = self.headers.with(|headers| headers.clone()) {
            return Ok(headers.bind(py).clone());
        }
        let tags = PyList::new(py, self.tags_as_read().collect::<Vec<_>>())?;
        let made = Arc::new(self.new_headers(&tags)?.unbind());
        // Another thread may have been quicker.
        let headers = self.headers.with(|headers| headers.get_or_insert(Arc::clone(&made)).clone());
        Ok(headers.bind(py).clone())
    }

    #[setter]
    fn set_headers(&self, tags: Argument) -> PyResult<()> {
        let old = self.headers(tags.py())?;
        // `game.headers |= …` assigns the dict that it has just changed.
        if !old.is(tags) {
            let new = self.new_headers(&old)?;
            new.call_method1("_replace", (tags,))?;
            self.headers.set(Some(Arc::new(new.unbind())));
        }
        Ok(())
    }

    /// A new board, before the first move.
    fn board(&self) -> Board {
        Board::starting_at(*self.read.game.start())
    }

    /// A new board, on which all the moves have been played.
    fn final_board(&self) -> Board {
        Board::from(self.read.game.clone())
    }

    /// A new list of the moves, without any variations.
    fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, self.read.game.moves())
    }

    /// The result by the rules, or else the one in the tags, or else "*".
    fn result(&self, py: Python) -> PyResult<String> {
        Ok(self.record(py)?.result().into())
    }

    /// The headers go beside the PGN, since the writer adds tags of its own.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let read_game = py.import("chessquito")?.getattr("read_game")?;
        (read_game, (self.__str__(py)?,), (self.headers(py)?.copy()?,)).into_pyobject(py)
    }

    #[pyo3(signature = (state, /))]
    fn __setstate__(&self, state: (Bound<PyDict>,)) -> PyResult<()> {
        let headers = self.new_headers(&state.0)?;
        self.headers.set(Some(Arc::new(headers.unbind())));
        Ok(())
    }

    fn __str__(&self, py: Python) -> PyResult<String> {
        Ok(self.record(py)?.to_string())
    }

    fn __repr__(&self, py: Python) -> PyResult<String> {
        let (rules, plies) = (self.read.game.start().rules(), self.read.game.moves().len());
        Ok(format!("<Game: {rules}, {}, {}>", counted(plies as u64, "ply"), self.result(py)?))
    }
}
