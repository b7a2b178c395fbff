//! A match from start to end: check all that can fail, play the games, and report.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Result, bail, ensure};
use chessquito_core::Game;
use chessquito_core::text::{counted, quote};
use chessquito_host::engines::{
    Admission, EngineConfig, engines_that_fit, is_stopping, kill_all, request_stop,
};
use chessquito_host::{
    OnSignal, catch_signals, join_errors, map_in_order, say, warn, was_interrupted,
};

use crate::args::Args;
use crate::engines::book::hand_out_book;
use crate::feedback::{Feedback, Folder};
use crate::play::openings::Openings;
use crate::play::participants::Participants;
use crate::play::plan::Plan;
use crate::play::pool::Pool;
use crate::play::record::GameRecord;
use crate::play::referee::Referee;
use crate::play::state::StateFile;
use crate::report::files::Outputs;
use crate::report::findings::Findings;
use crate::report::progress::MatchProgress;
use crate::report::scoreboard::Scoreboard;
use crate::report::{accuracy, text};

/// The engines kept running between their games, unless the games at once need more.
const MAX_PROCESSES: usize = 128;

type SharedState = Arc<Mutex<Option<StateFile>>>;

pub fn run(args: &Args, entered: Vec<EngineConfig>) -> Result<()> {
    let books = Arc::new(args.book.open()?);
    let openings = Openings::new(args, &books)?;
    if args.accuracy {
        books.engine(openings.rules)?;
    }

    catch_signals(OnSignal::WindDown(kill_all))?;
    let (mut outputs, state) = Outputs::prepare(args, &entered)?;
    let folder =
        args.feedback.as_ref().map(|path| Folder::prepare(path, &entered, &mut outputs.files));
    let folder = folder.transpose()?;
    let mut state = state.map(|output| StateFile::open(output, args.resume)).transpose()?;
    let admission = Admission {
        log: outputs.log.clone(),
        ..args.admission.admission(Some(openings.rules), args.timeout())
    };
    let (participants, mut engines) = admit(args, entered.clone(), &admission, state.as_ref())?;
    let _book = hand_out_book(&books, openings.rules, &mut engines)?;
    let plan = Arc::new(Plan::new(args, engines, openings.rules, openings.identity.listed()));
    if let Some(state) = &mut state {
        state.load(&plan, openings.identity)?;
    }

    // Before the games, whose end stops all talk with engines.
    let feedback = folder.map(|folder| {
        Feedback::gather(folder, entered, &plan, &participants, &books, args.concurrency)
    });
    let feedback = feedback.transpose()?;

    let mut scoreboard = Scoreboard::new(&plan);
    let outcome = play(args, &plan, &participants, openings, state, &mut outputs, &mut scoreboard);
    let games = scoreboard.games;
    if games == 0 {
        outcome?;
        ensure!(!was_interrupted(), "interrupted before any game had ended");
        bail!("no game could be played");
    }

    // Whatever happened, the games so far are reported.
    let graded = if args.accuracy && outcome.is_ok() {
        accuracy::grade(&plan, &books, &outputs.spool, games)
    } else {
        Ok(None)
    };
    let accuracies = graded.as_ref().ok().and_then(Option::as_deref);
    let findings =
        Findings::new(&plan, &participants, &scoreboard, accuracies, args.anchor.as_ref());
    let remarks = feedback.map(|feedback| feedback.write(&findings, &outputs.spool)).transpose();
    let saved = outputs.finish(&findings);
    let mut report = text::report(&findings);
    if let Ok(Some(remarks)) = &remarks {
        report = format!("{report}\n\n{remarks}");
    }
    let printed = say(report);
    if was_interrupted() {
        let advice = if args.state.is_some() { " Add --resume to go on." } else { "" };
        warn(format_args!("Interrupted after {}.{advice}", counted(games, "game")));
    }
    join_errors([outcome, graded.map(drop), saved, remarks.map(drop)])?;
    Ok(printed?)
}

/// Tries each engine, and settles which of them play.
fn admit(
    args: &Args,
    entered: Vec<EngineConfig>,
    admission: &Admission,
    state: Option<&StateFile>,
) -> Result<(Arc<Participants>, Vec<EngineConfig>)> {
    let first_name = entered[0].name.clone();
    let candidates = admission.try_all(entered);
    ensure!(!was_interrupted(), "interrupted before any game had ended");
    let has_games = |name: &str| state.is_some_and(|state| state.has_engine(name));
    let (participants, engines) = Participants::select(candidates?, args.skip_broken, has_games)?;
    ensure!(
        !args.gauntlet || engines[0].name == first_name,
        "the gauntlet is of {}, which cannot play",
        quote(&first_name)
    );
    if let Some((name, _)) = &args.anchor
        && engines.iter().all(|engine| engine.name != *name)
    {
        warn(format_args!(
            "warning: the anchor {} is left out, so the mean rating is 0",
            quote(name)
        ));
    }
    Ok((Arc::new(participants), engines))
}

