//! Games that are read from a text, one at a time.

use std::io::{self, BufReader, Cursor, Read};

use chessquito::{Language, ReadError, ReadErrorKind, Record};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyString};

use crate::arguments::{self, Kwargs, quoted, value_error, wrong_type};
use crate::game::PyGame;
use crate::state::Lent;

const BUFFER_BYTES: usize = 16 << 10;

/// A Python file, of text or of bytes. What it raises passes through the reader as an `io::Error`.
struct Stream {
    file: Py<PyAny>,
    unread: Cursor<Vec<u8>>,
}

impl Stream {
    fn read_chunk(&self, py: Python) -> PyResult<Vec<u8>> {
        py.check_signals()?;
        let chunk = self.file.bind(py).call_method1("read", (BUFFER_BYTES,))?;
        match (chunk.cast::<PyBytes>(), chunk.cast::<PyString>()) {
            (Ok(bytes), _) => Ok(bytes.as_bytes().into()),
            (_, Ok(text)) => Ok(text.to_str()?.into()),
            _ => Err(wrong_type("what a file reads", "text or bytes", &chunk)),
        }
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            self.unread =
                Cursor::new(Python::attach(|py| self.read_chunk(py)).map_err(io::Error::other)?);
        }
        self.unread.read(buffer)
    }
}

/// Each game of a file, or the ValueError that it is in its place.
#[pyclass(module = "chessquito._native", frozen)]
pub struct Games {
    records: Lent<Box<dyn Iterator<Item = Result<Record, ReadError>> + Send>>,
}

#[pymethods]
impl Games {
    #[new]
    #[pyo3(signature = (file, variant, language, **house_rules))]
    fn new(
        file: Py<PyAny>,
        variant: Option<&str>,
        language: &Bound<PyString>,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Self> {
        let mut reading = arguments::reading(variant, house_rules)?;
        reading.language = match language.to_str()?.to_ascii_lowercase().as_str() {
            "en" => Language::English,
            "fr" => Language::French,
            _ => {
                return Err(value_error(format!(
                    "language must be en or fr, not {}",
                    quoted(language)
                )));
            }
        };
        let stream = BufReader::new(Stream { file, unread: Cursor::default() });
        Ok(Self { records: Lent::new(Box::new(reading.games(stream))) })
    }

    fn __iter__(games: Py<Self>) -> Py<Self> {
        games
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        self.records.with(|records| match records.next() {
            None => Ok(None),
            Some(Ok(record)) => Ok(Some(Py::new(py, PyGame::from(record))?.into_any())),
            Some(Err(ReadError { kind: ReadErrorKind::Io(error), .. })) => Err(error.into()),
            Some(Err(error)) => Ok(Some(value_error(error).into_value(py).into_any())),
        })
    }
}
