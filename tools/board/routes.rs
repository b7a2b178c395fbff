//! Passes requests to the library's API, and gets it the books that it asks for.

use std::sync::Arc;

use chessquito::api::{self, Context, Error};
use chessquito::internal::{Books, cores};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use tokio::sync::Semaphore;

const MAX_REQUEST_BYTES: usize = 256 * 1024;

pub struct Routes {
    books: Books,
    /// Each search has a table of its own, so this bounds the memory.
    searches: Arc<Semaphore>,
}

fn unavailable(cause: impl ToString) -> Error {
    Error::new("unavailable", cause)
}

impl Routes {
    pub fn new(books: Books) -> Arc<Self> {
        Arc::new(Self { books, searches: Arc::new(Semaphore::new(2 * cores())) })
    }

    /// The JSON that answers a request for one of [`api::ROUTES`].
    pub async fn answer(
        self: Arc<Self>,
        (route, searches): (&'static str, bool),
        body: Incoming,
    ) -> Result<String, Error> {
        let request = read(body).await?;
        let turn = Arc::clone(&self.searches)
            .acquire_many_owned(searches.into())
            .await
            .map_err(unavailable)?;
        // The turn goes with the search, which runs on even if the client leaves.
        let work = tokio::task::spawn_blocking(move || (self.call(route, &request), turn).0);
        work.await.map_err(unavailable)?
    }

    fn call(&self, route: &str, request: &str) -> Result<String, Error> {
        let mut context = Context::new(fastrand::u64(..));
        api::call(route, request, &mut context).or_else(|error| {
            let Some(rules) = error.details.rules else { return Err(error) };
            self.books.equip(&mut context.engine, rules).map_err(unavailable)?;
            api::call(route, request, &mut context)
        })
    }
}

async fn read(body: Incoming) -> Result<String, Error> {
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
