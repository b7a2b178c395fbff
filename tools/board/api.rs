//! The JSON API. It keeps no games: each request brings its own. `docs/board.md` describes it.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, anyhow};
use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::State;
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, post};
use chessquito::internal::puzzle::Puzzles;
use chessquito::internal::review::review_within;
use chessquito::internal::shared::{Books, cores, json as shared_json};
use chessquito::internal::{Language, Reading, pgn};
use chessquito::{Engine, Game, Level, Rules, Variant};
use serde::Deserialize;
use serde_json::{Value as Json, json};
use tokio::sync::Semaphore;

use crate::views;

const MAX_REQUEST_BYTES: usize = 256 * 1024;
const MAX_SEARCH_TIME: Duration = Duration::from_secs(10);

/// An error for the client: `{"error": "…"}`.
pub struct Refusal(pub StatusCode, pub String);

impl<E: Into<anyhow::Error>> From<E> for Refusal {
    fn from(error: E) -> Self {
        Self(StatusCode::BAD_REQUEST, format!("{:#}", error.into()))
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, as_response(&json!({"error": self.1}))).into_response()
    }
}

fn as_response(json: &Json) -> Response {
    ([(header::CONTENT_TYPE, "application/json")], json.to_string()).into_response()
}

fn unavailable(cause: impl ToString) -> Refusal {
    Refusal(StatusCode::SERVICE_UNAVAILABLE, cause.to_string())
}

fn too_slow() -> Refusal {
    unavailable(format!("the search would take more than {} seconds", MAX_SEARCH_TIME.as_secs()))
}

/// The body of any request. Each route reads the fields that it needs.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Query {
    variant: Option<String>,
    quiet_limit: Option<i64>,
    pawn_value: Option<i64>,
    king_placement: Option<String>,
    fen: Option<String>,
    moves: Vec<String>,
    level: Option<u8>,
    seed: Option<u64>,
    plies: Option<[u8; 2]>,
    text: Option<String>,
    french: bool,
}

impl Query {
    fn reading(&self) -> anyhow::Result<Reading> {
        let variant: Option<Variant> = self.variant.as_deref().map(str::parse).transpose()?;
        let mut rules = Rules::new(variant.unwrap_or_default());
        let [limit, pawn] = [self.quiet_limit, self.pawn_value]
            .map(|number| number.map(|number| number.to_string()));
        for (name, value) in
            [("QuietLimit", &limit), ("PawnValue", &pawn), ("KingPlacement", &self.king_placement)]
        {
            if let Some(value) = value {
                rules = rules.with_house_rule(name, value)?;
            }
        }
        Ok(Reading {
            variant,
            rules,
            language: if self.french { Language::French } else { Language::English },
        })
    }

    fn game(&self) -> anyhow::Result<Game> {
        let moves: Vec<&str> = self.moves.iter().map(String::as_str).collect();
        Ok(self.reading()?.game(self.fen.as_deref(), &moves)?)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..))
    }
}

struct Server {
    books: Books,
    /// Each search has a table of its own, so this bounds the memory.
    searches: Arc<Semaphore>,
}

type Handler = fn(&Books, &Query) -> Result<Json, Refusal>;

pub fn routes(books: Books) -> Router {
    Router::new()
        .route("/api/game", route(game, false))
        .route("/api/import", route(import, false))
        .route("/api/analyse", route(analyse, true))
        .route("/api/move", route(choose, true))
        .route("/api/review", route(review, true))
        .route("/api/puzzle", route(puzzle, true))
        .with_state(Arc::new(Server { books, searches: Arc::new(Semaphore::new(2 * cores())) }))
}

