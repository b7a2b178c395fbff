//! `chessquito-match check`: tests an engine's protocol, and its knowledge of the rules.

use std::collections::{BTreeSet, VecDeque};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use chessquito::internal::{RuleArgs, say};
use chessquito::internal::{printable, spaced};
use chessquito::{Game, Language, Move, RandomGames, Rules, Variant};

use crate::engines::entrant::Entrant;
use crate::engines::player::{Fault, Player};
use crate::stop;

const SHOWN_LINES: usize = 10;
/// Each test of the rules uses this many positions, picked from so many random games.
const POSITIONS: usize = 30;
const GAMES: usize = 400;
/// What an engine may take beyond its time before the check fails, on a busy machine.
const LEEWAY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    /// Options for it, as option.NAME=VALUE
    #[arg(value_name = "SETTING")]
    settings: Vec<String>,
    /// How long a move at depth 1 may take
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    timeout: u32,
    #[command(flatten)]
    rules: RuleArgs,
}

/// Why a test did not pass.
enum Miss {
    Failed(String),
    /// The engine lacks something that a match does not need.
    Skipped(&'static str),
}

impl From<Fault> for Miss {
    fn from(fault: Fault) -> Self {
        let (reason, detail) = fault.describe();
        Self::Failed(format!("{reason}: {detail}"))
    }
}

type Outcome = Result<(), Miss>;

struct Checker {
    entrant: Entrant,
    timeout: Duration,
    failures: usize,
}

pub fn run(args: &Args) -> Result<()> {
    let entrant = Entrant::from_settings(
        &[vec![format!("cmd={}", args.engine)], args.settings.clone()].concat(),
    )?;
    let timeout = Duration::from_millis(args.timeout.into());
    let mut checker = Checker { entrant, timeout, failures: 0 };
    let reading = args.rules.reading(Language::English);
    let empty = Game::new(chessquito::Position::new(reading.rules));
    stop::catch_interrupts()?;

    checker.test("answers \"uci\" with \"uciok\"", None, |player| Ok(player.greet()?))?;
    checker.test("starts a game, and answers \"isready\"", Some(reading.rules), |_| Ok(()))?;
    ensure!(checker.failures == 0, "the engine cannot start a game, so the rest was not tested");
    let limits = [
        ("go depth 1", timeout),
        ("go movetime 100", Duration::from_millis(100) + LEEWAY),
        ("go wtime 1000 btime 1000 winc 0 binc 0", Duration::from_secs(1) + LEEWAY),
    ];
    for (go, limit) in limits {
        checker.test(
            &format!("answers \"{go}\" in time, and once"),
            Some(reading.rules),
            |player| answers_once(player, &empty, go, limit),
        )?;
    }
    for variant in reading.variant.map_or(Variant::ALL.to_vec(), |variant| vec![variant]) {
        checker.test_rules(reading.rules.with_variant(variant))?;
    }
    ensure!(checker.failures == 0, "tests failed: {}", checker.failures);
    Ok(say("The engine is ready for matches.")?)
}

impl Checker {
    /// Runs one test on a process of its own, so that one fault does not cause another.
    fn test(
        &mut self,
        title: &str,
        rules: Option<Rules>,
        body: impl FnOnce(&mut Player) -> Outcome,
    ) -> Result<()> {
        let talk = Arc::new(Mutex::new(VecDeque::new()));
        let heard = Arc::clone(&talk);
        let listener = Arc::new(move |mark, line: &str| {
            if let Ok(mut talk) = heard.lock() {
                remember(&mut talk, format!("{mark} {}", printable(line)));
            }
        });
        let mut player = Player::start(&self.entrant, self.timeout, Some(listener))?;
        let started = rules.map_or(Ok(()), |rules| player.new_game(rules, 0));
        let outcome = started.map_err(Miss::from).and_then(|()| body(&mut player));
        ensure!(!stop::was_interrupted(), "interrupted");
        match outcome {
            Ok(()) => say(format_args!("ok    {title}"))?,
            Err(Miss::Skipped(why)) => {
                say(format_args!("skip  {title}: {why}, which a match does not need"))?
            }
            Err(Miss::Failed(why)) => {
                self.failures += 1;
                let talk: String = talk
                    .lock()
                    .iter()
                    .flat_map(|talk| talk.iter())
                    .map(|line| format!("\n        {line}"))
                    .collect();
                say(format_args!(
                    "FAIL  {title}\n      {why}\n      The last lines (> sent, < received, ! stderr):{talk}"
                ))?;
            }
        }
        Ok(())
    }

