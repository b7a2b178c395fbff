//! A match from start to end: check all that can fail, play the games, and report.

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use chessquito::Game;
use chessquito::internal::{Replacement, map_in_order, progress_bar, say, warn};
use chessquito::internal::{printable, quote};

use crate::args::Args;
use crate::engines::entrant::Entrant;
use crate::engines::talk::TalkLog;
use crate::play::openings::Openings;
use crate::play::plan::Plan;
use crate::play::record::{GameRecord, Spool};
use crate::play::referee::{Referee, Stopwatch};
use crate::play::state::{StateFile, StoredGames};
use crate::report::standings::{Standings, Tally};
use crate::report::statistics::Sprt;
use crate::report::text::Findings;
use crate::report::{accuracy, json};
use crate::stop;

pub fn run(args: &Args, entrants: Vec<Entrant>) -> Result<()> {
    check_distinct_files(args)?;
    let books = Arc::new(args.book.open()?);
    let openings = Openings::new(args, &books)?;
    let plan = Arc::new(Plan::new(args, entrants, openings.rules));
    if args.accuracy {
        books.engine(plan.rules)?;
    }
    let json_file = args.json.as_deref().map(Replacement::new).transpose()?;
    let log = args.log.as_deref().map(create).transpose()?.map(TalkLog::new);
    stop::catch_interrupts()?;
    audition(&plan, log.clone())?;

    let identity = plan.identity(openings.identity);
    let state =
        args.state.as_deref().map(|path| StateFile::open(path, &plan, &identity, args.resume));
    let (state, stored) = state.transpose()?.unzip();
    let sprt = args.sprt.map(|bounds| Sprt { bounds, model: args.sprt_model });
    let pgn = args.pgn.as_deref().map(create).transpose()?;
    let mut scorer =
        Scorer { plan: &plan, standings: Standings::new(&plan), sprt, pgn, spool: Spool::new()? };

    let state = state.map(Arc::new);
    let stopwatch = Arc::new(Stopwatch::new(vec![Default::default(); plan.entrants.len()]));
    let new_worker = || {
        let (state, mut referee) =
            (state.clone(), Referee::new(Arc::clone(&plan), log.clone(), Arc::clone(&stopwatch)));
        move |job: Result<Job>| match job? {
            Job::Stored(record) => Ok(Some(record)),
            // Saved by the worker, so that a game is safe even while an earlier one is still going.
            Job::Play(index, opening) => {
                let record = referee.play(index, opening)?;
                state.iter().zip(&record).try_for_each(|(state, record)| state.add(record))?;
                Ok(record)
            }
        }
    };
    let jobs = jobs(Arc::clone(&plan), openings, stored.unwrap_or_default());
    let mut results = map_in_order(jobs, args.concurrency.into(), new_worker)?;
    let outcome = scorer.follow(&mut results);
    // Whatever happened, every engine is ended, and the games so far are reported.
    stop::request();
    results.for_each(drop);

    let Scorer { standings, mut spool, .. } = scorer;
    let games = standings.tallies.iter().map(Tally::games).sum();
    let wants_grades = args.accuracy && outcome.is_ok();
    let accuracies =
        if wants_grades { accuracy::grade(&plan, &books, &mut spool, games)? } else { None };
    let spent = stopwatch.lock().map(|spent| spent.clone()).unwrap_or_default();
    let paces = spent.into_iter().map(|(time, moves)| time.checked_div(moves)).collect();
    let findings = Findings { plan: &plan, standings: &standings, sprt, accuracies, paces };
    let saved = json_file.map(|file| file.write(|out| json::write(out, &findings, &mut spool)));
    let printed = say(findings.text());
    if stop::was_interrupted() {
        let advice = if args.state.is_some() { " Add --resume to go on." } else { "" };
        warn(format_args!("Interrupted after {games} games.{advice}"));
    }
    outcome.and(saved.unwrap_or(Ok(()))).and(Ok(printed?))
}

