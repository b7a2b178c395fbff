//! Games that are read from a text, one at a time.

use std::io::{self, BufReader, Cursor, Read};
use std::sync::Mutex;

use chessquito::{Language, ReadError, ReadErrorKind, Record};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyDict, PyList, PyString};

use crate::arguments::{self, Keywords, quoted, refusal, wrong_type};
use crate::board::Board;
use crate::moves;
use crate::waiting::lock;

const STRETCH: usize = 16 << 10;

/// A game that was read, with its tags and notes. str(game) is its PGN.
#[pyclass(module = "chessquito", frozen)]
pub struct Game {
    pub record: Record,
}

#[pymethods]
impl Game {
    /// A new dict of the tags.
    #[getter]
    fn headers<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let headers = PyDict::new(py);
        for (name, value) in &self.record.tags {
            headers.set_item(name, self.record.tag(name).unwrap_or(value))?;
        }
        Ok(headers)
    }

    /// What the reader had to assume, or None.
    #[getter]
    fn warning(&self) -> Option<String> {
        self.record.warning.map(|warning| warning.to_string())
    }

    /// A new board, before the first move.
    fn board(&self) -> Board {
        Board::starting_at(*self.record.game.start())
    }

    /// A new board, on which all the moves have been played.
    fn final_board(&self) -> Board {
        Board { game: self.record.game.clone() }
    }

    /// The moves, without any variations.
    fn mainline_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        moves::list(py, self.record.game.moves())
    }

    /// The result by the rules, or else the one that was recorded, or else "*".
    fn result(&self) -> &str {
        self.record.result()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("chessquito")?.getattr("read_game")?, (self.__str__(),)))
    }

    fn __str__(&self) -> String {
        self.record.to_string()
    }

    fn __repr__(&self) -> String {
        let game = &self.record.game;
        format!("<Game: {}, {} plies, {}>", game.start().rules(), game.moves().len(), self.result())
    }
}

/// A Python file, of text or of bytes. What it raises passes through the reader as an `io::Error`.
struct Stream {
    file: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
}

impl Stream {
    fn stretch(&self, py: Python) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let stretch = self.file.bind(py).call_method1("read", (STRETCH,))?;
        match (stretch.cast::<PyBytes>(), stretch.cast::<PyString>()) {
            (Ok(bytes), _) => Ok(bytes.as_bytes().into()),
            (_, Ok(text)) => Ok(text.to_str()?.into()),
            _ => Err(wrong_type("what a file reads", "text or bytes", &stretch)),
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread =
                Cursor::new(Python::attach(|py| self.stretch(py)).map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}

/// Each game of a file, or the ValueError that it is in its place.
#[pyclass(module = "chessquito._native")]
pub struct Games {
    /// The lock is there only because a Python object must be `Sync`.
    records: Mutex<Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>>,
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (file, variant, language, **house_rules))]
    fn new(
        file: Py<PyAny>,
        variant: Option<&str>,
        language: &Bound<PyString>,
        house_rules: Option<Keywords>,
    ) -> PyResult<Self> {
        let mut reading = arguments::reading(variant, house_rules)?;
        reading.language = match language.to_str()?.to_ascii_lowercase().as_str() {
            "en" => Language::English,
            "fr" => Language::French,
            _ => {
                return Err(refusal(format!(
                    "language must be en or fr, not {}",
                    quoted(language)
                )));
            }
        };
        let stream = BufReader::new(Stream { file, unread: Cursor::default() });
        Ok(Self { records: Mutex::new(Box::new(reading.games(stream))) })
    }

    fn __iter__(games: PyRef<Self>) -> PyRef<Self> {
        games
    }

    fn __next__(&mut self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let outcome = |record| match record {
            Ok(record) => Ok(Py::new(py, Game { record })?.into_any()),
            Err(ReadError { kind: ReadErrorKind::Io(error), .. }) => Err(error.into()),
            Err(error) => Ok(refusal(error).into_value(py).into_any()),
        };
        lock(&self.records).next().map(outcome).transpose()
    }
}
