//! Runs the tests in turn, and explains each failure.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::{Result, ensure};
use chessquito::internal::engines::{
    Clocks, DEFAULT_MARGIN_MS, Entrant, Leeway, Limits, Player, Settings, kill_all,
};
use chessquito::internal::{OnSignal, RuleArgs, catch_signals, printable, say, was_interrupted};
use chessquito::{Color, Game, KingPlacement, Language, Position, RandomGames, Rules, Variant};

use super::questions::{
    Miss, Outcome, answers_once, knows_ending, lists_moves, plays_legally, plays_to_the_end,
};

const SHOWN_LINES: usize = 10;
/// Each test of the rules uses this many positions, picked from so many random games.
const POSITIONS: usize = 30;
const GAMES: usize = 400;
/// An engine with a clock plays so many whole games in each variant, from openings of so many plies.
const CLOCKED_GAMES: usize = 3;
const OPENING_PLIES: usize = 4;
/// What an engine may take beyond its time before the check fails, on a busy machine.
const LEEWAY: Duration = Duration::from_secs(1);

#[derive(clap::Args)]
pub struct Args {
    /// The command that starts the engine
    engine: String,
    /// Its settings, as after --engine. With a limit, such as depth=2, it is tested under that alone
    #[arg(value_name = "SETTING")]
    settings: Vec<String>,
    /// With no clock, how long a move may take
    #[arg(long, value_name = "MS", default_value_t = 10_000)]
    timeout: u32,
    /// How far a clock may run over in a whole game, as in a match
    #[arg(long, value_name = "MS", default_value_t = DEFAULT_MARGIN_MS)]
    time_margin: u32,
    #[command(flatten)]
    rules: RuleArgs,
}

struct Checker {
    entrant: Entrant,
    timeout: Duration,
    /// The search for the tests of the rules.
    search: Clocks,
    /// Those of a match, if the engine has a clock.
    match_clocks: Option<Clocks>,
    failures: usize,
    /// While a guess at the cause of a failure is tried, nothing is printed.
    is_quiet: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let words = [vec![format!("cmd={}", args.engine)], args.settings.clone()].concat();
    let entrant = Settings::default().with(&words)?.entrant()?;
    let reading = args.rules.reading(Language::English);
    entrant.check_options(reading.rules)?;
    let timeout = Duration::from_millis(args.timeout.into());
    let searches = searches(entrant.limits, timeout);
    let leeway = Leeway { timeout, margin: Duration::from_millis(args.time_margin.into()) };
    let match_clocks = entrant.limits.tc.map(|_| Clocks::new([entrant.limits; 2], leeway));
    let mut checker = Checker {
        entrant,
        timeout,
        search: searches[0],
        match_clocks,
        failures: 0,
        is_quiet: false,
    };
    catch_signals(OnSignal::WindDown(kill_all))?;

    let can_start = checker
        .test("answers \"uci\" with \"uciok\"", None, |player| Ok(player.greet()?))?
        && checker
            .test("starts a game, and answers \"isready\"", Some(reading.rules), |_| Ok(()))?;
    ensure!(can_start, "the engine cannot start a game, so the rest was not tested");
    let empty = Game::new(Position::new(reading.rules));
    for clocks in searches {
        let title = format!("answers \"{}\" in time, and once", clocks.go_command(Color::White));
        checker.test(&title, Some(reading.rules), |player| answers_once(player, &empty, clocks))?;
    }
    for variant in reading.variant.map_or(Variant::ALL.to_vec(), |variant| vec![variant]) {
        let rules = reading.rules.with_variant(variant);
        if !checker.test_rules(rules)? && variant == Variant::King {
            checker.guess_king_placement(rules)?;
        }
        checker.test_clock(rules)?;
    }
    ensure!(checker.failures == 0, "tests failed: {}", checker.failures);
    Ok(say("The engine is ready for matches.")?)
}

/// The search that the engine's own limits give, or else one under each common kind of limit.
fn searches(own: Limits, timeout: Duration) -> Vec<Clocks> {
    let none = Limits::default();
    let clock = Limits { tc: "1".parse().ok(), ..none };
    let common =
        vec![Limits { depth: Some(1), ..none }, Limits { movetime: Some(100), ..none }, clock];
    let clocks = |limits: Limits| {
        let timeout = if limits.movetime.is_some() { LEEWAY } else { timeout };
        Clocks::new([limits; 2], Leeway { timeout, margin: LEEWAY })
    };
    (if own == none { common } else { vec![own] }).into_iter().map(clocks).collect()
}

