//! Passes each request to the library's API, to an engine or to the file, and gets the books that
//! they need.

use std::sync::Arc;

use chessquito_api as api;
use chessquito_api::{Context, Error, Request};
use chessquito_core::platform::cores;
use chessquito_core::{Book, IllegalMove, StopHandle, Value};
use chessquito_host::{Books, to_json};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::Incoming;
use serde_json::json;
use tokio::sync::Semaphore;

use crate::engines::{self, EngineRequest, Engines};
use crate::guard::Access;
use crate::pgn_file::PgnFile;
use crate::pgn_request;
use crate::refusal::{Refusal, unavailable};
use crate::solves::Solves;

const MAX_REQUEST_BYTES: usize = 256 * 1024;

/// One of [`api::ROUTES`]: its name, and whether it searches.
type LibraryRoute = (&'static str, bool);

#[derive(Clone, Copy)]
pub enum Route {
    Library(LibraryRoute),
    Progress,
    Local,
    File,
}

impl Route {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "progress" => Some(Self::Progress),
            "local" => Some(Self::Local),
            "file" => Some(Self::File),
            _ => api::ROUTES.iter().copied().find(|(own, _)| *own == name).map(Self::Library),
        }
    }
}

pub struct Routes {
    solves: Arc<Solves>,
    /// Each search has a table of its own, so this bounds the memory.
    searches: Arc<Semaphore>,
    engines: Arc<Engines>,
    file: Option<Arc<PgnFile>>,
}

/// When a client leaves, the future of its request is dropped, and this with it.
struct StopOnDrop(StopHandle);

impl Drop for StopOnDrop {
    fn drop(&mut self) {
        self.0.stop();
    }
}

impl Routes {
    pub fn new(books: Books, engines: Arc<Engines>, file: Option<Arc<PgnFile>>) -> Arc<Self> {
        Arc::new(Self {
            solves: Solves::new(books),
            searches: Arc::new(Semaphore::new(2 * cores())),
            engines,
            file,
        })
    }

    /// The JSON that answers a request.
    pub async fn answer(
        &self,
        route: Route,
        request: String,
        access: Access,
    ) -> Result<String, Refusal> {
        match route {
            Route::Progress => Ok(to_json(&json!({"solved": self.solves.share_done()}))),
            Route::Local => {
                access.require_token()?;
                let file = self.file.as_ref().map(|file| file.describe());
                Ok(to_json(&json!({"engines": self.engines.describe(), "file": file})))
            }
            Route::File => {
                access.require_token()?;
                let no_file = || Error::new("no-file", "the command line names no file");
                let file = self.file.clone().ok_or_else(no_file)?;
                let work =
                    tokio::task::spawn_blocking(move || pgn_request::answer(&file, &request));
                work.await.map_err(unavailable)?
            }
            Route::Library(route @ ("move", _)) => match EngineRequest::split(&request)? {
                (Some(asked), rest) => {
                    access.require_token()?;
                    self.ask_engine(asked, rest).await
                }
                (None, rest) => Ok(self.ask_library(route, rest).await?),
            },
            Route::Library(route) => Ok(self.ask_library(route, request).await?),
        }
    }

    /// `request` describes the game.
    async fn ask_engine(&self, asked: EngineRequest, request: String) -> Result<String, Refusal> {
        let opponent = self.engines.find(&asked.name)?;
        let game = Request::from_json(&request)?.record()?.game;
        if let Some(ending) = game.position().ending() {
            return Err(Error::from(IllegalMove::GameOver(ending)).into());
        }
        // This comes first, so that no solve runs on the engine's time, and its book is ready.
        let value = self.value_of(request).await;
        engines::ask(opponent, game, asked.seed, value, Arc::clone(&self.solves)).await
    }

    /// There is none if time or memory is short.
    async fn value_of(&self, request: String) -> Option<Value> {
        let analysis = self.ask_library(("analyse", true), request).await.ok()?;
        serde_json::from_str(&analysis).ok()
    }

    async fn ask_library(&self, route: LibraryRoute, request: String) -> Result<String, Error> {
        let answer = self.call(route, request.clone(), None).await;
        let Some(rules) = answer.as_ref().err().and_then(|error| error.details.rules) else {
            return answer;
        };
        // No permit is held meanwhile, so a solve delays only those who need it.
        let book = self.solves.book(rules).await.map_err(unavailable)?;
        self.call(route, request, Some(book)).await
    }

    async fn call(
        &self,
        (route, searches): LibraryRoute,
        request: String,
        book: Option<Arc<Book>>,
    ) -> Result<String, Error> {
        // A route that does not search takes no permit.
        let permit = Arc::clone(&self.searches)
            .acquire_many_owned(searches.into())
            .await
            .map_err(unavailable)?;
        let mut context = Context::new(fastrand::u64(..));
        context.engine.set_book(book);
        let _stop = StopOnDrop(context.stop.clone());
        let work = tokio::task::spawn_blocking(move || {
            let answer = api::call(route, &request, &mut context);
            // It is held until the search ends, even if the client has left by then.
            drop(permit);
            answer
        });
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
