//! `/api/file`: one game of the file, or a page of those that pass a filter.

use std::io;

use chessquito_api::Error;
use chessquito_core::text::{excerpt, quote};
use chessquito_host::to_json;
use hyper::StatusCode;
use serde_json::{Value as Json, json};
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::pgn_file::PgnFile;
use crate::pgn_index::Entry;
use crate::refusal::{Refusal, unavailable};

const USUAL_COUNT: usize = 50;
const MAX_COUNT: usize = 500;
const RESULTS: [&str; 6] = ["1-0", "0-1", "1/2-1/2", "*", "won", "lost"];

#[derive(Default, serde::Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Request {
    number: Option<usize>,
    player: Option<String>,
    result: Option<String>,
    offset: Option<usize>,
    count: Option<usize>,
}

impl Request {
    fn player(&self) -> String {
        excerpt(self.player.as_deref().unwrap_or_default().trim())
    }

    /// Whether a game passes the filter, given whether White and Black are the player asked for.
    fn admits(&self, [is_white, is_black]: [bool; 2], result: Option<&str>) -> bool {
        match (self.result.as_deref(), result) {
            (Some("won"), Some("1-0")) | (Some("lost"), Some("0-1")) => is_white,
            (Some("won"), Some("0-1")) | (Some("lost"), Some("1-0")) => is_black,
            (wanted, _) => (is_white || is_black) && (wanted.is_none() || wanted == result),
        }
    }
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
        return Err(bad(format!(
            "the result must be 1-0, 0-1, 1/2-1/2, *, won or lost, not {result}"
        )));
    }
    if matches!(request.result.as_deref(), Some("won" | "lost")) && request.player().is_empty() {
        return Err(bad("the results won and lost need a player".into()));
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
    let wanted = request.player();
    if wanted.is_empty() {
        return page(file, request, |_| true);
    }
    let mut is_whole_name = false;
    let exact = page(file, request, |name| {
        is_whole_name |= name == wanted;
        name == wanted
    })?;
    if is_whole_name {
        return Ok(exact);
    }
    let part = folded(&wanted);
    page(file, request, |name| folded(name).contains(&part))
}

/// In lower case, and with no accents.
fn folded(name: &str) -> String {
    name.nfd().filter(|&letter| !is_combining_mark(letter)).flat_map(char::to_lowercase).collect()
}

/// `is_player` sees the names of every game, whatever its result.
fn page(
    file: &PgnFile,
    request: &Request,
    mut is_player: impl FnMut(&str) -> bool,
) -> io::Result<Page> {
    let (offset, count) = (request.offset.unwrap_or(0), request.count.unwrap_or(USUAL_COUNT));
    let mut page = Page::default();
    file.index.scan(file.games(), |number, entry| {
        let (names, result) = entry.summary.as_ref().map(|game| (game.names, game.result)).unzip();
        if request.admits(names.unwrap_or_default().map(&mut is_player), result) {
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
            let termination: Json = serde_json::from_str(game.termination)?;
            json!({"names": names, "result": game.result, "plies": game.plies, "termination": termination})
        }
        None => file.index.content(entry.start)?,
    };
    listed["number"] = number.into();
    Ok(listed)
}
