//! The text protocol and the solver as WebAssembly, with no books inside.
#![no_main]

mod books;
mod host;

use std::cell::RefCell;
use std::io;
use std::sync::atomic::{AtomicU32, Ordering};
use std::time::Duration;

use chessquito::protocol::{Host, Session, Solving, State};
use chessquito::{Book, BookError, Engine, Rules, Solver, Tablebases};

use crate::host::Event;

thread_local! {
    static SESSION: RefCell<Session> =
        RefCell::new(Session::new(engine(), Rules::default(), Worker));
    /// The answer to the last order, until the session takes it.
    static DELIVERY: RefCell<Option<Result<Book, String>>> = const { RefCell::new(None) };
}

/// Enough for the endings of six pieces. A page may be on a phone, and never gives memory back.
const TABLE_MEGABYTES: usize = 100;

fn engine() -> Engine {
    let mut engine = Engine::without_built_in_books();
    engine.set_tablebases(Some(Tablebases::new(TABLE_MEGABYTES)));
    engine
}

struct Worker;

impl Host for Worker {
    fn say(&self, lines: &str) -> io::Result<()> {
        lines.split('\n').for_each(|line| host::send(Event::Say, line));
        Ok(())
    }

    fn random_seed(&self) -> u64 {
        host::seed()
    }

    fn load_book(&self, _path: &str) -> Result<Book, BookError> {
        Err(io::Error::other("a Worker has no files").into())
    }

    fn start_solving(&self, rules: Rules) -> io::Result<Box<dyn Solving>> {
        host::send(Event::WantBook, books::key(rules));
        Ok(Box::new(Order))
    }

    fn has_one_thread(&self) -> bool {
        true
    }
}

struct Order;

impl Solving for Order {
    fn wait(&mut self, _patience: Duration) -> Option<io::Result<Book>> {
        // The network may come back, so the next search asks again.
        let interruption = |cause| io::Error::new(io::ErrorKind::Interrupted, cause);
        DELIVERY.take().map(|book| book.map_err(interruption))
    }
}

impl Drop for Order {
    fn drop(&mut self) {
        DELIVERY.take();
        host::send(Event::DropBook, "");
    }
}

/// Takes a line, and leaves it for `run`.
#[unsafe(no_mangle)]
extern "C" fn hear() -> bool {
    SESSION.with_borrow(|session| session.inbox().send(&host::input_text()));
    true
}

/// Does all that can be done. It fails once the session has ended.
#[unsafe(no_mangle)]
extern "C" fn run() -> bool {
    SESSION.with_borrow_mut(|session| matches!(session.run(), Ok(State::Waiting)))
}

/// Takes the book that the session ordered.
#[unsafe(no_mangle)]
extern "C" fn deliver() -> bool {
    DELIVERY.set(Some(books::from_input()));
    true
}

/// Takes the cause for which there is none.
#[unsafe(no_mangle)]
extern "C" fn refuse() -> bool {
    DELIVERY.set(Some(Err(host::input_text())));
    true
}

/// Tells each new percent that is done, and replies with the book for a key.
#[unsafe(no_mangle)]
extern "C" fn solve() -> bool {
    let rules = serde_json::from_str(&host::input_text()).expect("it is a key");
    let told = AtomicU32::new(0);
    let solver = Solver::new(rules).on_progress(|share| {
        let percent = (100.0 * share) as u32;
        if told.fetch_max(percent, Ordering::Relaxed) < percent {
            host::send(Event::Progress, percent.to_string());
        }
    });
    let solved = solver.run();
    host::reply(
        solved.as_ref().map(|solution| solution.book.as_bytes()).map_err(ToString::to_string),
    )
}
