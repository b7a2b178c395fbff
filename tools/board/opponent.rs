//! One engine of the command line. Its process is kept from move to move.

use std::time::Duration;

use chessquito_api::Error;
use chessquito_core::text::quote;
use chessquito_core::{Book, Game, Move, Rules, StopHandle};
use chessquito_host::engines::{
    Admission, Claim, Clocks, EngineConfig, Failure, FaultKind, NamedFile, Player, TimeMargins,
    Transcript, TranscriptLine, is_stopping,
};
use chessquito_host::{BookFile, Books, to_json};
use hyper::StatusCode;
use serde_json::json;

use crate::refusal::{Refusal, unavailable};

pub struct Opponent {
    engine: EngineConfig,
    /// The page chooses the rules, so each game needs the engine to be admitted again.
    admission: Admission,
    margins: TimeMargins,
    running: Option<Running>,
}

/// A process plays under one set of rules, since it is given the book for those.
struct Running {
    player: Player,
    rules: Rules,
    /// Its program and scripts, as they were when it started.
    code: Vec<NamedFile>,
    /// The other files that it is given, as they were after its last move, since it may write them.
    data: Vec<NamedFile>,
    /// Whether somebody else has changed any of those.
    is_outdated: bool,
    transcript: Transcript,
    /// The game that it last moved in, up to and with that move.
    game: Option<Game>,
    clocks: Clocks,
    /// The signs that it does not play this game as it is asked to.
    warnings: Vec<String>,
    _book: Option<BookFile>,
}

pub struct Reply {
    pub mv: Move,
    pub time: Duration,
    pub claim: Claim,
    pub warnings: Vec<String>,
}

impl Opponent {
    pub fn new(engine: EngineConfig, admission: Admission, margins: TimeMargins) -> Self {
        Self { engine, admission, margins, running: None }
    }

    /// The engine's move in a game that is not over. `seed` serves if the game is new to it.
    pub fn choose(
        &mut self,
        game: &Game,
        seed: u32,
        books: &Books,
        stop: &StopHandle,
    ) -> Result<Reply, Refusal> {
        let rules = game.start().rules();
        if self.running.as_mut().is_some_and(|running| !running.can_play(game)) {
            self.end();
        }
        let mut running = match self.running.take() {
            Some(running) => running,
            None => self.start(rules, books)?,
        };
        running.player.stop_with(stop);
        if !running.goes_on_with(game) {
            if let Err(failure) = running.player.new_game(rules, seed) {
                return Err(self.explain(failure, running));
            }
            running.warnings = self.admit(&running.player, rules)?;
            running.clocks = self.full_clocks();
        }
        match running.choose(game) {
            Ok(reply) => {
                running.data = self.engine.other_files();
                self.running = Some(running);
                Ok(reply)
            }
            // The process is dropped, so it cannot give a late answer to the next question.
            Err(failure) => Err(self.explain(failure, running)),
        }
    }

    /// Ends the process, if there is one.
    pub fn end(&mut self) {
        if let Some(running) = self.running.take() {
            running.player.quit();
        }
    }

    /// The warnings about an engine that has just started a game, unless it cannot play that game.
    fn admit(&self, player: &Player, rules: Rules) -> Result<Vec<String>, Error> {
        let doubts = self.admission.judge(player.fit(rules)).map_err(|cause| {
            let name = quote(&self.engine.name);
            Error::new("engine-mismatch", format!("the engine {name} cannot play {rules}: {cause}"))
        })?;
        Ok(doubts.iter().map(|doubt| format!("The engine {doubt}.")).collect())
    }

    fn full_clocks(&self) -> Clocks {
        Clocks::new([self.engine.limits; 2], self.margins)
    }

    fn start(&self, rules: Rules, books: &Books) -> Result<Running, Refusal> {
        if is_stopping() {
            return Err(unavailable("interrupted").into());
        }
        let book =
            self.book_file(rules, books).map_err(|error| unavailable(format!("{error:#}")))?;
        let engine = EngineConfig {
            book: book.as_ref().map(|file| file.path.clone()),
            ..self.engine.clone()
        };
        let code = [engine.code_files(), engine.module_files()].concat();
        let transcript = Transcript::default();
        // The player keeps stderr by itself, in a way that spares the name of an exception.
        let listener = transcript.listener("><");
        match Player::start(&engine, self.margins.timeout, Some(listener)) {
            Ok(player) => Ok(Running {
                player,
                rules,
                code,
                data: Vec::new(),
                is_outdated: false,
                transcript,
                game: None,
                clocks: self.full_clocks(),
                warnings: Vec::new(),
                _book: book,
            }),
            Err(error) if error.is_shortage() => Err(unavailable(error).into()),
            // The whole error would show the command.
            Err(error) => {
                let name = quote(&engine.name);
                let message = format!("the engine {name} cannot be started: {}", error.cause());
                Err(engine_fault(&message, FaultKind::Crash, &[]))
            }
        }
    }

    /// If the server could not solve the rules, the engine is left to do what it can.
    fn book_file(&self, rules: Rules, books: &Books) -> anyhow::Result<Option<BookFile>> {
        if self.engine.wants_book && Book::embedded(rules).is_none() && books.kept(rules).is_some()
        {
            books.file_for(rules).map(Some)
        } else {
            Ok(None)
        }
    }

    fn explain(&self, failure: Failure, mut running: Running) -> Refusal {
        let fault = match failure.into_fault() {
            Ok(fault) => fault,
            Err(error) => return unavailable(error).into(),
        };
        let lines = [running.transcript.lines(), running.player.stderr_lines()].concat();
        let deed = match fault.kind() {
            FaultKind::Crash => "crashed",
            FaultKind::TimeForfeit => "ran out of time",
            FaultKind::IllegalMove => "played an illegal move",
        };
        let name = quote(&self.engine.name);
        let mut sentences = vec![format!("the engine {name} {deed}: {}.", fault.detail())];
        // One that has moved before knows its limit, and flushes its output.
        if running.game.is_none() {
            sentences.extend(running.player.diagnose(&fault).map(String::from));
        }
        sentences.append(&mut running.warnings);
        engine_fault(&sentences.join(" "), fault.kind(), &lines)
    }
}

impl Running {
    /// An engine that is edited finishes its game as it was, and plays the next with its new code.
    fn can_play(&mut self, game: &Game) -> bool {
        self.is_outdated |= self.code.iter().chain(&self.data).any(NamedFile::has_changed);
        self.rules == game.start().rules() && (self.goes_on_with(game) || !self.is_outdated)
    }

    /// Any game that does not go on from its last move is a new game.
    fn goes_on_with(&self, game: &Game) -> bool {
        let is_start_of =
            |last: &Game| last.start() == game.start() && game.moves().starts_with(last.moves());
        self.game.as_ref().is_some_and(is_start_of)
    }

    fn choose(&mut self, game: &Game) -> Result<Reply, Failure> {
        let (mv, answer) = self.player.choose(game, &mut self.clocks)?;
        self.game.insert(game.clone()).play(mv).expect("the move has been checked");
        Ok(Reply { mv, time: answer.time, claim: answer.claim, warnings: self.warnings.clone() })
    }
}

fn engine_fault(message: &str, kind: FaultKind, lines: &[TranscriptLine]) -> Refusal {
    let details = json!({"fault": kind.name(), "lines": lines});
    let error = json!({"error": message, "code": "engine-fault", "details": details});
    Refusal { status: StatusCode::BAD_GATEWAY, json: to_json(&error) }
}
