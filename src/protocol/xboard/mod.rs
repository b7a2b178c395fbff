//! The XBoard protocol (CECP, version 2). XBoard does not know the game, so the engine referees.

mod limits;
mod print;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail};

use super::inbox::{Inbox, Message, Queue};
use super::{Output, Settings};
use crate::engine::{Level, Report, Request};
use crate::rules::{Color, Game, Move, Position};
use crate::search::clock::Control;
use crate::text::{printable, quote};
use limits::Limits;

/// Commands that need no action and no answer.
const IGNORED: [&str; 19] = [
    "xboard", "put", "hover", ".", "random", "computer", "accepted", "rejected", "otim", "hard",
    "easy", "name", "rating", "ics", "draw", "bk", "white", "black", "?",
];
/// Commands after which a move that is still being sought is no longer wanted.
const CANCELLING: [&str; 3] = ["new", "force", "result"];

/// No command interrupts a search this soon. Most are over by then, so a script that sends all its
/// commands at once gets whole answers.
const GRACE: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Mode {
    /// Only checks the moves.
    Force,
    Plays(Color),
    /// `shown` is the last position whose analysis ran to its end.
    Analyses {
        shown: Option<Position>,
    },
}

struct Session<'a> {
    inbox: &'a Inbox,
    output: &'a Output,
    settings: &'a mut Settings,
    /// `None` after a refused variant or position.
    game: Option<Game>,
    mode: Mode,
    limits: Limits,
    posts: bool,
}

pub(super) fn run(inbox: &Inbox, output: &Output, settings: &mut Settings) -> io::Result<()> {
    let game = Some(Game::new(Position::new(settings.rules)));
    let mode = Mode::Plays(Color::Black);
    let mut session =
        Session { inbox, output, settings, game, mode, limits: Limits::default(), posts: false };
    loop {
        let message = inbox.next();
        if message.keyword == "quit" {
            return Ok(());
        } else if let Err(error) = session.execute(&message) {
            let cause =
                error.downcast::<io::Error>().map_or_else(|cause| Ok(format!("{cause:#}")), Err);
            output.say(format_args!("Error ({}): {}", cause?, printable(&message.text)))?;
        }
        session.analyse_if_due()?;
    }
}