/// One file named twice would be overwritten by the other use.
fn check_distinct_files(args: &Args) -> Result<()> {
    let named =
        [&args.pgn, &args.json, &args.state, &args.log, &args.openings].into_iter().flatten();
    let resolve = |path: &PathBuf| path.canonicalize().or_else(|_| std::path::absolute(path)).ok();
    let files: Vec<PathBuf> =
        named.filter_map(resolve).filter(|path| path.is_file() || !path.exists()).collect();
    for (index, file) in files.iter().enumerate() {
        ensure!(!files[..index].contains(file), "{file:?} is named for two purposes");
    }
    Ok(())
}

fn create(path: &Path) -> Result<File> {
    File::create(path).with_context(|| format!("cannot write {path:?}"))
}

/// Starts each engine once, so that one that cannot play is an error, and not a hundred losses.
fn audition(plan: &Arc<Plan>, log: Option<Arc<TalkLog>>) -> Result<()> {
    let mut referee = Referee::new(Arc::clone(plan), log, Arc::default());
    for (index, entrant) in plan.entrants.iter().enumerate() {
        let (name, player) = (quote(&entrant.name), referee.player(index)?);
        player.greet().map_err(|fault| {
            anyhow!("the engine {name} does not answer \"uci\": {}", fault.describe().1)
        })?;
        player
            .doubts(plan.rules)
            .iter()
            .for_each(|doubt| warn(format_args!("warning: the engine {name} {doubt}")));
        // A fault here is left for the games to record.
        if player.new_game(plan.rules, 0).is_ok()
            && let Some(error) = player.complaint()
        {
            warn(format_args!("warning: the engine {name} reports an error: {}", printable(error)));
        }
    }
    Ok(())
}

enum Job {
    Stored(GameRecord),
    Play(usize, Game),
}

fn jobs(
    plan: Arc<Plan>,
    openings: Openings,
    mut stored: StoredGames,
) -> impl Iterator<Item = Result<Job>> + Send {
    let games_in_round = 2 * plan.pairings.len();
    let openings = openings.flat_map(move |opening| std::iter::repeat_n(opening, games_in_round));
    let wanted = (0..plan.total_games.unwrap_or(usize::MAX)).take_while(|_| !stop::is_requested());
    wanted.zip(openings).map(move |(index, opening)| {
        Ok(stored.take(index + 1)?.map_or(Job::Play(index, opening), Job::Stored))
    })
}

/// Takes the games in order, whichever ended first.
struct Scorer<'a> {
    plan: &'a Plan,
    standings: Standings,
    sprt: Option<Sprt>,
    pgn: Option<File>,
    spool: Spool,
}

impl Scorer<'_> {
    /// Scores games until there are no more, or the SPRT is decided. Ctrl-C leaves gaps among them.
    fn follow(&mut self, results: impl Iterator<Item = Result<Option<GameRecord>>>) -> Result<()> {
        let bar = progress_bar(self.plan.total_games.map(|total| total as u64));
        for result in results {
            let Some(record) = result? else { continue };
            if let Some(pgn) = &mut self.pgn {
                let text = record.to_pgn(self.plan.rules)?.to_string();
                pgn.write_all(text.as_bytes()).context("cannot write the PGN file")?;
            }
            self.spool.push(&record).context("cannot write a temporary file")?;
            self.standings.add(self.plan, &record);

            let pairing = self.plan.fixture(record.number - 1).pairing;
            let tally = &self.standings.tallies[pairing];
            if !bar.is_hidden() {
                let [first, second] =
                    self.plan.pairings[pairing].map(|entrant| &self.plan.entrants[entrant].name);
                let ratio = self
                    .sprt
                    .map(|sprt| format!(", LLR {:.2}", sprt.ratio(&tally.pairs)))
                    .unwrap_or_default();
                bar.set_message(format!(
                    "{first} against {second}: +{} ={} -{}{ratio}",
                    tally.wins, tally.draws, tally.losses
                ));
                bar.inc(1);
            }
            if self.sprt.is_some_and(|sprt| sprt.verdict(&tally.pairs).is_some()) {
                break;
            }
        }
        Ok(())
    }
}