    fn test_rules(&mut self, rules: Rules) -> Result<()> {
        let finished: Vec<Game> = RandomGames::new(rules, 1).take(GAMES).collect();
        let cut_short = |game: &Game| {
            let mut game = game.clone();
            std::iter::from_fn(move || game.undo().map(|_| game.clone()))
        };
        let mut ongoing: Vec<Game> = finished.iter().flat_map(cut_short).collect();
        fastrand::Rng::with_seed(1).shuffle(&mut ongoing);
        let pick = |wanted: &dyn Fn(&Game) -> bool| {
            ongoing.iter().filter(|game| wanted(game)).take(POSITIONS).cloned().collect::<Vec<_>>()
        };
        // Where few moves are legal, an engine that has a rule wrong is likeliest to play an illegal one.
        let is_tight =
            |game: &Game| game.position().in_check() || game.position().legal_moves().len() <= 3;
        let groups = [
            ("drops legally", pick(&|game| game.position().is_placing())),
            ("moves legally", pick(&|game| !game.position().is_placing())),
            ("plays legally with few moves, or in check", pick(&is_tight)),
        ];
        let timeout = self.timeout;
        for (title, games) in &groups {
            self.test(&format!("{rules}: {title}"), Some(rules), |player| {
                games.iter().try_for_each(|game| {
                    Ok(player.choose(game, "go depth 1", timeout).map(drop)?)
                })
            })?;
        }
        self.test(&format!("{rules}: lists the legal moves"), Some(rules), |player| {
            let mut games = groups.iter().flat_map(|(_, games)| games).enumerate();
            games.try_for_each(|(index, game)| lists_moves(player, game, index == 0, timeout))
        })?;
        self.test(&format!("{rules}: knows how games end"), Some(rules), |player| {
            finished
                .iter()
                .enumerate()
                .try_for_each(|(index, game)| knows_ending(player, game, index == 0, timeout))
        })
    }
}

/// Keeps the last lines. Search output gives way first, so that it cannot push the question out.
fn remember(talk: &mut VecDeque<String>, line: String) {
    talk.push_back(line.chars().take(400).collect());
    if talk.len() > SHOWN_LINES {
        let question = talk.iter().rposition(|line| line.starts_with("> position")).unwrap_or(0);
        let answer = talk.iter().position(|line| !line.starts_with('>')).unwrap_or(0);
        talk.remove(if question > 0 { 0 } else { answer });
    }
}

fn answers_once(player: &mut Player, game: &Game, go: &str, limit: Duration) -> Outcome {
    player.choose(game, go, limit)?;
    let mut answers_again = false;
    player
        .ask("isready", "readyok", limit, |line| answers_again |= line.starts_with("bestmove"))?;
    if answers_again {
        Err(Miss::Failed("it printed a second \"bestmove\"".into()))
    } else {
        Ok(())
    }
}

/// Sends a command that an engine need not know, and returns the answer that starts with its name.
fn optional(
    player: &mut Player,
    game: &Game,
    command: &str,
    is_first: bool,
    timeout: Duration,
) -> Result<String, Miss> {
    let mut answer = None;
    let commands = format!("{}\n{command}\nisready", player.position_command(game));
    let asked = player.ask(&commands, "readyok", timeout, |line| {
        answer = line.strip_prefix(command).map(|rest| rest.trim().to_owned()).or(answer.take());
    });
    match (answer, asked) {
        (Some(answer), _) => Ok(answer),
        _ if is_first => Err(Miss::Skipped(if command == "legal" {
            "it does not know \"legal\""
        } else {
            "it does not know \"status\""
        })),
        (None, Err(fault)) => Err(fault.into()),
        (None, Ok(_)) => Err(Miss::Failed(format!("it did not answer \"{command}\""))),
    }
}

fn lists_moves(player: &mut Player, game: &Game, is_first: bool, timeout: Duration) -> Outcome {
    let answer = optional(player, game, "legal", is_first, timeout)?;
    let tidy =
        |text: &str| text.parse().map_or_else(|_| printable(text), |mv: Move| mv.to_string());
    let listed: BTreeSet<String> = answer.split_whitespace().map(tidy).collect();
    let position = game.position();
    let legal: BTreeSet<String> = position.legal_moves().iter().map(Move::to_string).collect();
    let wrong = listed.difference(&legal).next().map(|text| {
        let cause = position
            .parse_move(text)
            .err()
            .map_or("it is not in coordinates".into(), |cause| cause.to_string());
        format!("it allows {text}, but {cause}")
    });
    let missing =
        (listed != legal).then(|| format!("it leaves out {}", spaced(legal.difference(&listed))));
    wrong.or(missing).map_or(Ok(()), |why| Err(Miss::Failed(format!("in {position}, {why}"))))
}

fn knows_ending(player: &mut Player, game: &Game, is_first: bool, timeout: Duration) -> Outcome {
    let answer = optional(player, game, "status", is_first, timeout)?;
    let truth = game.position().ending().map(|ending| ending.to_string()).unwrap_or_default();
    if answer == truth {
        Ok(())
    } else {
        Err(Miss::Failed(format!("in {}, the status is {truth}", game.position())))
    }
}
