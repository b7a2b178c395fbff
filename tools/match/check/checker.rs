//! Runs the tests in turn, and explains each failure.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, ensure};
use chessquito_core::{Color, Game, KingPlacement, Position, RandomGames, Reading, Rules, Variant};
use chessquito_host::engines::{
    Clocks, EngineConfig, FaultKind, Fit, Player, SearchLimits, TimeMargins, Transcript,
    TranscriptLine, without_stderr,
};
use chessquito_host::was_interrupted;

use super::perft::{counts_lines, knows_perft};
use super::questions::{
    Miss, PvMismatches, TestResult, answers_once, knows_ending, lists_moves, plays_legally,
    plays_to_the_end,
};

/// Each test of the rules uses this many positions, picked from so many random games.
const POSITIONS: usize = 30;
const GAMES: usize = 400;
/// Perft is slower than `status`, and gets so many of those games.
const PERFT_GAMES: usize = 100;
/// An engine with a clock plays so many whole games in each variant, from openings of so many plies.
const CLOCKED_GAMES: usize = 3;
const OPENING_PLIES: usize = 4;
/// What an engine may take beyond its time before the check fails, on a busy machine.
const SLACK: Duration = Duration::from_secs(1);

/// The title of the one test that is not about the moves that an engine plays.
pub const PV_TEST: &str = "plays the first move of its \"pv\"";

/// The outcome of a test.
pub enum Finding {
    Passed {
        title: String,
    },
    /// The engine lacks something that a match does not need.
    Skipped {
        title: String,
        why: String,
    },
    Failed {
        title: String,
        fault: Option<FaultKind>,
        why: String,
        causes: Vec<String>,
        /// The last lines that were sent and received, and then those on stderr.
        talk: Vec<TranscriptLine>,
    },
    /// One cause that would explain the failures before it.
    Guess(String),
}

struct Checker<'a> {
    engine: &'a EngineConfig,
    timeout: Duration,
    /// The search for the tests of the rules.
    search: Clocks,
    /// Those of a match, if the engine has a clock.
    match_clocks: Option<Clocks>,
    report: &'a mut dyn FnMut(Finding) -> Result<()>,
    /// While a guess at the cause of a failure is tried, nothing is reported.
    is_quiet: bool,
    pv_mismatches: PvMismatches,
    /// Once it has been asked.
    knows_perft: Option<bool>,
}

/// A test that has been run.
struct Attempt {
    player: Player,
    transcript: Transcript,
    outcome: TestResult,
}

/// Tests the variant of `reading`, or all three if it has none, and passes each finding to `report`.
/// Returns whether the engine can start a game. If not, nothing else was tested.
pub fn check(
    engine: &EngineConfig,
    reading: Reading,
    margins: TimeMargins,
    report: &mut dyn FnMut(Finding) -> Result<()>,
) -> Result<bool> {
    let timeout = margins.timeout;
    let searches = searches(engine.limits, timeout);
    let match_clocks = engine.limits.tc.map(|_| Clocks::new([engine.limits; 2], margins));
    let mut checker = Checker {
        engine,
        timeout,
        search: searches[0],
        match_clocks,
        report,
        is_quiet: false,
        pv_mismatches: PvMismatches::default(),
        knows_perft: None,
    };

    let can_start = checker
        .test("answers \"uci\" with \"uciok\"", None, |player| Ok(player.handshake()?))?
        && checker
            .test("starts a game, and answers \"isready\"", Some(reading.rules), |_| Ok(()))?;
    if !can_start {
        return Ok(false);
    }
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
    if let Some(why) = checker.pv_mismatches.describe() {
        let cause = "A match records no score for such a move. Print the line of the move that is played, or none.";
        (checker.report)(Finding::Failed {
            title: PV_TEST.into(),
            fault: None,
            why,
            causes: vec![cause.into()],
            talk: Vec::new(),
        })?;
    }
    Ok(true)
}

/// The search that the engine's own limits give, or else one under each common kind of limit.
fn searches(own: SearchLimits, timeout: Duration) -> Vec<Clocks> {
    let none = SearchLimits::default();
    let clock = SearchLimits { tc: "1".parse().ok(), ..none };
    let common = vec![
        SearchLimits { depth: Some(1), ..none },
        SearchLimits { movetime: Some(100), ..none },
        clock,
    ];
    let clocks = |limits: SearchLimits| {
        let timeout = if limits.movetime.is_some() { SLACK } else { timeout };
        Clocks::new([limits; 2], TimeMargins { timeout, time_margin: SLACK })
    };
    (if own.is_unlimited() { common } else { vec![own] }).into_iter().map(clocks).collect()
}

