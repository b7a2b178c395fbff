//! `/api/file`: one game of the file, or a page of those that pass a filter.

use std::io;

use chessquito_api::Error;
use chessquito_core::text::{excerpt, quote};
use chessquito_host::to_json;
use hyper::StatusCode;
use serde_json::{Value as Json, json};

use crate::pgn_file::PgnFile;
use crate::pgn_index::Entry;
use crate::refusal::{Refusal, unavailable};

const USUAL_COUNT: usize = 50;
const MAX_COUNT: usize = 500;
const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    number: Option<usize>,
    player: Option<String>,
    result: Option<String>,
    offset: Option<usize>,
    count: Option<usize>,
}

#[derive(Default, serde::Serialize)]
struct Page {
    /// All the games that pass the filter.
    total: usize,
    games: Vec<Json>,
}

pub fn answer(file: &PgnFile, request: &str) -> Result<String, Refusal> {
    let request = parse(request)?;
    match request.number {
        Some(number) => game(file, number),
        None => Ok(to_json(&filter(file, &request).map_err(unavailable)?)),
    }
}

fn parse(text: &str) -> Result<Request, Error> {
    let bad = |message| Error::new("bad-request", message);
    let request: Request = serde_json::from_str(text)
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

fn game(file: &PgnFile, number: usize) -> Result<String, Refusal> {
    let games = file.games();
    if !(1..=games).contains(&number) {
        let message = format!("there is no game {number}: the games are 1 to {games}");
        return Err(Error::new("no-game", message).into());
    }
    let content = file.index.content_of_game(number).map_err(unavailable)?;
    if content.get("error").is_some() {
        return Err(Refusal { status: StatusCode::BAD_REQUEST, json: to_json(&content) });
    }
    Ok(to_json(&content))
}

/// A player's whole name stands for that player alone, so "bot" does not bring in "bot 2".
fn filter(file: &PgnFile, request: &Request) -> io::Result<Page> {
    let wanted = excerpt(request.player.as_deref().unwrap_or_default().trim());
    if wanted.is_empty() {
        return page(file, request, |_| true);
    }
    let mut is_whole_name = false;
    let exact = page(file, request, |names| {
        let is_match = names.contains(&wanted.as_str());
        is_whole_name |= is_match;
        is_match
    })?;
    if is_whole_name {
        return Ok(exact);
    }
    let part = wanted.to_lowercase();
    page(file, request, |names| names.iter().any(|name| name.to_lowercase().contains(&part)))
}

/// `has_player` sees the names of every game, whatever its result.
fn page(
    file: &PgnFile,
    request: &Request,
    mut has_player: impl FnMut([&str; 2]) -> bool,
) -> io::Result<Page> {
    let (offset, count) = (request.offset.unwrap_or(0), request.count.unwrap_or(USUAL_COUNT));
    let mut page = Page::default();
    file.index.scan(file.games(), |number, entry| {
        let (names, result) = entry.summary.as_ref().map(|game| (game.names, game.result)).unzip();
        let has_result = request.result.is_none() || request.result.as_deref() == result;
        if has_player(names.unwrap_or_default()) && has_result {
            if page.total >= offset && page.games.len() < count {
                page.games.push(listed(file, number, &entry)?);
            }
            page.total += 1;
        }
        Ok(())
    })?;
    Ok(page)
}

fn listed(file: &PgnFile, number: usize, entry: &Entry) -> io::Result<Json> {
    let mut listed = match &entry.summary {
        Some(game) => {
            let [white, black] = game.names.map(|name| (!name.is_empty()).then_some(name));
            let names = json!({"white": white, "black": black});
            json!({"names": names, "result": game.result, "plies": game.plies})
        }
        None => file.index.content(entry.start)?,
    };
    listed["number"] = number.into();
    Ok(listed)
}
