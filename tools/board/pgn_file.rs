//! The PGN file of the command line. It is read in the background, and served a page at a time.

use std::collections::BTreeSet;
use std::io;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use chessquito::api::Error;
use chessquito::internal::{Input, excerpt, quote, to_json, warn};
use chessquito::{Language, ReadError, ReadErrorKind, Reading, Record};
use hyper::StatusCode;
use serde_json::{Value as Json, json};

use crate::pgn_index::{self, Entry, PgnIndex};
use crate::refusal::{Refusal, unavailable};

const MAX_PLAYERS: usize = 1000;
const USUAL_COUNT: usize = 50;
const MAX_COUNT: usize = 500;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub struct PgnFile {
    name: String,
    index: PgnIndex,
    progress: Mutex<Progress>,
}

/// What has been read so far.
#[derive(Default)]
struct Progress {
    games: usize,
    players: BTreeSet<String>,
    is_complete: bool,
    /// Why the reading ended before the file did.
    error: Option<String>,
}

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    number: Option<usize>,
    player: Option<String>,
    result: Option<String>,
    offset: Option<usize>,
    count: Option<usize>,
}

/// The games that pass a filter.
struct Page {
    total: usize,
    games: Vec<Json>,
}

fn ends_reading(error: &ReadError) -> bool {
    matches!(error.kind, ReadErrorKind::Io(_) | ReadErrorKind::Binary)
}

impl PgnFile {
    /// Waits for the first game, so that a wrong file is an error at once.
    pub fn open(path: &Path, language: Language) -> Result<Arc<Self>> {
        let Input { reader, bar } = Input::open(path)?;
        // The page shows the progress.
        bar.finish_and_clear();
        let mut reading = Reading::default();
        reading.language = language;
        let mut games = reading.games(reader).peekable();
        match games.peek() {
            None => bail!("{path:?} holds no game"),
            Some(Err(error)) if ends_reading(error) => {
                bail!("cannot read {path:?}: {}", error.kind)
            }
            Some(_) => {}
        }
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        let file = Arc::new(Self { name, index: PgnIndex::new()?, progress: Mutex::default() });
        let own = Arc::clone(&file);
        std::thread::Builder::new().spawn(move || own.read_all(games))?;
        Ok(file)
    }

    fn read_all(&self, mut games: impl Iterator<Item = Result<Record, ReadError>>) {
        let error = games.try_for_each(|game| self.add(game)).err();
        let error = error.map(|error| format!("the rest of the file is left out: {error:#}"));
        if let Some(error) = &error {
            warn(format_args!("warning: {error}"));
        }
        let mut progress = self.progress();
        (progress.is_complete, progress.error) = (true, error);
    }

    fn add(&self, game: Result<Record, ReadError>) -> Result<()> {
        let game = match game {
            Err(error) if ends_reading(&error) => return Err(error.into()),
            game => game,
        };
        let names = game.as_ref().map(pgn_index::names).unwrap_or_default();
        self.index.add(game).context("cannot write to a temporary file")?;
        let mut progress = self.progress();
        progress.games += 1;
        for name in names {
            if !name.is_empty() && progress.players.len() < MAX_PLAYERS {
                progress.players.insert(name);
            }
        }
        Ok(())
    }

    fn progress(&self) -> MutexGuard<'_, Progress> {
        self.progress.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn describe(&self) -> Json {
        let progress = self.progress();
        json!({
            "name": self.name,
            "games": progress.games,
            "players": progress.players,
            "complete": progress.is_complete,
            "error": progress.error,
        })
    }

    /// The JSON of one game, or of a page of the list.
    pub fn answer(&self, request: &str) -> Result<String, Refusal> {
        let request = Request::parse(request)?;
        match request.number {
            Some(number) => self.game(number),
            None => {
                let page = self.filter(&request).map_err(unavailable)?;
                Ok(to_json(&json!({"total": page.total, "games": page.games})))
            }
        }
    }

    fn game(&self, number: usize) -> Result<String, Refusal> {
        let games = self.progress().games;
        if !(1..=games).contains(&number) {
            let message = format!("there is no game {number}: the games are 1 to {games}");
            return Err(Error::new("no-game", message).into());
        }
        let mut start = 0;
        let scanned = self.index.scan(number, |_, entry| {
            start = entry.start;
            Ok(())
        });
        let content = scanned.and_then(|()| self.index.content(start)).map_err(unavailable)?;
        if content.get("error").is_some() {
            return Err(Refusal { status: StatusCode::BAD_REQUEST, json: to_json(&content) });
        }
        Ok(to_json(&content))
    }

    /// A player's whole name stands for that player alone, so "bot" does not bring in "bot 2".
    fn filter(&self, request: &Request) -> io::Result<Page> {
        let wanted = excerpt(request.player.as_deref().unwrap_or_default().trim());
        if wanted.is_empty() {
            return self.page(request, |_| true);
        }
        let has_player = |entry: &Entry, is_wanted: &dyn Fn(&str) -> bool| {
            entry.summary.as_ref().is_some_and(|game| game.names.into_iter().any(is_wanted))
        };
        let mut is_whole_name = false;
        let exact = self.page(request, |entry| {
            let is_match = has_player(entry, &|name| name == wanted);
            is_whole_name |= is_match;
            is_match
        })?;
        if is_whole_name {
            return Ok(exact);
        }
        let part = wanted.to_lowercase();
        self.page(request, |entry| has_player(entry, &|name| name.to_lowercase().contains(&part)))
    }

    /// Of the games that `has_player` accepts, those with the request's result, from its offset.
    fn page(
        &self,
        request: &Request,
        mut has_player: impl FnMut(&Entry) -> bool,
    ) -> io::Result<Page> {
        let (offset, count) = (request.offset.unwrap_or(0), request.count.unwrap_or(USUAL_COUNT));
        let mut page = Page { total: 0, games: Vec::new() };
        let games = self.progress().games;
        self.index.scan(games, |number, entry| {
            let result = entry.summary.as_ref().map(|game| game.result);
            if has_player(&entry)
                && (request.result.is_none() || request.result.as_deref() == result)
            {
                if page.total >= offset && page.games.len() < count {
                    page.games.push(self.listed(number, &entry)?);
                }
                page.total += 1;
            }
            Ok(())
        })?;
        Ok(page)
    }

    fn listed(&self, number: usize, entry: &Entry) -> io::Result<Json> {
        let mut listed = match &entry.summary {
            Some(game) => {
                let [white, black] = game.names.map(|name| (!name.is_empty()).then_some(name));
                let names = json!({"white": white, "black": black});
                json!({"names": names, "result": game.result, "plies": game.plies})
            }
            None => self.index.content(entry.start)?,
        };
        listed["number"] = number.into();
        Ok(listed)
    }
}

impl Request {
    fn parse(text: &str) -> Result<Self, Error> {
        let bad = |message| Error::new("bad-request", message);
        let request: Self = serde_json::from_str(text)
            .map_err(|error| bad(format!("bad JSON: {}", excerpt(&error.to_string()))))?;
        if let Some(result) = request.result.as_deref().filter(|result| !RESULTS.contains(result)) {
            let result = quote(result);
            return Err(bad(format!("the result must be 1-0, 0-1, 1/2-1/2 or *, not {result}")));
        }
        if let Some(count) = request.count.filter(|&count| count > MAX_COUNT) {
            return Err(bad(format!("the count must be at most {MAX_COUNT}, not {count}")));
        }
        Ok(request)
    }
}
