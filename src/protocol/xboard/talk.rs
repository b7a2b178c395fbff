//! Runs each of XBoard's commands in turn.

use std::collections::VecDeque;
use std::io;
use std::task::{Poll, ready};
use std::time::Duration;

use anyhow::{Result, bail};

use super::print;
use super::time_control::TimeControl;
use crate::platform::now;
use crate::protocol::host::Output;
use crate::protocol::inbox::Inbox;
use crate::protocol::message::Message;
use crate::protocol::search::{Search, stop_on_error};
use crate::protocol::settings::Settings;
use crate::text::{LineError, excerpt, printable, quote};
use crate::{Color, Game, Limits, Move, Position, Report, Rules, StopHandle};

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

/// What a command leaves to be done. It may take a search, which may be put off.
#[derive(Clone, Copy)]
enum Task {
    Reply,
    Hint,
    Analyse,
}

pub(in crate::protocol) struct Quit;

pub(in crate::protocol) struct Talk {
    /// `None` after a refused variant or position.
    game: Option<Game>,
    mode: Mode,
    time_control: TimeControl,
    posts: bool,
    /// No other command runs before these are done.
    tasks: VecDeque<Task>,
}

impl Talk {
    pub fn new(rules: Rules) -> Self {
        let (game, mode) = (Some(Game::new(Position::new(rules))), Mode::Plays(Color::Black));
        Self {
            game,
            mode,
            time_control: TimeControl::default(),
            posts: false,
            tasks: VecDeque::new(),
        }
    }

    /// Runs commands until `quit`, or until more input is needed.
    pub fn run(
        &mut self,
        inbox: &Inbox,
        output: &Output,
        settings: &mut Settings,
    ) -> io::Result<Option<Quit>> {
        let mut turn = Turn { talk: self, inbox, output, settings };
        while turn.do_tasks()?.is_ready()
            && let Some(message) = inbox.next()
        {
            if message.keyword == "quit" {
                return Ok(Some(Quit));
            } else if let Err(error) = turn.execute(&message) {
                let cause = error
                    .downcast::<io::Error>()
                    .map_or_else(|cause| Ok(format!("{cause:#}")), Err);
                let command = printable(&excerpt(&message.text));
                output.say(format_args!("Error ({}): {command}", cause?))?;
            }
            turn.talk.tasks.push_back(Task::Analyse);
        }
        Ok(None)
    }
}

/// The talk, with what it borrows from the session while it runs.
struct Turn<'a> {
    talk: &'a mut Talk,
    inbox: &'a Inbox,
    output: &'a Output,
    settings: &'a mut Settings,
}

