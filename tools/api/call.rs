//! The routes.

use std::time::Duration;

use chessquito_core::text::quote;
use chessquito_core::{
    Engine, IllegalMove, Language, Level, Limits, Move, MoveValue, Record, Rules, StopHandle,
    Theme, comparison,
};
use serde::Serialize;

use crate::print::sheet;
use crate::records::no_game;
use crate::{
    Analysis, Comparison, Error, Export, Game, Guide, Lesson, Listing, Planned, Puzzle, Request,
    Retries, Review, Sheet,
};

const MAX_SEARCH_TIME: Duration = Duration::from_secs(10);
const MAX_ON_A_SHEET: usize = 4 * sheet::PUZZLES_ON_A_PAGE;

/// The routes, each with whether it searches. The others answer at once.
pub const ROUTES: &[(&str, bool)] = &[
    ("game", false),
    ("import", false),
    ("analyse", true),
    ("move", true),
    ("review", true),
    ("puzzle", true),
    ("list", false),
    ("export", false),
    ("retries", true),
    ("plan", false),
    ("guide", false),
    ("lesson", false),
    ("sheet", true),
    ("compare", true),
];

/// What a [`call`] needs from its host.
#[non_exhaustive]
pub struct Context {
    /// The engine that searches. Give it a book when a call answers `needs-book`.
    pub engine: Engine,
    /// For a request that brings no seed. Change it between calls for varied play.
    pub seed: u64,
    /// Ends the next call early, for a caller who has left. That call puts a new one here.
    pub stop: StopHandle,
}

/// The engine's move.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Choice {
    /// In coordinates.
    #[serde(rename = "move")]
    pub mv: Move,
}

impl From<Move> for Choice {
    fn from(mv: Move) -> Self {
        Self { mv }
    }
}

/// Answers a [`Request`] in JSON with JSON. It never solves: where that is needed, the error's code
/// is `needs-book`, and the host decides how to get one.
///
/// ```
/// # mod chessquito { pub use chessquito_api as api; }
/// use chessquito::api::{Context, call};
///
/// let mut context = Context::new(1);
/// assert_eq!(call("move", "{}", &mut context)?, r#"{"move":"R@a1"}"#);
///
/// let error = call("game", r#"{"moves": ["Q@a1", "R@a1"]}"#, &mut context).unwrap_err();
/// assert_eq!((error.code, error.details.ply), ("occupied", Some(2)));
///
/// let error = call("analyse", r#"{"quiet_limit": 10}"#, &mut context).unwrap_err();
/// assert_eq!((error.code, error.details.rules.unwrap().quiet_limit()), ("needs-book", 10));
/// # Ok::<(), chessquito::api::Error>(())
/// ```
pub fn call(route: &str, request: &str, context: &mut Context) -> Result<String, Error> {
    let request = || Request::from_json(request);
    let stop = std::mem::take(&mut context.stop);
    // A puzzle has its limit in games, so that a seed always gives the same.
    if !matches!(route, "puzzle" | "sheet") {
        stop.stop_after(MAX_SEARCH_TIME);
    }
    match route {
        "game" => json(Game::new(&request()?.record()?)),
        "import" => json(import(&request()?)?),
        "list" => json(Listing::new(&request()?)?),
        "export" => json(Export::new(&request()?)?),
        "analyse" => json(context.analyse(&request()?, &stop)?),
        "move" => json(context.choose(&request()?, &stop)?),
        "review" => json(context.review(&request()?, &stop)?),
        "puzzle" => json(Puzzle::new(&context.puzzles(&request()?, 1, &stop)?[0])),
        "retries" => json(context.retries(&request()?, &stop)?),
        "compare" => json(context.compare(&request()?, &stop)?),
        "sheet" => json(context.sheet(&request()?, &stop)?),
        "plan" => {
            let request = request()?;
            json(Planned::new(request.game()?.position(), request.language()?)?)
        }
        "guide" => {
            let request = request()?;
            json(Guide::new(request.reading()?.rules, request.language()?)?)
        }
        "lesson" => json(Lesson::new(&request()?)?),
        _ => Err(Error::new("unknown-route", format!("there is no route {}", quote(route)))),
    }
}

fn json(answer: impl Serialize) -> Result<String, Error> {
    Ok(serde_json::to_string(&answer).expect("every key is a string"))
}

fn too_slow() -> Error {
    let seconds = MAX_SEARCH_TIME.as_secs();
    Error::new("too-slow", format!("the search would take more than {seconds} seconds"))
}

fn import(request: &Request) -> Result<Game, Error> {
    let record = request.reading()?.games_in(request.text()?).next();
    Ok(Game::new(&record.ok_or_else(no_game)??))
}

impl Context {
    /// With a new engine.
    pub fn new(seed: u64) -> Self {
        Self::with_engine(Engine::new(), seed)
    }

    /// With this engine.
    pub fn with_engine(engine: Engine, seed: u64) -> Self {
        Self { engine, seed, stop: StopHandle::new() }
    }

