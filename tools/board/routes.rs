//! Passes requests to the library's API, and gets it the books that it asks for.

use std::sync::Arc;

use chessquito::api::{self, Context, Error};
use chessquito::internal::{Books, cores, to_json};
use chessquito::{Book, StopHandle};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use tokio::sync::Semaphore;

use crate::solves::Solves;

const MAX_REQUEST_BYTES: usize = 256 * 1024;
/// The server's own route, beside those of the library.
pub const PROGRESS: (&str, bool) = ("progress", false);

pub struct Routes {
    solves: Arc<Solves>,
    /// Each search has a table of its own, so this bounds the memory.
    searches: Arc<Semaphore>,
}

#[derive(serde::Serialize)]
struct Progress {
    solved: Option<f64>,
}

/// When a client leaves, the future of its request is dropped, and this with it.
struct StopOnDrop(StopHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

fn unavailable(cause: impl ToString) -> Error {
    Error::new("unavailable", cause)
}

impl Routes {
    pub fn new(books: Books) -> Arc<Self> {
        Arc::new(Self {
            solves: Solves::new(books),
            searches: Arc::new(Semaphore::new(2 * cores())),
        })
    }

    /// The JSON that answers a request for one of [`api::ROUTES`], or for [`PROGRESS`].
    pub async fn answer(
        &self,
        route: (&'static str, bool),
        request: String,
    ) -> Result<String, Error> {
        if route == PROGRESS {
            return Ok(to_json(&Progress { solved: self.solves.share_done() }));
        }
        let answer = self.call(route, request.clone(), None).await;
        let Some(rules) = answer.as_ref().err().and_then(|error| error.details.rules) else {
            return answer;
        };
        // No turn is held meanwhile, so a solve delays only those who need it.
        let book = self.solves.book(rules).await.map_err(unavailable)?;
        self.call(route, request, Some(book)).await
    }

    async fn call(
        &self,
        (route, searches): (&'static str, bool),
        request: String,
        book: Option<Arc<Book>>,
    ) -> Result<String, Error> {
        let turn = Arc::clone(&self.searches)
            .acquire_many_owned(searches.into())
            .await
            .map_err(unavailable)?;
        let mut context = Context::new(fastrand::u64(..));
        context.engine.set_book(book);
        let _stop = StopOnDrop(context.stop.clone());
        let work =
            tokio::task::spawn_blocking(move || (api::call(route, &request, &mut context), turn).0);
        work.await.map_err(unavailable)?
    }
}

pub async fn read(body: Incoming) -> Result<String, Error> {
    let bad = |cause: &dyn ToString| {
        Error::new("bad-request", format!("bad JSON: {}", cause.to_string()))
    };
    match Limited::new(body, MAX_REQUEST_BYTES).collect().await {
        Ok(body) => String::from_utf8(body.to_bytes().into()).map_err(|error| bad(&error)),
        Err(error) if error.is::<LengthLimitError>() => {
            let kilobytes = MAX_REQUEST_BYTES / 1024;
            Err(Error::new("large-request", format!("the request is larger than {kilobytes} KiB")))
        }
        Err(error) => Err(bad(&error)),
    }
}