fn route(handler: Handler, searches: bool) -> MethodRouter<Arc<Server>> {
    post(async move |State(server): State<Arc<Server>>, body: Body| -> Result<Response, Refusal> {
        let too_large = format!("the request is larger than {} KiB", MAX_REQUEST_BYTES / 1024);
        let bytes = to_bytes(body, MAX_REQUEST_BYTES)
            .await
            .map_err(|_| Refusal(StatusCode::PAYLOAD_TOO_LARGE, too_large))?;
        let query: Query = serde_json::from_slice(&bytes).context("bad JSON")?;
        let turn = Arc::clone(&server.searches).acquire_many_owned(searches.into()).await?;
        // The turn goes with the search, which runs on even if the client leaves.
        let work = tokio::task::spawn_blocking(move || (handler(&server.books, &query), turn).0);
        Ok(as_response(&work.await.map_err(unavailable)??))
    })
}

fn exact_engine(books: &Books, rules: Rules) -> Result<Engine, Refusal> {
    books.engine(rules).map_err(unavailable)
}

fn game(_: &Books, query: &Query) -> Result<Json, Refusal> {
    Ok(views::game(&pgn::Record::new(query.game()?)))
}

fn import(_: &Books, query: &Query) -> Result<Json, Refusal> {
    Ok(views::game(&read_text(query)?))
}

/// A FEN, or the first game of a PGN text. A bare list of moves is PGN too.
fn read_text(query: &Query) -> anyhow::Result<pgn::Record> {
    let text = query
        .text
        .as_deref()
        .context("the field \"text\" is missing")?
        .trim_start_matches('\u{feff}')
        .trim();
    let is_fen = text.split_whitespace().next().is_some_and(|word| word.contains('/'));
    let record = match query.reading()? {
        reading if is_fen => reading.line(text).transpose()?.map(pgn::Record::new),
        reading => pgn::Reader::new(text.as_bytes(), reading).next().transpose()?,
    };
    record.context("the text holds no game")
}

fn analyse(books: &Books, query: &Query) -> Result<Json, Refusal> {
    let position = *query.game()?.position();
    let analysis =
        exact_engine(books, position.rules())?.analyse_within(&position, MAX_SEARCH_TIME);
    Ok(shared_json::analysis(&position, &analysis.ok_or_else(too_slow)?))
}

fn choose(books: &Books, query: &Query) -> Result<Json, Refusal> {
    let position = *query.game()?.position();
    let number = query.level.unwrap_or(Level::PERFECT.number());
    let level = Level::new(number)
        .ok_or_else(|| anyhow!("the level must be from 0 to 20, not {number}"))?;
    check_ongoing(&position)?;
    let mut engine = if level == Level::PERFECT {
        exact_engine(books, position.rules())?
    } else {
        Engine::new()
    };
    let chosen = engine.choose_move_within(&position, level, query.seed(), MAX_SEARCH_TIME);
    Ok(json!({"move": chosen.map(|mv| mv.to_string())}))
}

fn check_ongoing(position: &chessquito::Position) -> anyhow::Result<()> {
    position.ending().map_or(Ok(()), |ending| Err(chessquito::IllegalMove::GameOver(ending).into()))
}

fn review(books: &Books, query: &Query) -> Result<Json, Refusal> {
    let record = pgn::Record::new(query.game()?);
    let mut engine = exact_engine(books, record.game.start().rules())?;
    let review = review_within(&mut engine, &record.game, MAX_SEARCH_TIME).ok_or_else(too_slow)?;
    Ok(shared_json::review(&record, &review))
}

fn puzzle(books: &Books, query: &Query) -> Result<Json, Refusal> {
    let rules = query.reading()?.rules;
    let lengths = query.plies.map_or(Puzzles::USUAL_PLIES, |[low, high]| low..=high);
    let mut engine = exact_engine(books, rules)?;
    let found = Puzzles::new(rules, lengths.clone(), query.seed()).find(&mut engine);
    let none = || anyhow!("found no puzzle of {} to {} plies", lengths.start(), lengths.end());
    Ok(shared_json::puzzle(&found.ok_or_else(none)?))
}
