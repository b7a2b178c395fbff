//! The talk with one engine, in whichever of the two dialects it knows.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use chessquito::internal::{quote, spaced};
use chessquito::{Game, Move, Rules};

use crate::engines::entrant::Entrant;
use crate::engines::process::{Listener, Process, Silence};

/// An interpreter needs time to start, however short the limit on a move is.
const MIN_PATIENCE: Duration = Duration::from_secs(3);

/// How an engine failed.
#[derive(Debug)]
pub enum Fault {
    Crash(String),
    TimeForfeit(String),
    IllegalMove(String),
    /// Not the engine's doing: the tool is stopping.
    Stopping,
}

impl Fault {
    /// The reason that a game's record gives, and the details.
    pub fn describe(&self) -> (&'static str, &str) {
        match self {
            Self::Crash(details) => ("crash", details),
            Self::TimeForfeit(details) => ("time-forfeit", details),
            Self::IllegalMove(details) => ("illegal-move", details),
            Self::Stopping => ("stopped", "it was interrupted"),
        }
    }
}

pub struct Player {
    pub process: Process,
    entrant: Entrant,
    /// How long it may take over anything but a move.
    patience: Duration,
    /// Each option that it lists: the name in lower case, and the words after it.
    options: Vec<(String, String)>,
    is_greeted: bool,
    /// The last error that it reported, which often explains a bad move.
    complaint: Option<String>,
}

impl Player {
    pub fn start(entrant: &Entrant, timeout: Duration, listener: Option<Listener>) -> Result<Self> {
        let process = Process::start(&entrant.command, listener).with_context(|| {
            format!("cannot start the engine {}", quote(&spaced(&entrant.command)))
        })?;
        let patience = timeout.max(MIN_PATIENCE);
        Ok(Self {
            process,
            entrant: entrant.clone(),
            patience,
            options: Vec::new(),
            is_greeted: false,
            complaint: None,
        })
    }

    /// Sends `commands`, and passes `see` each line up to the first that starts with `answer`.
    /// Returns the rest of that line, and the time that it took.
    pub fn ask(
        &mut self,
        commands: &str,
        answer: &str,
        limit: Duration,
        mut see: impl FnMut(&str),
    ) -> Result<(String, Duration), Fault> {
        self.complaint = None;
        let start = Instant::now();
        self.process.send(commands);
        loop {
            let (line, at) =
                self.process.receive(start + limit).map_err(|silence| match silence {
                    Silence::TimeUp => Fault::TimeForfeit(format!(
                        "no \"{answer}\" came within {} ms",
                        limit.as_millis()
                    )),
                    Silence::Ended(how) => Fault::Crash(format!("no \"{answer}\" came: {how}")),
                    Silence::Stopping => Fault::Stopping,
                })?;
            let line = line.trim();
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if first == answer {
                return Ok((rest.trim().into(), at.saturating_duration_since(start)));
            } else if let Some(error) = line.strip_prefix("info string error") {
                self.complaint = Some(error.trim_start_matches([':', ' ']).into());
            }
            see(line);
        }
    }

    /// Sends `uci`, once, and notes the options.
    pub fn greet(&mut self) -> Result<(), Fault> {
        const MAX_OPTIONS: usize = 200;
        if !std::mem::replace(&mut self.is_greeted, true) {
            let mut options = Vec::new();
            self.ask("uci", "uciok", self.patience, |line| {
                let line = spaced(line.to_lowercase().split_whitespace());
                let listed = line
                    .strip_prefix("option name ")
                    .map(|rest| rest.split_once(" type").unwrap_or((rest, "")));
                options.extend(
                    listed
                        .filter(|_| options.len() < MAX_OPTIONS)
                        .map(|(name, rest)| (name.into(), rest.into())),
                );
            })?;
            self.options = options;
        }
        Ok(())
    }

    /// What the engine said of an option after its name, if it lists it.
    fn listed(&self, name: &str) -> Option<&str> {
        self.options
            .iter()
            .find(|(own, _)| own.eq_ignore_ascii_case(name))
            .map(|(_, rest)| rest.as_str())
    }