impl Turn<'_> {
    fn do_tasks(&mut self) -> Poll<io::Result<()>> {
        while let Some(&task) = self.talk.tasks.front() {
            if let Ok(position) = self.position() {
                ready!(match task {
                    Task::Reply => self.reply(position),
                    Task::Hint => self.hint(),
                    Task::Analyse => self.analyse_if_due(position),
                })?;
            }
            self.talk.tasks.pop_front();
        }
        Poll::Ready(Ok(()))
    }

    fn execute(&mut self, message: &Message) -> Result<()> {
        let arguments = message.arguments();
        match message.keyword.as_str() {
            keyword if message.error.is_some() => {
                self.talk.game.take_if(|_| matches!(keyword, "setboard" | "variant"));
                let is_long = matches!(message.error, Some(LineError::TooLong(_)));
                bail!("the line is {}", if is_long { "too long" } else { "not UTF-8" });
            }
            "protover" => self.output.say(print::features(self.settings))?,
            "ping" => self.output.say(format_args!("pong {}", printable(arguments)))?,
            "new" => {
                self.start(Position::new(self.settings.rules));
                self.talk.time_control.restart();
                self.play_as(Color::Black);
            }
            "variant" => {
                self.talk.game = None;
                self.settings.set("UCI_Variant", arguments)?;
                self.start(Position::new(self.settings.rules));
                self.output.say(print::setup(self.settings.rules.variant()))?;
            }
            "setboard" => self.set_board(arguments)?,
            "force" | "result" => self.talk.mode = Mode::Force,
            "exit" if matches!(self.talk.mode, Mode::Analyses { .. }) => {
                self.talk.mode = Mode::Force
            }
            "analyze" => self.talk.mode = Mode::Analyses { shown: None },
            "playother" => self.play_as(!self.position()?.turn()),
            "go" => {
                self.talk.mode = Mode::Plays(self.position()?.turn());
                self.talk.tasks.push_back(Task::Reply);
            }
            "usermove" => self.user_move(arguments)?,
            "undo" => self.take_back(1)?,
            "remove" => self.take_back(2)?,
            "hint" => self.position().map(|_| self.talk.tasks.push_back(Task::Hint))?,
            "lift" => self.output.say(print::highlight(&self.position()?, arguments))?,
            "level" | "st" | "sd" | "time" => {
                self.talk.time_control.set(&message.keyword, arguments, self.moves_made())?
            }
            "post" | "nopost" => self.talk.posts = message.keyword == "post",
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
        let Some(game) = &self.talk.game else { bail!("the position was refused") };
        Ok(*game.position())
    }

    fn moves_made(&self) -> u32 {
        self.talk.game.as_ref().map_or(0, |game| game.moves().len() as u32 / 2)
    }

    fn start(&mut self, position: Position) {
        self.talk.game = Some(Game::new(position));
        self.settings.engine.clear();
    }

    /// Analysis goes on through a new game.
    fn play_as(&mut self, color: Color) {
        if !matches!(self.talk.mode, Mode::Analyses { .. }) {
            self.talk.mode = Mode::Plays(color);
        }
    }

    fn set_board(&mut self, fen: &str) -> io::Result<()> {
        self.talk.game = None;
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
        if let Mode::Analyses { shown } = &mut self.talk.mode {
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
        match &mut self.talk.game {
            Some(game) if game.moves().len() >= plies => (0..plies).for_each(|_| _ = game.undo()),
            _ => bail!("no move to take back"),
        }
        Ok(())
    }

    fn user_move(&mut self, text: &str) -> io::Result<()> {
        match self.position().and_then(|position| Ok(position.parse_move(text)?)) {
            Ok(mv) => {
                self.play(mv);
                self.talk.tasks.push_back(Task::Reply);
                Ok(())
            }
            Err(cause) => self
                .output
                .say(format_args!("# {cause}\nIllegal move: {}", printable(&excerpt(text)))),
        }
    }

    fn play(&mut self, legal: Move) {
        self.talk.game.iter_mut().for_each(|game| game.play(legal).expect("the move is legal"));
    }

    /// Moves, if it is the engine's turn, and announces the end of the game.
    fn reply(&mut self, position: Position) -> Poll<io::Result<()>> {
        if self.talk.mode == Mode::Plays(position.turn())
            && let Some(mv) = ready!(self.choose())?
        {
            self.play(mv);
            self.output.say(format_args!("move {mv}"))?;
        }
        // A result would make XBoard leave its analysis mode.
        if let Some(ending) = self.position().ok().and_then(|now| now.ending())
            && !matches!(self.talk.mode, Mode::Analyses { .. })
        {
            self.output.say(print::result(ending))?;
        }
        Poll::Ready(Ok(()))
    }

    fn hint(&mut self) -> Poll<io::Result<()>> {
        self.choose().map(|mv| mv?.map_or(Ok(()), |mv| self.output.say(format_args!("Hint: {mv}"))))
    }

    /// The engine's move, unless the game is over or XBoard has stopped waiting for one.
    fn choose(&mut self) -> Poll<io::Result<Option<Move>>> {
        let time = self.talk.time_control.allowance(self.moves_made(), self.settings.overhead);
        let limits = Limits { depth: self.talk.time_control.depth, time, ..self.settings.limits() };
        let cancels = |keyword: &str| CANCELLING.contains(&keyword);
        let interrupts = move |keyword: &str| cancels(keyword) || matches!(keyword, "?" | "quit");
        let (report, was_cut) = ready!(self.search(&limits, self.talk.posts, interrupts))?;
        let is_cancelled = was_cut && self.inbox.holds(cancels);
        Poll::Ready(Ok(report.filter(|_| !is_cancelled).map(|report| report.best_move())))
    }

    fn analyse_if_due(&mut self, position: Position) -> Poll<io::Result<()>> {
        if !matches!(self.talk.mode, Mode::Analyses { shown } if shown != Some(position)) {
            return Poll::Ready(Ok(()));
        } else if let Some(ending) = position.ending() {
            self.output.say(format_args!("0 0 0 0 {{{ending}}}"))?;
        }
        let limits = Limits { infinite: true, ..self.settings.analysis_limits() };
        let (_, was_cut) =
            ready!(self.search(&limits, true, |keyword| !IGNORED.contains(&keyword)))?;
        self.talk.mode = Mode::Analyses { shown: (!was_cut).then_some(position) };
        Poll::Ready(Ok(()))
    }

    /// Searches, and tells whether a command that `interrupts` cut it short.
    fn search(
        &mut self,
        limits: &Limits,
        posts: bool,
        interrupts: impl Fn(&str) -> bool + Send + 'static,
    ) -> Poll<io::Result<(Option<Report>, bool)>> {
        let Some(game) = &self.talk.game else { return Poll::Ready(Ok((None, false))) };
        let (stop, start) = (StopHandle::new(), self.settings.search_start());
        let watched = stop.clone();
        self.inbox.watch(move |queue| {
            if queue.is_full() || queue.keywords().any(&interrupts) {
                watched.stop_after((start + GRACE).saturating_sub(now()));
            }
        });
        let say = |text: String| stop_on_error(self.output.say(text), &stop);
        let post = |text: String| {
            if posts {
                say(text);
            }
        };
        let search = Search {
            game,
            limits,
            stop: &stop,
            remark: &|text| say(format!("# {text}")),
            on_report: &|report| post(print::thinking(report)),
            on_progress: &|progress| post(print::progress(progress)),
        };
        let report = search.run(self.settings);
        self.inbox.unwatch();
        report.map_ok(|report| (report, stop.is_stopped()))
    }
}