impl Checker<'_> {
    /// Runs one test, and returns whether it did not fail.
    fn test(
        &mut self,
        title: &str,
        rules: Option<Rules>,
        body: impl FnOnce(&mut Player) -> TestResult,
    ) -> Result<bool> {
        let attempt = self.attempt(rules, body)?;
        self.conclude(title, rules, attempt)
    }

    /// As `test`, with another title and body for an engine that lacks the command, but has perft.
    fn test_or_perft(
        &mut self,
        rules: Rules,
        (title, body): (&str, impl FnOnce(&mut Player) -> TestResult),
        (perft_title, by_perft): (&str, impl FnOnce(&mut Player) -> TestResult),
    ) -> Result<bool> {
        let attempt = self.attempt(Some(rules), body)?;
        if matches!(attempt.outcome, Err(Miss::Skipped(_))) && self.knows_perft(rules)? {
            return self.test(&format!("{rules}: {perft_title}"), Some(rules), by_perft);
        }
        self.conclude(&format!("{rules}: {title}"), Some(rules), attempt)
    }

    fn knows_perft(&mut self, rules: Rules) -> Result<bool> {
        if self.knows_perft.is_none() {
            // A `bestmove` in answer is not out of turn, and must not count as that in a match.
            let engine = EngineConfig { talks_out_of_turn: Arc::default(), ..self.engine.clone() };
            let mut player = Player::start(&engine, self.timeout, None)?;
            let empty = Game::new(Position::new(rules));
            self.knows_perft =
                Some(player.new_game(rules, 0).is_ok() && knows_perft(&mut player, &empty, SLACK));
        }
        Ok(self.knows_perft == Some(true))
    }

    /// Each has a process of its own, so that one fault does not cause another.
    fn attempt(
        &self,
        rules: Option<Rules>,
        body: impl FnOnce(&mut Player) -> TestResult,
    ) -> Result<Attempt> {
        let transcript = Transcript::default();
        let mut player = Player::start(self.engine, self.timeout, Some(transcript.listener("<>")))?;
        let started = rules.map_or(Ok(()), |rules| player.new_game(rules, 0));
        let outcome = started.map_err(Miss::from).and_then(|()| body(&mut player));
        ensure!(!was_interrupted(), "interrupted");
        Ok(Attempt { player, transcript, outcome })
    }

    /// Reports an attempt, and returns whether it did not fail.
    fn conclude(&mut self, title: &str, rules: Option<Rules>, attempt: Attempt) -> Result<bool> {
        let Attempt { mut player, transcript, outcome } = attempt;
        if self.is_quiet {
            return Ok(matches!(outcome, Ok(()) | Err(Miss::Skipped(_))));
        }

        let (title, talk) =
            (title.to_owned(), [transcript.lines(), player.stderr_lines()].concat());
        let (fault, why, advice) = match outcome {
            Ok(()) => {
                (self.report)(Finding::Passed { title })?;
                return Ok(true);
            }
            Err(Miss::Skipped(why)) => {
                (self.report)(Finding::Skipped { title, why })?;
                return Ok(true);
            }
            Err(Miss::Failed(why)) => (None, why, None),
            Err(Miss::NoAnswer(failure)) => {
                let fault = failure.into_fault()?;
                let why = without_stderr(&fault.to_string(), fault.stderr()).to_owned();
                (Some(fault.kind()), why, player.diagnose(&fault))
            }
        };
        let mut causes: Vec<String> = advice.map(String::from).into_iter().collect();
        if let Some(rules) = rules {
            let Fit { mismatches, doubts } = player.declared_fit(rules);
            causes.extend(mismatches.iter().chain(&doubts).map(|clause| format!("It {clause}.")));
        }
        (self.report)(Finding::Failed { title, fault, why, causes, talk })?;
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
            let mut mismatches = self.pv_mismatches.clone();
            passes &= self.test(&format!("{rules}: {title}"), Some(rules), |player| {
                games
                    .iter()
                    .try_for_each(|game| plays_legally(player, game, search, &mut mismatches))
            })?;
            if !self.is_quiet {
                self.pv_mismatches = mismatches;
            }
            if self.is_quiet && !passes {
                return Ok(false);
            }
        }

        let games = || groups.iter().flat_map(|(_, games)| games);
        let by_legal = |player: &mut Player| {
            games()
                .enumerate()
                .try_for_each(|(index, game)| lists_moves(player, game, index == 0, timeout))
        };
        let by_perft = |player: &mut Player| {
            games().try_for_each(|game| {
                // The end by the count is for the next test.
                let plies = 2.min(rules.quiet_limit() - game.position().quiet_count());
                counts_lines(player, game, plies, timeout)
            })
        };
        passes &= self.test_or_perft(
            rules,
            ("lists the legal moves", by_legal),
            ("lists the legal moves, by perft", by_perft),
        )?;

        let by_status = |player: &mut Player| {
            finished
                .iter()
                .enumerate()
                .try_for_each(|(index, game)| knows_ending(player, game, index == 0, timeout))
        };
        let by_perft = |player: &mut Player| {
            let mut near_the_end =
                finished.iter().take(PERFT_GAMES).filter_map(|game| cut_short(game).nth(1));
            near_the_end.try_for_each(|game| counts_lines(player, &game, 3, timeout))
        };
        passes &= self.test_or_perft(
            rules,
            ("knows how games end", by_status),
            ("knows when games end, by perft", by_perft),
        )?;
        Ok(passes)
    }

    /// Single moves do not show whether an engine makes its time last.
    fn test_clock(&mut self, rules: Rules) -> Result<()> {
        let Some(clocks) = self.match_clocks else { return Ok(()) };
        let openings = RandomGames::new(rules, 1).up_to(OPENING_PLIES).take(CLOCKED_GAMES);
        let title =
            format!("{rules}: plays whole games on the clock {}", self.engine.limits.as_tag());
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
                (self.report)(Finding::Guess(format!(
                    "The likely cause: it knows only KingPlacement {other}, under which it passes, and the rule here is {asked}. \
                     Use --king-placement {other}, or have it list and obey that option."
                )))?;
                break;
            }
        }
        self.is_quiet = false;
        Ok(())
    }
}