    fn engine_with_book(&mut self, rules: Rules) -> Result<&mut Engine, Error> {
        if self.engine.has_book(rules) {
            Ok(&mut self.engine)
        } else {
            Err(Error::needs_book(rules))
        }
    }

    fn analyse(&mut self, request: &Request, stop: &StopHandle) -> Result<Analysis, Error> {
        let position = *request.game()?.position();
        let analysis = self.engine_with_book(position.rules())?.analyse_until(&position, stop);
        Ok(Analysis::new(&position, &analysis.ok_or_else(too_slow)?))
    }

    fn choose(&mut self, request: &Request, stop: &StopHandle) -> Result<Choice, Error> {
        let position = *request.game()?.position();
        let number = request.level.unwrap_or(Level::PERFECT.number());
        let too_high =
            || Error::new("bad-request", format!("the level must be from 0 to 20, not {number}"));
        let level = Level::new(number).ok_or_else(too_high)?;
        if let Some(ending) = position.ending() {
            return Err(IllegalMove::GameOver(ending).into());
        } else if level.needs_book() {
            self.engine_with_book(position.rules())?;
        }
        let seed = request.seed.unwrap_or(self.seed);
        let mut limits = Limits::default();
        (limits.level, limits.seed) = (level, seed);
        let report = self.engine.search(&position, &limits, stop, |_| ());
        Ok(report.expect("the game goes on").best_move().into())
    }

    fn review(&mut self, request: &Request, stop: &StopHandle) -> Result<Review, Error> {
        let record = Record::new(request.game()?);
        let engine = self.engine_with_book(record.game.start().rules())?;
        let chosen = record.game.after(request.opening_plies.unwrap_or(0));
        let mut review = engine.review_until(&chosen, stop).ok_or_else(too_slow)?;
        let language = request.language()?;
        // A review comes with its reasons in English and to the mover, and choosing one takes a search.
        if language != Language::English || request.player.is_some() {
            for verdict in &mut review.verdicts {
                verdict.write_reason(language, request.player);
            }
        }
        Ok(Review::new(&record, &review))
    }

    fn retries(&mut self, request: &Request, stop: &StopHandle) -> Result<Retries, Error> {
        let (game, language) = (request.game()?, request.language()?);
        let engine = self.engine_with_book(game.start().rules())?;
        let opening = request.opening_plies.unwrap_or(0);
        let mut retries = engine.retries_until(&game.after(opening), stop).ok_or_else(too_slow)?;
        for retry in &mut retries {
            retry.ply += opening;
            retry.verdict.write_reason(language, request.player);
        }
        Ok(Retries::new(retries))
    }

    fn compare(&mut self, request: &Request, stop: &StopHandle) -> Result<Comparison, Error> {
        let position = *request.game()?.position();
        let missing = || Error::new("bad-request", "the field \"pair\" is missing");
        let pair = request.pair.as_ref().ok_or_else(missing)?;
        let analysis = self.engine_with_book(position.rules())?.analyse_until(&position, stop);
        let moves = analysis.ok_or_else(too_slow)?.moves;
        let valued = |text: &str| -> Result<MoveValue, Error> {
            let mv = request.reading()?.game_from(Some(position), &[text])?.moves()[0];
            Ok(*moves.iter().find(|own| own.mv == mv).expect("every legal move has a value"))
        };
        let pair = [valued(&pair[0])?, valued(&pair[1])?];
        Ok(Comparison { text: comparison(&position, pair, request.language()?, request.player) })
    }

    fn sheet(&mut self, request: &Request, stop: &StopHandle) -> Result<Sheet, Error> {
        let count = request.count.unwrap_or(sheet::PUZZLES_ON_A_PAGE);
        if !(1..=MAX_ON_A_SHEET).contains(&count) {
            let message = format!("the count must be from 1 to {MAX_ON_A_SHEET}, not {count}");
            return Err(Error::new("bad-request", message));
        }
        let (puzzles, seed) =
            (self.puzzles(request, count, stop)?, request.seed.unwrap_or(self.seed));
        let theme = request.theme.as_deref().and_then(Theme::named);
        Ok(Sheet { html: sheet::html(&puzzles, theme, seed, request.language()?) })
    }

    fn puzzles(
        &mut self,
        request: &Request,
        count: usize,
        stop: &StopHandle,
    ) -> Result<Vec<chessquito_core::Puzzle>, Error> {
        let rules = request.reading()?.rules;
        let mut puzzles = request.puzzles(rules, self.seed)?;
        let none = || {
            let lengths = request.plies.map(|[least, most]| format!("{least} to {most} plies"));
            Error::new(
                "no-puzzle",
                format!("found no puzzle of {}", lengths.unwrap_or("that sort".into())),
            )
        };
        let engine = self.engine_with_book(rules)?;
        (0..count).map(|_| puzzles.find_until(engine, stop).ok_or_else(none)).collect()
    }
}
