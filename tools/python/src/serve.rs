//! The session behind `chessquito.serve`. It has threads of its own, so that `isready` and `stop`
//! are seen while Python thinks. Python's thread takes its questions, and gives the answers.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, Write};
use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Instant;

use chessquito::protocol::{Host, Inbox, Player, Session, State};
use chessquito::{Engine, Game, Move, Position, StopHandle};
use pyo3::prelude::*;

use crate::arguments::{self, Given, Keywords, wrong_type};
use crate::board::Board;
use crate::moves;
use crate::state::{Guarded, Lent};
use crate::waiting::{lock, receive};

/// What a GUI or a match allows for one move.
#[pyclass(module = "chessquito", frozen)]
pub struct Limits {
    limits: chessquito::Limits,
    position: Position,
    stop: StopHandle,
    start: Instant,
}

#[pymethods]
impl Limits {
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
        moves::legal_list(py, self.position, &self.limits.candidates)
    }

    /// Whether the time is up, or the caller has asked for the move.
    fn should_stop(&self) -> bool {
        self.stop.is_stopped() || self.limits.time.is_some_and(|time| self.start.elapsed() >= time)
    }

    fn __repr__(&self) -> String {
        let shown = |limit: Option<String>| limit.unwrap_or("None".into());
        let (depth, nodes) =
            (self.depth().map(|n| n.to_string()), self.nodes().map(|n| n.to_string()));
        let time = self.time().map(|seconds| format!("{seconds:.3}"));
        format!("<Limits: depth {}, nodes {}, time {}>", shown(depth), shown(nodes), shown(time))
    }
}

struct Question {
    game: Game,
    limits: Limits,
    reply: Sender<Move>,
}

struct Relay {
    name: String,
    author: String,
    output: Mutex<File>,
    /// `None` tells that the session has ended.
    questions: Sender<Option<Question>>,
}

impl Host for Relay {
    fn say(&self, lines: &str) -> io::Result<()> {
        lock(&self.output).write_all(format!("{lines}\n").as_bytes())
    }

    fn random_seed(&self) -> u64 {
        RandomState::new().hash_one(0)
    }

    fn player(&self) -> Option<&dyn Player> {
        Some(self)
    }
}

impl Player for Relay {
    fn name(&self) -> &str {
        &self.name
    }

    fn author(&self) -> &str {
        &self.author
    }

    fn choose(
        &self,
        game: &Game,
        limits: &chessquito::Limits,
        stop: &StopHandle,
    ) -> io::Result<Move> {
        let mut limits = Limits {
            limits: limits.clone(),
            position: *game.position(),
            stop: stop.clone(),
            start: Instant::now(),
        };
        if limits.limits.candidates.is_empty() {
            limits.limits.candidates = game.position().legal_moves();
        }
        let (reply, answer) = mpsc::channel();
        let _ = self.questions.send(Some(Question { game: game.clone(), limits, reply }));
        answer.recv().map_err(io::Error::other)
    }
}

/// A session on copies of stdin and stdout, so that Python can point its own elsewhere.
#[pyclass(module = "chessquito._native", frozen)]
pub struct Server {
    inbox: Inbox,
    questions: Lent<Receiver<Option<Question>>>,
    /// The function may leave its own board changed, so its answer is read on this one.
    open: Guarded<Option<(Board, Sender<Move>)>>,
}

#[pymethods]
impl Server {
    #[new]
    #[pyo3(signature = (name, author, variant, **house_rules))]
    fn new(
        name: String,
        author: String,
        variant: &str,
        house_rules: Option<Keywords>,
    ) -> PyResult<Self> {
        let rules = arguments::rules(variant, house_rules)?;
        let ([input, output], (asker, questions)) = (copy_streams()?, mpsc::channel());
        let relay = Relay { name, author, output: Mutex::new(output), questions: asker.clone() };
        let mut session = Session::new(Engine::new(), rules, relay);
        let [inbox, reader] = [(); 2].map(|()| session.inbox().clone());
        thread::Builder::new().spawn(move || {
            // It fails only if the other side has gone, or Python's, and then there is nobody to tell.
            while let Ok(State::Waiting) = session.run() {
                session.inbox().wait_for_line();
            }
            let _ = asker.send(None);
        })?;
        thread::Builder::new().spawn(move || reader.read_from(BufReader::new(input)))?;
        Ok(Self { inbox, questions: Lent::new(questions), open: Guarded::new(None) })
    }

    /// Waits until a move is wanted. It is None at the end of the session.
    fn question(&self, py: Python) -> PyResult<Option<(Board, Limits)>> {
        let question = self.questions.with(|questions| receive(py, questions))?.flatten();
        Ok(question.map(|Question { game, limits, reply }| {
            self.open.set(Some((Board::from(game.clone()), reply)));
            (Board::from(game), limits)
        }))
    }

    /// Gives the move for the last question.
    fn answer(&self, r#move: Given) -> PyResult<()> {
        let text =
            r#move.extract().map_err(|_| wrong_type("the answer", "a Move or its text", r#move))?;
        if let Some((board, reply)) = self.open.with(Option::take) {
            let _ = reply.send(board.read(text)?);
        }
        Ok(())
    }

    /// Ends the session, if it has not ended.
    fn close(&self) -> PyResult<()> {
        self.open.set(None);
        ["stop", "quit"].into_iter().for_each(|line| self.inbox.send(line));
        // The session stops waiting for an answer once its question is dropped.
        self.questions.with(|questions| {
            *questions = mpsc::channel().1;
            Ok(())
        })
    }
}

fn copy_streams() -> io::Result<[File; 2]> {
    #[cfg(unix)]
    let copies = {
        use std::os::fd::AsFd;
        [io::stdin().as_fd().try_clone_to_owned()?, io::stdout().as_fd().try_clone_to_owned()?]
    };
    #[cfg(windows)]
    let copies = {
        use std::os::windows::io::AsHandle;
        [
            io::stdin().as_handle().try_clone_to_owned()?,
            io::stdout().as_handle().try_clone_to_owned()?,
        ]
    };
    Ok(copies.map(File::from))
}
