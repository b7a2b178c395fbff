//! Closes a connection whose client keeps the server waiting, whether to send or to receive.

use std::pin::pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

const PATIENCE: Duration = Duration::from_secs(5);
const CHECK_INTERVAL: Duration = Duration::from_millis(500);

/// Since when it has been the client's turn. It is `None` while the server works.
#[derive(Clone)]
pub struct Watch(Arc<Mutex<Option<Instant>>>);

impl Watch {
    pub fn new() -> Self {
        Self(Arc::new(Mutex::new(Some(Instant::now()))))
    }

    /// Gives the client its time afresh.
    pub fn renew(&self) {
        *self.since() = Some(Instant::now());
    }

    /// Runs work for which the client is not to blame.
    pub async fn excuse<T>(&self, work: impl Future<Output = T>) -> T {
        *self.since() = None;
        let done = work.await;
        self.renew();
        done
    }

    fn since(&self) -> MutexGuard<'_, Option<Instant>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Runs a connection until it ends or stalls.
    pub async fn guard(self, connection: impl Future) {
        let mut connection = pin!(connection);
        while tokio::time::timeout(CHECK_INTERVAL, &mut connection).await.is_err()
            && self.since().is_none_or(|since| since.elapsed() < PATIENCE)
        {}
    }
}
