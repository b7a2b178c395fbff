//! Solves house rules for the requests that wait for them: one set at a time, and only while wanted.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use chessquito_core::platform::cores;
use chessquito_core::{Book, Rules, Solver, StopHandle};
use chessquito_host::Books;
use tokio::sync::{Semaphore, watch};
use tokio::task::spawn_blocking;

/// A page drops its question at every move, and at once asks the next.
const GRACE: Duration = Duration::from_secs(1);

type SolveResult = Result<Arc<Book>, String>;
/// Each request that waits holds a receiver.
type Order = watch::Sender<Option<SolveResult>>;

pub struct Solves {
    books: Books,
    orders: Mutex<Vec<(Rules, Order)>>,
    turn: Semaphore,
    share_done: Mutex<Option<f64>>,
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Solves {
    pub fn new(books: Books) -> Arc<Self> {
        let (orders, share_done) = (Mutex::default(), Mutex::default());
        Arc::new(Self { books, orders, turn: Semaphore::new(1), share_done })
    }

    pub fn books(&self) -> &Books {
        &self.books
    }

    /// How far the solve that is running has come, from 0 to 1.
    pub fn share_done(&self) -> Option<f64> {
        *lock(&self.share_done)
    }

    /// The book for these rules. Dropping the future withdraws the order.
    pub async fn book(self: &Arc<Self>, rules: Rules) -> SolveResult {
        let own = Arc::clone(self);
        if let Ok(Some(book)) = spawn_blocking(move || own.books.kept(rules)).await {
            return Ok(book);
        }
        loop {
            // An order closes with no outcome if it was given up just as this request came.
            if let Ok(outcome) = self.order(rules.essential()).wait_for(Option::is_some).await
                && let Some(outcome) = &*outcome
            {
                return outcome.clone();
            }
        }
    }

    fn order(self: &Arc<Self>, rules: Rules) -> watch::Receiver<Option<SolveResult>> {
        let mut orders = lock(&self.orders);
        if let Some((_, order)) = orders.iter().find(|(own, _)| *own == rules) {
            return order.subscribe();
        }
        let (order, waiter) = watch::channel(None);
        orders.push((rules, order.clone()));
        tokio::spawn(Arc::clone(self).fill(rules, order));
        waiter
    }

    async fn fill(self: Arc<Self>, rules: Rules, order: Order) {
        let _turn = self.turn.acquire().await;
        if !order.is_closed() {
            let (own, watched) = (Arc::clone(&self), order.clone());
            let solved = spawn_blocking(move || own.solve(rules, &watched)).await;
            order.send_replace(solved.unwrap_or_else(|error| Some(Err(error.to_string()))));
        }
        *lock(&self.share_done) = None;
        lock(&self.orders).retain(|(own, _)| *own != rules);
    }

    /// It is `None` if everybody has left.
    fn solve(&self, rules: Rules, order: &Order) -> Option<SolveResult> {
        let (stop, last_wanted) = (StopHandle::new(), Mutex::new(Instant::now()));
        let solver = Solver::new(rules).threads(cores()).stop_with(&stop).on_progress(|share| {
            *lock(&self.share_done) = Some(share);
            if !order.is_closed() {
                *lock(&last_wanted) = Instant::now();
            } else if lock(&last_wanted).elapsed() > GRACE {
                stop.stop();
            }
        });
        let book = self.books.kept_or(rules, || solver.run()).map_err(|error| error.to_string());
        (book.is_ok() || !stop.is_stopped()).then_some(book)
    }
}