impl Session<'_> {
    fn execute(&mut self, message: &Message) -> Result<()> {
        let arguments = message.arguments();
        match message.keyword.as_str() {
            keyword if message.too_long.is_some() => {
                self.game.take_if(|_| matches!(keyword, "setboard" | "variant"));
                bail!("the line is too long");
            }
            "protover" => self.output.say(print::features(self.settings.starting_rules))?,
            "ping" => self.output.say(format_args!("pong {}", printable(arguments)))?,
            "new" => {
                self.start(Position::new(self.settings.rules));
                self.limits.depth = None;
                self.play_as(Color::Black);
            }
            "variant" => {
                self.game = None;
                self.settings.set("UCI_Variant", arguments)?;
                self.start(Position::new(self.settings.rules));
                self.output.say(print::setup(self.settings.rules.variant()))?;
            }
            "setboard" => self.set_board(arguments)?,
            "force" | "result" => self.mode = Mode::Force,
            "exit" if matches!(self.mode, Mode::Analyses { .. }) => self.mode = Mode::Force,
            "analyze" => self.mode = Mode::Analyses { shown: None },
            "playother" => self.play_as(!self.position()?.turn()),
            "go" => {
                self.mode = Mode::Plays(self.position()?.turn());
                self.reply()?;
            }
            "usermove" => self.user_move(arguments)?,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "hint" => self.hint()?,
            "lift" => self.output.say(print::highlight(&self.position()?, arguments))?,
            "level" | "st" | "sd" | "time" => self.limits.set(&message.keyword, arguments)?,
            "post" | "nopost" => self.posts = message.keyword == "post",
            "memory" => self.settings.set("Hash", arguments)?,
            "cores" => self.settings.set("Threads", arguments)?,
            "option" => self.set_option(arguments)?,
            keyword if IGNORED.contains(&keyword) => {}
            _ if message.text.parse::<Move>().is_ok() => self.user_move(&message.text)?,
            _ => bail!("unknown command"),
        }
        Ok(())
    }

    fn position(&self) -> Result<Position> {
        let Some(game) = &self.game else { bail!("the position was refused") };
        Ok(*game.position())
    }

    fn start(&mut self, position: Position) {
        self.game = Some(Game::new(position));
        self.settings.engine.clear();
    }

    /// Analysis goes on through a new game.
    fn play_as(&mut self, color: Color) {
        if !matches!(self.mode, Mode::Analyses { .. }) {
            self.mode = Mode::Plays(color);
        }
    }

    fn set_board(&mut self, fen: &str) -> io::Result<()> {
        self.game = None;
        match Position::from_xboard_fen(fen, self.settings.rules) {
            Ok(position) => self.start(position),
            Err(error) => {
                self.output.say(format_args!("tellusererror Illegal position: {error}"))?
            }
        }
        Ok(())
    }

    /// XBoard keeps its board when an option changes, so a new rule waits if a game is under way.
    fn set_option(&mut self, arguments: &str) -> io::Result<()> {
        let (name, value) = arguments.split_once('=').unwrap_or((arguments, ""));
        let old_rules = self.settings.rules;
        if let Err(error) = self.settings.set(name.trim(), value.trim()) {
            return self.output.say(format_args!("tellusererror {error:#}"));
        }
        if let Mode::Analyses { shown } = &mut self.mode {
            *shown = None;
        }
        if self.settings.rules == old_rules {
            Ok(())
        } else if self.position().is_ok_and(|now| now == Position::new(now.rules())) {
            self.start(Position::new(self.settings.rules));
            Ok(())
        } else {
            self.output
                .say(format_args!("telluser {} applies from the next game", quote(arguments)))
        }
    }

    fn take_back(&mut self, plies: usize) -> Result<()> {
        match &mut self.game {
            Some(game) if game.moves().len() >= plies => (0..plies).for_each(|_| _ = game.undo()),
            _ => bail!("no move to take back"),
        }
        Ok(())
    }

    fn user_move(&mut self, text: &str) -> Result<()> {
        match self.position().and_then(|position| Ok(position.parse_move(text)?)) {
            Ok(mv) => {
                self.play(mv)?;
                self.reply()
            }
            Err(cause) => {
                Ok(self.output.say(format_args!("# {cause}\nIllegal move: {}", printable(text)))?)
            }
        }
    }

    fn play(&mut self, mv: Move) -> Result<()> {
        self.game.iter_mut().try_for_each(|game| game.play(mv))?;
        Ok(())
    }

    /// Moves, if it is the engine's turn, and announces the end of the game.
    fn reply(&mut self) -> Result<()> {
        let position = self.position()?;
        if self.mode == Mode::Plays(position.turn())
            && let Some(mv) = self.choose(&position)?
        {
            self.play(mv)?;
            self.output.say(format_args!("move {mv}"))?;
        }
        // A result would make XBoard leave its analysis mode.
        if let Some(ending) = self.position()?.ending()
            && !matches!(self.mode, Mode::Analyses { .. })
        {
            self.output.say(print::result(ending))?;
        }
        Ok(())
    }

    fn hint(&mut self) -> Result<()> {
        if let Some(mv) = self.choose(&self.position()?)? {
            self.output.say(format_args!("Hint: {mv}"))?;
        }
        Ok(())
    }

    /// The engine's move, unless the game is over or XBoard has stopped waiting for one.
    fn choose(&mut self, position: &Position) -> io::Result<Option<Move>> {
        let moves_made = self.game.as_ref().map_or(0, |game| game.moves().len() as u32 / 2);
        let time = self.limits.allowance(moves_made, self.settings.overhead);
        let request = Request { depth: self.limits.depth, time, ..self.settings.request() };
        let cancels = |keyword: &str| CANCELLING.contains(&keyword);
        let (report, was_cut) = self.search(position, &request, self.posts, move |keyword| {
            cancels(keyword) || matches!(keyword, "?" | "quit")
        })?;
        let is_cancelled = was_cut && self.inbox.holds(cancels);
        Ok(report.filter(|_| !is_cancelled).and_then(|report| report.best_move()))
    }

    fn analyse_if_due(&mut self) -> io::Result<()> {
        let (Mode::Analyses { shown }, Ok(position)) = (self.mode, self.position()) else {
            return Ok(());
        };
        if shown == Some(position) {
            return Ok(());
        } else if let Some(ending) = position.ending() {
            self.output.say(format_args!("0 0 0 0 {{{ending}}}"))?;
        }
        let request = Request {
            infinite: true,
            analysing: true,
            level: Level::PERFECT,
            ..self.settings.request()
        };
        let (_, was_cut) =
            self.search(&position, &request, true, |keyword| !IGNORED.contains(&keyword))?;
        self.mode = Mode::Analyses { shown: (!was_cut).then_some(position) };
        Ok(())
    }

    /// Searches, and tells whether a command that `interrupts` cut it short.
    fn search(
        &mut self,
        position: &Position,
        request: &Request,
        posts: bool,
        interrupts: impl Fn(&str) -> bool + Send + 'static,
    ) -> io::Result<(Option<Report>, bool)> {
        if let Some(advice) = self.settings.book_advice(position.rules(), request) {
            self.output.say(format_args!("# {advice}"))?;
        }
        let control = Arc::new(Control::default());
        control.start_clock();
        let watched = Arc::clone(&control);
        let watcher = move |queue: &mut Queue| {
            if queue.is_full() || queue.keywords().any(&interrupts) {
                watched.cut_to(GRACE);
            }
        };
        let (engine, output) = (&mut self.settings.engine, self.output);
        let mut post = |report: &Report| {
            if posts && output.say(print::thinking(report)).is_err() {
                control.stop();
            }
        };
        let report =
            self.inbox.watching(watcher, || engine.think(position, request, &control, &mut post));
        Ok((report, control.is_over(None)))
    }
}