    /// The reasons to doubt that the engine will play as it is asked to.
    pub fn doubts(&self, rules: Rules) -> Vec<String> {
        let unlisted_rules =
            rules.changed_house_rules().filter(|(name, _)| self.listed(name).is_none());
        let mut doubts: Vec<String> = unlisted_rules
            .map(|(name, value)| {
                format!("lists no option {name}, so it cannot know that this is {value}")
            })
            .collect();
        let unlisted_options =
            self.entrant.options.iter().filter(|(name, _)| self.listed(name).is_none());
        doubts.extend(unlisted_options.map(|(name, _)| format!("lists no option {}", quote(name))));
        let variant = rules.variant().long_name();
        let lacks_variant = self
            .listed("UCI_Variant")
            .is_some_and(|choices| !choices.split(' ').any(|word| word == variant));
        if lacks_variant && !self.entrant.sets_option("VariantPath") {
            doubts.push(format!("does not list the variant {variant}"));
        }
        doubts
    }

    /// The error that the engine reported in the last exchange.
    pub fn complaint(&self) -> Option<&str> {
        self.complaint.as_deref()
    }

    pub fn new_game(&mut self, rules: Rules, seed: u32) -> Result<(), Fault> {
        self.greet()?;
        let mut options = self.entrant.options.clone();
        let house_rules =
            rules.house_rules().into_iter().filter(|(name, _)| self.listed(name).is_some());
        options.extend(house_rules.map(|(name, value)| (name.into(), value)));
        if let Some(range) = self.listed("Seed").filter(|_| !self.entrant.sets_option("Seed")) {
            options.push(("Seed".into(), fit_seed(seed, range).to_string()));
        }
        let start = if self.listed("UCI_Variant").is_some() {
            options.push(("UCI_Variant".into(), rules.variant().long_name().into()));
            "ucinewgame".into()
        } else {
            format!("newgame {}", rules.variant())
        };
        let options: String = options
            .iter()
            .map(|(name, value)| format!("setoption name {name} value {value}\n"))
            .collect();
        self.ask(&format!("{options}{start}\nisready"), "readyok", self.patience, |_| ()).map(drop)
    }

    /// The `position` command for the end of a game so far.
    pub fn position_command(&self, game: &Game) -> String {
        let mut moves = game.moves();
        let mut words = vec!["position".to_owned()];
        if let Some(fen) = game.start_fen() {
            words.push(format!("fen {fen}"));
        } else if self.listed("UCI_Variant").is_some() {
            words.push("startpos".into());
        } else {
            let drops;
            (drops, moves) =
                moves.split_at(moves.partition_point(|mv| matches!(mv, Move::Drop { .. })));
            words.push("placement".into());
            words.extend(drops.iter().map(Move::to_string));
        }
        words.extend((!moves.is_empty()).then(|| format!("moves {}", spaced(moves))));
        words.join(" ")
    }

    /// Asks for a move, and checks it. Returns it with the time that it took.
    pub fn choose(
        &mut self,
        game: &Game,
        go: &str,
        limit: Duration,
    ) -> Result<(Move, Duration), Fault> {
        self.process.drop_unread();
        let (answer, time) =
            self.ask(&format!("{}\n{go}", self.position_command(game)), "bestmove", limit, |_| ())?;
        let text = answer.split_whitespace().next().unwrap_or_default();
        let legal = text.parse().and_then(|mv| Ok(game.position().play(mv).map(|_| mv)?));
        legal.map(|mv| (mv, time)).map_err(|cause: chessquito::MoveError| {
            let complaint =
                self.complaint().map(|error| format!("; it had reported {}", quote(error)));
            Fault::IllegalMove(format!(
                "{} in {}: {cause}{}",
                quote(text),
                game.position(),
                complaint.unwrap_or_default()
            ))
        })
    }
}

/// A seed within the `min` and `max` of the option's description, and never negative.
fn fit_seed(seed: u32, description: &str) -> u64 {
    let bound =
        |name| description.split(' ').skip_while(|word| *word != name).nth(1)?.parse::<u64>().ok();
    let (min, max) = (bound("min").unwrap_or(0), bound("max").unwrap_or(i32::MAX as u64));
    min.saturating_add(u64::from(seed) % max.saturating_sub(min).saturating_add(1))
}
