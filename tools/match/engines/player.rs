//! The talk with one engine, in whichever of the two dialects it knows.

use std::fmt;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use chessquito::internal::{printable, quote, spaced};
use chessquito::{Game, Move, Rules};

use super::entrant::Entrant;
use super::heard::Claim;
use super::process::{Listener, Process, Silence};
use super::stopwatch::now;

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

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (reason, details) = self.describe();
        write!(f, "{reason}: {details}")
    }
}

/// The line that a command was waiting for.
pub struct Answer {
    /// What followed its first word.
    pub rest: String,
    pub time: Duration,
    pub claim: Claim,
}

pub struct Player {
    pub process: Process,
    entrant: Entrant,
    /// How long it may take over anything but a move.
    patience: Duration,
    /// Each option that it lists: the name in lower case, and the words after it.
    options: Vec<(String, String)>,
    is_greeted: bool,
    /// What it calls itself.
    pub id_name: Option<String>,
    /// The first word of the answer that was last asked for.
    awaited: &'static str,
    /// The last error that it reported, which often explains a bad move.
    complaint: Option<String>,
}

impl Player {
    pub fn start(entrant: &Entrant, timeout: Duration, listener: Option<Listener>) -> Result<Self> {
        let start = || {
            // The system would say only that some file is missing.
            ensure!(
                entrant.dir.is_none() || entrant.folder.is_dir(),
                "there is no folder {:?}",
                entrant.folder
            );
            Ok(Process::start(entrant.to_command(), listener)?)
        };
        let process = start().with_context(|| {
            format!("cannot start the engine {}", quote(&spaced(&entrant.command)))
        })?;
        let patience = timeout.max(MIN_PATIENCE);
        Ok(Self {
            process,
            entrant: entrant.clone(),
            patience,
            options: Vec::new(),
            is_greeted: false,
            id_name: None,
            awaited: "",
            complaint: None,
        })
    }

    /// Sends `commands`, and passes `see` each line up to the first that starts with `answer`.
    pub fn ask(
        &mut self,
        commands: &str,
        answer: &'static str,
        limit: Duration,
        mut see: impl FnMut(&str),
    ) -> Result<Answer, Fault> {
        (self.complaint, self.awaited) = (None, answer);
        let start = now();
        self.process.send(commands);
        loop {
            let heard = self.process.receive(start + limit).map_err(|silence| match silence {
                Silence::TimeUp => Fault::TimeForfeit(format!(
                    "no \"{answer}\" came within {} ms",
                    limit.as_millis()
                )),
                Silence::Ended(how) => Fault::Crash(format!("no \"{answer}\" came: {how}")),
                Silence::Stopping => Fault::Stopping,
            })?;
            let line = heard.text.trim();
            let (first, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
            if first == answer {
                let time = heard.at.saturating_sub(start);
                return Ok(Answer { rest: rest.trim().into(), time, claim: heard.claim });
            } else if let Some(error) = line.strip_prefix("info string error") {
                self.complaint = Some(error.trim_start_matches([':', ' ']).into());
            }
            see(line);
        }
    }

    /// Sends `uci`, once, and notes the name and the options.
    pub fn greet(&mut self) -> Result<(), Fault> {
        const MAX_OPTIONS: usize = 200;
        const MAX_NAME: usize = 100;
        if !std::mem::replace(&mut self.is_greeted, true) {
            let (mut options, mut id_name) = (Vec::new(), None);
            self.ask("uci", "uciok", self.patience, |line| {
                if let Some(name) = line.strip_prefix("id name ") {
                    id_name =
                        Some(printable(&name.trim().chars().take(MAX_NAME).collect::<String>()));
                }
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
            (self.options, self.id_name) = (options, id_name);
        }
        Ok(())
    }

    /// What the engine said of an option after its name, if it lists it.
    pub fn listed(&self, name: &str) -> Option<&str> {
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
        // It is read once, and only after the rules that it is for.
        let book = self
            .entrant
            .book
            .take()
            .map(|path| format!("setoption name BookFile value {}\n", path.display()));
        let commands =
            format!("{}\n{}isready", self.new_game_commands(rules, seed), book.unwrap_or_default());
        self.ask(&commands, "readyok", self.patience, |_| ()).map(drop)
    }

    /// The options, and the command that starts a game.
    pub fn new_game_commands(&self, rules: Rules, seed: u32) -> String {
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
        format!("{options}{start}")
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

    /// Asks for a move, and checks it.
    pub fn choose(
        &mut self,
        game: &Game,
        go: &str,
        limit: Duration,
    ) -> Result<(Move, Answer), Fault> {
        self.process.drop_unread();
        let answer =
            self.ask(&format!("{}\n{go}", self.position_command(game)), "bestmove", limit, |_| ())?;
        let text = answer.rest.split_whitespace().next().unwrap_or_default();
        let illegal = |cause| {
            let complaint =
                self.complaint().map(|error| format!("; it had reported {}", quote(error)));
            let (text, position) = (quote(text), game.position());
            Fault::IllegalMove(format!(
                "{text} in {position}: {cause}{}",
                complaint.unwrap_or_default()
            ))
        };
        Ok((game.position().parse_move(text).map_err(illegal)?, answer))
    }

    /// After a silence: ends the engine, and tells whether its answer was in a buffer all along.
    fn was_holding_answer(&mut self) -> bool {
        self.process.hang_up();
        let deadline = now() + Duration::from_millis(300);
        let mut lines = std::iter::from_fn(|| self.process.receive(deadline).ok());
        lines.any(|heard| heard.text.split_whitespace().next() == Some(self.awaited))
    }

    /// The likely cause of a fault, if it was a silence. This ends the engine.
    pub fn diagnose(&mut self, fault: &Fault) -> Option<&'static str> {
        matches!(fault, Fault::TimeForfeit(_)).then(|| {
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

/// A seed within the `min` and `max` of the option's description, and never negative.
fn fit_seed(seed: u32, description: &str) -> u64 {
    let bound =
        |name| description.split(' ').skip_while(|word| *word != name).nth(1)?.parse::<u64>().ok();
    let (min, max) = (bound("min").unwrap_or(0), bound("max").unwrap_or(i32::MAX as u64));
    min.saturating_add(u64::from(seed) % max.saturating_sub(min).saturating_add(1))
}
