//! A match from start to end: check all that can fail, play the games, and report.

use std::sync::Arc;

use anyhow::{Result, bail, ensure};
use chessquito_core::text::{counted, quote};
use chessquito_host::engines::{Admission, Candidate, EngineConfig, kill_all};
use chessquito_host::{OnSignal, catch_signals, join_errors, say, warn, was_interrupted};

use crate::args::Args;
use crate::engines::book::hand_out_book;
use crate::feedback::{Feedback, Folder};
use crate::play::build::{Build, Builds};
use crate::play::games::{Finished, Games};
use crate::play::openings::Openings;
use crate::play::participants::Participants;
use crate::play::plan::Plan;
use crate::play::state::StateFile;
use crate::report::files::Outputs;
use crate::report::findings::Findings;
use crate::report::progress::MatchProgress;
use crate::report::scoreboard::Scoreboard;
use crate::report::{accuracy, text};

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
    let Admitted { participants, mut engines, builds, mut warnings } =
        admit(args, entered.clone(), &admission, state.as_ref())?;
    let _book = hand_out_book(&books, openings.rules, &mut engines)?;
    let plan = Arc::new(Plan::new(args, engines, openings.rules, openings.identity.listed()));
    if let Some(state) = &mut state {
        state.load(&plan, openings.identity, builds)?;
        warnings.extend(state.games.warnings().into_iter().map(told));
    }

    // Before the games, whose end stops all talk with engines.
    let feedback = folder.map(|folder| {
        Feedback::gather(folder, entered, &plan, &participants, &books, args.concurrency)
    });
    let feedback = feedback.transpose()?;

    let games = Games {
        plan: Arc::clone(&plan),
        participants: Arc::clone(&participants),
        log: outputs.log.clone(),
        concurrency: args.concurrency.into(),
        skips_broken: args.skip_broken,
    };
    let (scoreboard, outcome) = score(&games, openings, state, &mut outputs);
    if scoreboard.games == 0 {
        outcome?;
        ensure!(!was_interrupted(), "interrupted before any game had ended");
        bail!("no game could be played");
    }
    let played = counted(scoreboard.games, "game");
    if was_interrupted() || outcome.is_err() {
        let cause = if was_interrupted() { "was interrupted" } else { "was stopped by an error" };
        warnings.push(format!("the match {cause} after {played}"));
    }

    // Whatever happened, the games so far are reported.
    let graded = if args.accuracy && outcome.is_ok() {
        accuracy::grade(&plan, &books, &outputs.spool, scoreboard.games)
    } else {
        Ok(None)
    };
    let accuracies = graded.as_ref().ok().and_then(Option::as_deref);
    let findings = Findings::new(
        &plan,
        &participants,
        &scoreboard,
        accuracies,
        args.anchor.as_ref(),
        &warnings,
    );
    let is_whole = outcome.is_ok() && graded.is_ok() && !was_interrupted();
    let remarks =
        feedback.map(|feedback| feedback.write(&findings, &outputs.spool, is_whole)).transpose();
    let saved = outputs.finish(&findings);
    let mut report = text::report(&findings);
    if let Ok(Some(remarks)) = &remarks {
        report = format!("{report}\n\n{remarks}");
    }
    let printed = say(report);
    if was_interrupted() {
        let advice = if args.state.is_some() { " Add --resume to go on." } else { "" };
        warn(format_args!("Interrupted after {played}.{advice}"));
    }
    join_errors([outcome, graded.map(drop), saved, remarks.map(drop)])?;
    Ok(printed?)
}

/// Prints a warning at once, since the report that repeats it may be hours away.
fn told(warning: String) -> String {
    warn(format_args!("warning: {warning}"));
    warning
}

struct Admitted {
    participants: Arc<Participants>,
    /// Those of the plan.
    engines: Vec<EngineConfig>,
    /// Only a match with a state needs them.
    builds: Builds,
    warnings: Vec<String>,
}

/// Tries each engine, and settles which of them play.
fn admit(
    args: &Args,
    entered: Vec<EngineConfig>,
    admission: &Admission,
    state: Option<&StateFile>,
) -> Result<Admitted> {
    let gauntlet = entered.iter().take(args.gauntlet_size().unwrap_or(0));
    let gauntlet: Vec<String> = gauntlet.map(|engine| engine.name.clone()).collect();
    let files_before: Vec<_> = entered.iter().flat_map(EngineConfig::other_files).collect();
    let candidates = admission.try_all(entered);
    ensure!(!was_interrupted(), "interrupted before any game had ended");
    let candidates = candidates?;

    let mut warnings: Vec<String> = candidates.iter().flat_map(Candidate::warnings).collect();
    let mut builds = Builds::new();
    for Candidate { engine, id_name, refusal, .. } in &candidates {
        if state.is_some() && refusal.is_none() {
            builds.insert(engine.name.clone(), Build::of(engine, id_name.clone(), &files_before));
        }
    }
    let has_games = |name: &str| state.is_some_and(|state| state.has_engine(name));
    let (participants, engines) = Participants::select(candidates, args.skip_broken, has_games)?;
    let is_left_out = |name: &String| engines.iter().all(|engine| engine.name != *name);
    if let Some(name) = gauntlet.iter().find(|name| is_left_out(name)) {
        bail!("the gauntlet is of {}, which cannot play", quote(name));
    }
    if let Some((name, _)) = args.anchor.as_ref().filter(|(name, _)| is_left_out(name)) {
        let name = quote(name);
        warnings.push(told(format!("the anchor {name} is left out, so the mean rating is 0")));
    }
    Ok(Admitted { participants: Arc::new(participants), engines, builds, warnings })
}

/// Scores games until there are no more, the SPRT has ended, or an error stops the match.
fn score(
    games: &Games,
    openings: Openings,
    state: Option<StateFile>,
    outputs: &mut Outputs,
) -> (Scoreboard, Result<()>) {
    let plan = &games.plan;
    let (mut scoreboard, mut progress) = (Scoreboard::new(plan), MatchProgress::new(plan));
    let outcome = games.play(openings, state, |Finished { record, game, was_stored }| {
        outputs.keep(&record)?;
        scoreboard.add(plan, &record, &game);
        outputs.add(&record, game, plan, was_stored)?;
        let pairing = plan.schedule.game(record.number - 1).pairing;
        progress.update(&scoreboard, pairing);
        let filter = &scoreboard.results[pairing].filter;
        Ok(plan.sprt.is_none_or(|sprt| !sprt.state(filter).has_ended()))
    });
    (scoreboard, outcome)
}
