//! The session behind `chessquito.serve`. It has threads of its own, so that `isready` and `stop`
//! are seen while Python thinks. Python's thread takes its requests, and gives the answers.

use std::fs::File;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufReader, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Instant;

use chessquito::protocol::{Host, Inbox, OptionKind, Player, SearchInfo, Session, State};
use chessquito::{Engine, Game, Limits, Move, StopHandle};
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;

use crate::arguments::{self, Argument, Kwargs, wrong_type};
use crate::board::Board;
use crate::limits::PyLimits;
use crate::moves;
use crate::options::{OptionValue, Options};
use crate::progress::{Reply, Reporter};
use crate::state::{Guarded, Lent, lock};
use crate::waiting::receive;

struct SearchRequest {
    game: Game,
    limits: Limits,
    stop: StopHandle,
    start: Instant,
    options: Vec<(String, OptionValue)>,
    reply: Sender<Reply>,
}

struct PythonPlayer {
    name: String,
    author: String,
    options: Options,
    output: Mutex<File>,
    /// `None` tells that the session has ended.
    requests: Sender<Option<SearchRequest>>,
}

impl Host for PythonPlayer {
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

impl Player for PythonPlayer {
    fn name(&self) -> &str {
        &self.name
    }

    fn author(&self) -> &str {
        &self.author
    }

    fn choose(&self, game: &Game, limits: &Limits, stop: &StopHandle) -> io::Result<Move> {
        self.choose_with_progress(game, limits, stop, &|_| ())
    }

    fn add_own_options<'a>(&'a self, options: &mut Vec<(&'a str, OptionKind)>) {
        options.extend(self.options.declared());
    }

    fn set_own_option(&self, name: &str, value: &str) -> Result<bool, String> {
        self.options.set(name, value)
    }

    fn choose_with_progress(
        &self,
        game: &Game,
        limits: &Limits,
        stop: &StopHandle,
        on_progress: &dyn Fn(&SearchInfo),
    ) -> io::Result<Move> {
        let mut limits = limits.clone();
        if limits.candidates.is_empty() {
            limits.candidates = game.position().legal_moves();
        }
        let (reply, replies) = mpsc::channel();
        let _ = self.requests.send(Some(SearchRequest {
            game: game.clone(),
            limits,
            stop: stop.clone(),
            start: Instant::now(),
            options: self.options.values(),
            reply,
        }));
        loop {
            match replies.recv().map_err(io::Error::other)? {
                Reply::Move(mv) => return Ok(mv),
                Reply::SearchInfo { progress, printed } => {
                    on_progress(&progress);
                    let _ = printed.send(());
                }
            }
        }
    }
}

/// A session on copies of stdin and stdout, so that Python can point its own elsewhere.
#[pyclass(module = "chessquito._native", frozen)]
pub struct Server {
    inbox: Inbox,
    requests: Lent<Receiver<Option<SearchRequest>>>,
    /// The function may leave its own board changed, so its answer is read in this game.
    pending: Guarded<Option<(Game, Arc<Sender<Reply>>)>>,
}

#[pymethods]
impl Server {
    #[new]
    #[pyo3(signature = (name, author, options, variant, **house_rules))]
    fn new(
        name: String,
        author: String,
        options: Argument,
        variant: &str,
        house_rules: Option<Kwargs>,
    ) -> PyResult<Self> {
        let rules = arguments::rules(variant, house_rules)?;
        let options = Options::declare(options)?;
        let [input, output] = duplicate_stdio()?;
        let (sender, requests) = mpsc::channel();
        let player = PythonPlayer {
            name,
            author,
            options,
            output: Mutex::new(output),
            requests: sender.clone(),
        };
        let mut session = Session::new(Engine::new(), rules, player);
        let inbox = session.inbox().clone();
        let reader = inbox.clone();
        thread::Builder::new().spawn(move || {
            // It fails only if the other side has gone, or Python's, and then there is nobody to tell.
            while let Ok(State::Waiting) = session.run() {
                session.inbox().wait_for_line();
            }
            let _ = sender.send(None);
        })?;
        thread::Builder::new().spawn(move || reader.read_from(BufReader::new(input)))?;
        Ok(Self { inbox, requests: Lent::new(requests), pending: Guarded::new(None) })
    }

    /// Waits until a move is wanted. It is None at the end of the session.
    fn next_request(&self, py: Python) -> PyResult<Option<(Board, PyLimits)>> {
        let request = self.requests.with(|requests| receive(py, requests))?.flatten();
        let Some(SearchRequest { game, limits, stop, start, options, reply }) = request else {
            return Ok(None);
        };
        let reply = Arc::new(reply);
        let limits = PyLimits {
            limits,
            position: *game.position(),
            stop,
            start,
            options: options.into_py_dict(py)?.unbind(),
            reporter: Reporter::new(&reply),
        };
        self.pending.set(Some((game.clone(), reply)));
        Ok(Some((Board::from(game), limits)))
    }

    /// Gives the move for the last request.
    fn reply(&self, r#move: Argument) -> PyResult<()> {
        let text =
            r#move.extract().map_err(|_| wrong_type("the answer", "a Move or its text", r#move))?;
        if let Some((game, reply)) = self.pending.with(Option::take) {
            let _ = reply.send(Reply::Move(moves::parse(&game, text)?));
        }
        Ok(())
    }

    /// Ends the session, if it has not ended.
    fn close(&self) -> PyResult<()> {
        self.pending.set(None);
        self.inbox.send("stop");
        self.inbox.send("quit");
        // The session stops waiting for an answer once its request is dropped.
        self.requests.with(|requests| {
            *requests = mpsc::channel().1;
            Ok(())
        })
    }
}

fn duplicate_stdio() -> io::Result<[File; 2]> {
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