impl Checker {
    /// Runs one test on a process of its own, so that one fault does not cause another.
    /// Returns whether it did not fail.
    fn test(
        &mut self,
        title: &str,
        rules: Option<Rules>,
        body: impl FnOnce(&mut Player) -> Outcome,
    ) -> Result<bool> {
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
        ensure!(!was_interrupted(), "interrupted");
        if self.is_quiet {
            return Ok(matches!(outcome, Ok(()) | Err(Miss::Skipped(_))));
        }

        let talk: String = talk
            .lock()
            .iter()
            .flat_map(|talk| talk.iter())
            .map(|line| format!("\n        {line}"))
            .collect();
        let (why, advice) = match outcome {
            Ok(()) => {
                say(format_args!("ok    {title}"))?;
                return Ok(true);
            }
            Err(Miss::Skipped(why)) => {
                say(format_args!("skip  {title}: {why}, which a match does not need"))?;
                return Ok(true);
            }
            Err(Miss::Failed(why)) => (why, None),
            Err(Miss::NoAnswer(failure)) => {
                let fault = failure.into_fault()?;
                (fault.to_string(), player.diagnose(&fault))
            }
        };
        let mut causes = advice.map(|advice| format!("\n      {advice}")).unwrap_or_default();
        if let Some(rules) = rules {
            causes.extend(player.doubts(rules).iter().map(|doubt| format!("\n      It {doubt}.")));
        }
        self.failures += 1;
        say(format_args!(
            "FAIL  {title}\n      {why}{causes}\n      The last lines (> sent, < received, ! stderr):{talk}"
        ))?;
        Ok(false)
    }

    /// Returns whether no test failed.
    fn test_rules(&mut self, rules: Rules) -> Result<bool> {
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
        let (timeout, search, mut passes) = (self.timeout, self.search, true);
        for (title, games) in &groups {
            passes &= self.test(&format!("{rules}: {title}"), Some(rules), |player| {
                games.iter().try_for_each(|game| plays_legally(player, game, search))
            })?;
            if self.is_quiet && !passes {
                return Ok(false);
            }
        }
        passes &= self.test(&format!("{rules}: lists the legal moves"), Some(rules), |player| {
            let mut games = groups.iter().flat_map(|(_, games)| games).enumerate();
            games.try_for_each(|(index, game)| lists_moves(player, game, index == 0, timeout))
        })?;
        passes &= self.test(&format!("{rules}: knows how games end"), Some(rules), |player| {
            finished
                .iter()
                .enumerate()
                .try_for_each(|(index, game)| knows_ending(player, game, index == 0, timeout))
        })?;
        Ok(passes)
    }

    /// Single moves do not show whether an engine makes its time last.
    fn test_clock(&mut self, rules: Rules) -> Result<()> {
        let Some(clocks) = self.match_clocks else { return Ok(()) };
        let openings = RandomGames::new(rules, 1).up_to(OPENING_PLIES).take(CLOCKED_GAMES);
        let title =
            format!("{rules}: plays whole games on the clock {}", self.entrant.limits.as_tag());
        self.test(&title, Some(rules), |player| {
            openings.into_iter().try_for_each(|opening| plays_to_the_end(player, &opening, clocks))
        })?;
        Ok(())
    }

    /// The rule sheet is silent on check during placement, so an engine may follow another reading.
    fn guess_king_placement(&mut self, rules: Rules) -> Result<()> {
        let asked = rules.king_placement();
        self.is_quiet = true;
        for other in KingPlacement::ALL.into_iter().filter(|&other| other != asked) {
            if self.test_rules(rules.with_king_placement(other))? {
                say(format_args!(
                    "The likely cause: it knows only KingPlacement {other}, under which it passes, and the rule here is {asked}. \
                     Use --king-placement {other}, or have it list and obey that option."
                ))?;
                break;
            }
        }
        self.is_quiet = false;
        Ok(())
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
