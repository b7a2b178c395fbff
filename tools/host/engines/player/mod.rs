//! The talk with one engine, in whichever of the two dialects it knows.

mod choose;

use std::collections::VecDeque;
use std::io;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use chessquito_core::text::{printable, quote, spaced};
use chessquito_core::{Game, Move, Rules, StopHandle, Variant};

use super::claim::Claim;
use super::config::EngineConfig;
use super::fault::{Failure, Fault, FaultKind, StartError};
use super::fit::Fit;
use super::process::{Process, Silence};
use super::stdout::OutputLine;
use super::stopwatch::now;
use super::transcript::{Listener, TranscriptLine, cut};
use super::uci_options::UciOptions;

/// An interpreter needs time to start, however short the limit on a move is.
const MIN_TIMEOUT: Duration = Duration::from_secs(3);
const MAX_NAME: usize = 100;

/// The line that a command was waiting for.
pub struct Answer {
    /// Its second word, which after `bestmove` is the move.
    word: String,
    pub time: Duration,
    pub claim: Claim,
}

impl Answer {
    /// `None` unless the line starts with `keyword`.
    fn new(line: &OutputLine, keyword: &str, asked_at: Duration) -> Option<Self> {
        let word = line.after(keyword)?.split_whitespace().next().unwrap_or_default();
        Some(Self {
            word: word.into(),
            time: line.at.saturating_sub(asked_at),
            claim: line.claim.clone(),
        })
    }
}

pub struct Player {
    process: Process,
    config: EngineConfig,
    /// How long it may take over anything but a move.
    timeout: Duration,
    options: UciOptions,
    has_sent_uci: bool,
    /// What it calls itself.
    pub id_name: Option<String>,
    /// The first word of the answer that was last asked for.
    awaited: &'static str,
    /// The last error that it reported, which often explains a bad move.
    reported_error: Option<String>,
    /// Its latest moves, as it wrote them.
    earlier_answers: VecDeque<String>,
    has_answered_twice: bool,
    /// Whether its last answer was a move, so that more may be on its way.
    has_just_moved: bool,
    /// Whether it has once been seen to say nothing between a move and `readyok`.
    has_kept_quiet: bool,
}

impl Player {
    pub fn start(
        config: &EngineConfig,
        timeout: Duration,
        listener: Option<Listener>,
    ) -> Result<Self, StartError> {
        let started = if config.dir.is_some() && !config.folder.is_dir() {
            // The system would say only that some file is missing.
            Err(io::Error::other(format!("there is no folder {:?}", config.folder)))
        } else if let Some(file) = config.admitted_code.iter().find(|file| file.has_changed()) {
            Err(io::Error::other(format!("{} has changed since this run began", quote(&file.word))))
        } else {
            Process::start(config.to_command(), listener)
        };
        let process = started.map_err(|cause| StartError::new(&config.command, cause))?;
        Ok(Self {
            process,
            config: config.clone(),
            timeout: timeout.max(MIN_TIMEOUT),
            options: UciOptions::default(),
            has_sent_uci: false,
            id_name: None,
            awaited: "",
            reported_error: None,
            earlier_answers: VecDeque::new(),
            has_answered_twice: false,
            has_just_moved: false,
            has_kept_quiet: false,
        })
    }

    /// Lets a healthy engine end by itself. One that is only dropped is killed.
    pub fn quit(mut self) {
        self.process.quit();
    }

    /// Lets `stop` end the waits from here on. An engine whose answer was not awaited may still
    /// give it, so it must be asked nothing more.
    pub fn stop_with(&mut self, stop: &StopHandle) {
        self.process.stop = stop.clone();
    }

    /// Sends `commands`, and passes `see` each line up to the first that starts with `keyword`.
    pub fn ask(
        &mut self,
        commands: &str,
        keyword: &'static str,
        limit: Duration,
        mut see: impl FnMut(&OutputLine),
    ) -> Result<Answer, Failure> {
        (self.reported_error, self.awaited) = (None, keyword);
        let start = now();
        self.process.send(commands).map_err(Failure::Runner)?;
        loop {
            let line = self
                .process
                .receive(start + limit)
                .map_err(|silence| self.blame(silence, limit))?;
            if let Some(answer) = Answer::new(&line, keyword, start) {
                if keyword == "readyok" && self.has_just_moved {
                    self.note_unasked(&answer.claim);
                    self.has_kept_quiet = true;
                }
                self.has_just_moved = keyword == "bestmove";
                return Ok(answer);
            }
            if let Some(error) = line.error() {
                self.reported_error = Some(error.into());
            }
            self.note_extra_answer(&line);
            see(&line);
        }
    }

    fn note_extra_answer(&mut self, line: &OutputLine) {
        if line.after("bestmove").is_some() {
            self.has_answered_twice = true;
            self.config.talks_out_of_turn.store(true, Relaxed);
        }
    }

    fn note_unasked(&self, claim: &Claim) {
        if *claim != Claim::default() {
            self.config.talks_out_of_turn.store(true, Relaxed);
        }
    }

    fn blame(&self, silence: Silence, limit: Duration) -> Failure {
        let (kind, what) = match silence {
            Silence::TimeUp => {
                (FaultKind::TimeForfeit, format!(" within {} ms", limit.as_millis()))
            }
            Silence::Ended(how) => (FaultKind::Crash, format!(": {how}")),
            Silence::Unreadable(error) => return Failure::Runner(error),
            Silence::Stopping => return Failure::Stopped,
        };
        let detail = format!("no \"{}\" came{what}", self.awaited);
        Failure::Engine(Fault::new(kind, detail).after_printing(self.process.stderr_lines()))
    }