/// Scores games, in order, until there are no more or the SPRT has ended. Ctrl-C leaves gaps among
/// them. When it returns, every engine has ended.
fn play(
    args: &Args,
    plan: &Arc<Plan>,
    participants: &Arc<Participants>,
    openings: Openings,
    state: Option<StateFile>,
    outputs: &mut Outputs,
    scoreboard: &mut Scoreboard,
) -> Result<()> {
    let (concurrency, capacity) = share_out(args.concurrency.into())?;
    let (state, log) = (Arc::new(Mutex::new(state)), outputs.log.clone());
    let new_worker = || {
        let state = Arc::clone(&state);
        let mut referee = Referee {
            plan: Arc::clone(plan),
            pool: Pool::new(Arc::clone(plan), log.clone(), capacity),
            participants: Arc::clone(participants),
            skips_broken: args.skip_broken,
        };
        move |job: Result<Job>| match job? {
            Job::Stored(record) => record.game(referee.plan.rules).map(|game| Some((record, game))),
            // Saved by the worker, so that a game is safe even while an earlier one is still going.
            Job::Play(index, opening) => {
                let played = referee.play(index, opening)?;
                if let (Some(state), Some((record, _))) = (lock(&state).as_mut(), &played) {
                    state.add(record)?;
                }
                anyhow::Ok(played)
            }
        }
    };
    let jobs = jobs(Arc::clone(plan), Arc::clone(participants), openings, Arc::clone(&state));
    let mut results = map_in_order(jobs, concurrency, new_worker)?;

    let mut progress = MatchProgress::new(plan);
    let mut follow = || {
        for played in results.by_ref().filter_map(Result::transpose) {
            let (record, game) = played?;
            let mut was_stored = false;
            if let Some(state) = lock(&state).as_mut() {
                state.begin()?;
                was_stored = state.is_stored(record.number);
            }
            outputs.keep(&record)?;
            scoreboard.add(plan, &record, &game);
            outputs.add(&record, game, plan, was_stored)?;
            let pairing = plan.schedule.game(record.number - 1).pairing;
            progress.update(scoreboard, pairing);
            let filter = &scoreboard.results[pairing].filter;
            if plan.sprt.is_some_and(|sprt| sprt.state(filter).has_ended()) {
                break;
            }
        }
        Ok(())
    };
    let outcome = follow();
    request_stop();
    results.for_each(drop);
    outcome
}

/// How many of the `wanted` games can be played at once, and how many engines each may keep running.
fn share_out(wanted: usize) -> Result<(usize, usize)> {
    let engines = engines_that_fit(MAX_PROCESSES.max(2 * wanted), 2)?;
    let games = wanted.min(engines / 2);
    if games < wanted {
        warn(format_args!(
            "warning: --concurrency is lowered to {games}, by the limit on open files (ulimit -n)"
        ));
    }
    Ok((games, engines / games))
}

enum Job {
    Stored(GameRecord),
    Play(usize, Game),
}

/// Stored games still come after a stop, so that the reports lose none that they had.
fn jobs(
    plan: Arc<Plan>,
    participants: Arc<Participants>,
    openings: Openings,
    state: SharedState,
) -> impl Iterator<Item = Result<Job>> + Send {
    let last_stored = lock(&state).as_ref().map_or(0, StateFile::last_stored);
    let can_play = move |players: [usize; 2]| !is_stopping() && participants.can_meet(players);
    let games_in_round = plan.schedule.games_in_round();
    let has_more = {
        let (plan, can_play) = (Arc::clone(&plan), can_play.clone());
        move |&index: &usize| index < last_stored || plan.schedule.0.iter().copied().any(&can_play)
    };
    let wanted = (0..plan.total_games.unwrap_or(usize::MAX)).take_while(has_more);
    let openings = openings.flat_map(move |opening| std::iter::repeat_n(opening, games_in_round));
    wanted.zip(openings).filter_map(move |(index, opening)| {
        let stored = lock(&state).as_ref().map_or(Ok(None), |state| state.stored_game(index + 1));
        let players = plan.schedule.game(index).players;
        match stored {
            Ok(Some(record)) => Some(Ok(Job::Stored(record))),
            Ok(None) if can_play(players) => Some(Ok(Job::Play(index, opening))),
            Ok(None) => None,
            Err(error) => Some(Err(error.into())),
        }
    })
}

fn lock(state: &SharedState) -> MutexGuard<'_, Option<StateFile>> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