    /// Sends `uci`, once, and notes the name and the options.
    pub fn handshake(&mut self) -> Result<(), Failure> {
        if !self.has_sent_uci {
            self.has_sent_uci = true;
            let (mut options, mut id_name) = (UciOptions::default(), None);
            self.ask("uci", "uciok", self.timeout, |line| {
                if let Some(name) = line.after("id name").filter(|name| !name.is_empty()) {
                    id_name = Some(printable(&cut(name, MAX_NAME)));
                }
                options.note(&line.text);
            })?;
            (self.options, self.id_name) = (options, id_name);
        }
        Ok(())
    }

    pub fn lists(&self, option: &str) -> bool {
        self.options.find(option).is_some()
    }

    /// The first of our variants that it lists, or else the default.
    pub fn first_variant(&self) -> Variant {
        let listed = self.options.find("UCI_Variant");
        let is_listed = |variant: &Variant| {
            listed.is_some_and(|option| option.objection(variant.long_name()).is_none())
        };
        Variant::ALL.into_iter().find(is_listed).unwrap_or(Rules::default().variant())
    }

    /// Whether it can play as it is asked to. It counts an error from the last exchange, so ask
    /// just after [`new_game`](Self::new_game).
    pub fn fit(&self, rules: Rules) -> Fit {
        let mut fit = self.declared_fit(rules);
        // An error that its declarations foretell says nothing more.
        if let Some(error) = self.reported_error().filter(|_| fit.mismatches.is_empty()) {
            fit.mismatches.push(format!("reports an error: {}", quote(error)));
        }
        fit
    }

    /// As [`fit`](Self::fit), by its answer to `uci` alone.
    pub fn declared_fit(&self, rules: Rules) -> Fit {
        Fit::new(&self.config, &self.options, rules)
    }

    /// The error that the engine reported in the last exchange.
    pub fn reported_error(&self) -> Option<&str> {
        self.reported_error.as_deref()
    }

    /// Its last lines on stderr, with the middle of a stack trace left out.
    pub fn stderr_lines(&self) -> Vec<TranscriptLine> {
        let lines = self.process.stderr_lines().into_iter();
        lines.map(|text| TranscriptLine { mark: '!', text }).collect()
    }

    /// Whether it has ever printed a `bestmove` that no `go` asked for.
    pub fn has_answered_twice(&self) -> bool {
        self.has_answered_twice
    }

    pub fn new_game(&mut self, rules: Rules, seed: u32) -> Result<(), Failure> {
        self.handshake()?;
        let mut commands = self.new_game_commands(rules, seed);
        // It is read once, and only after the rules that it is for.
        if let Some(path) = self.config.book.take() {
            commands += &format!("\nsetoption name BookFile value {}", path.display());
        }
        self.ask(&(commands + "\nisready"), "readyok", self.timeout, |_| ()).map(drop)
    }

    /// The options, and the command that starts a game.
    pub fn new_game_commands(&self, rules: Rules, seed: u32) -> String {
        let set = |name: &str, value: &str| self.options.command(name, value);
        let given = self.config.options.iter();
        let given = given.filter(|(name, value)| !self.options.is_left_alone(name, value));
        let mut commands: Vec<String> = given.map(|(name, value)| set(name, value)).collect();
        for (rule, value) in rules.house_values() {
            if self.lists(rule.name) {
                commands.push(set(rule.name, &rule.spell(value)));
            }
        }
        if !self.config.sets_option("Seed")
            && let Some(seed) = self.options.find("Seed").and_then(|option| option.fit_seed(seed))
        {
            commands.push(set("Seed", &seed.to_string()));
        }
        if self.lists("UCI_Variant") {
            commands.extend([set("UCI_Variant", rules.variant().long_name()), "ucinewgame".into()]);
        } else {
            commands.push(format!("newgame {}", rules.variant()));
        }
        commands.join("\n")
    }

    /// The `position` command for the end of a game so far.
    pub fn position_command(&self, game: &Game) -> String {
        let mut moves = game.moves();
        let mut words = vec!["position".to_owned()];
        if let Some(fen) = game.start_fen() {
            words.push(format!("fen {fen}"));
        } else if self.lists("UCI_Variant") {
            words.push("startpos".into());
        } else {
            let drop_count = moves.partition_point(|mv| matches!(mv, Move::Drop { .. }));
            let drops = &moves[..drop_count];
            moves = &moves[drop_count..];
            words.push("placement".into());
            words.extend((!drops.is_empty()).then(|| spaced(drops)));
        }
        if !moves.is_empty() {
            words.push(format!("moves {}", spaced(moves)));
        }
        words.join(" ")
    }

    /// After a silence: ends the engine, and tells whether its answer was in a buffer all along.
    fn was_holding_answer(&mut self) -> bool {
        self.process.hang_up();
        let deadline = now() + Duration::from_millis(300);
        let mut lines = std::iter::from_fn(|| self.process.receive(deadline).ok());
        lines.any(|line| line.after(self.awaited).is_some())
    }

    /// The likely cause of a fault, if it was a silence. This ends the engine.
    pub fn diagnose(&mut self, fault: &Fault) -> Option<&'static str> {
        (fault.kind() == FaultKind::TimeForfeit).then(|| {
            if self.was_holding_answer() {
                "The answer came only as the engine ended, so it probably does not flush its output. Flush after each line: in Python, print(…, flush=True)."
            } else if self.awaited == "bestmove" {
                "It may ignore that limit, or not flush its output. To test it under its own limit, give that, such as depth=2."
            } else {
                "It may not know that command, or not flush its output, or wait for the end of its input."
            }
        })
    }
}
