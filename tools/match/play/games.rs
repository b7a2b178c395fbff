//! Plays the games of a plan, several at once, and hands them on in order.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::Result;
use chessquito_core::Game;
use chessquito_host::engines::{ProtocolLog, engines_that_fit, is_stopping, request_stop};
use chessquito_host::{join_errors, map_in_order, warn};

use super::openings::Openings;
use super::participants::Participants;
use super::plan::Plan;
use super::pool::Pool;
use super::record::GameRecord;
use super::referee::Referee;
use super::state::StateFile;

/// The engines kept running between their games, unless the games at once need more.
const MAX_PROCESSES: usize = 128;

type SharedState = Arc<Mutex<Option<StateFile>>>;

pub struct Games {
    pub plan: Arc<Plan>,
    pub participants: Arc<Participants>,
    pub log: Option<Arc<ProtocolLog>>,
    pub concurrency: usize,
    pub skips_broken: bool,
}

pub struct Finished {
    pub record: GameRecord,
    pub game: Game,
    /// Whether an earlier run played it.
    pub was_stored: bool,
}

enum Job {
    Stored(GameRecord),
    Play(usize, Game),
}

impl Games {
    /// Passes each game to `take`, until there are no more or that returns false. Ctrl-C leaves gaps
    /// among them. When it returns, every engine has ended.
    pub fn play(
        &self,
        openings: Openings,
        state: Option<StateFile>,
        mut take: impl FnMut(Finished) -> Result<bool>,
    ) -> Result<()> {
        let (concurrency, capacity) = share_out(self.concurrency)?;
        let state = Arc::new(Mutex::new(state));
        let new_worker = || {
            let state = Arc::clone(&state);
            let mut referee = Referee {
                plan: Arc::clone(&self.plan),
                pool: Pool::new(Arc::clone(&self.plan), self.log.clone(), capacity),
                participants: Arc::clone(&self.participants),
                skips_broken: self.skips_broken,
            };
            move |job: Result<Job>| work(job?, &mut referee, &state)
        };
        let mut results =
            map_in_order(self.jobs(openings, Arc::clone(&state)), concurrency, new_worker)?;

        let mut follow = || {
            for result in results.by_ref().filter_map(Result::transpose) {
                let (finished, saved) = result?;
                let taken = take(finished);
                let goes_on = matches!(taken, Ok(true));
                join_errors([saved, taken.map(drop)])?;
                if !goes_on {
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

    /// Stored games still come after a stop, so that the reports lose none that they had.
    fn jobs(
        &self,
        openings: Openings,
        state: SharedState,
    ) -> impl Iterator<Item = Result<Job>> + Send + use<> {
        let (plan, participants) = (Arc::clone(&self.plan), Arc::clone(&self.participants));
        let last_stored = lock(&state).as_ref().map_or(0, |state| state.games.last_number());
        let can_play = move |players: [usize; 2]| !is_stopping() && participants.can_meet(players);
        let games_in_round = plan.schedule.games_in_round();
        let has_more = {
            let (plan, can_play) = (Arc::clone(&plan), can_play.clone());
            move |&index: &usize| {
                index < last_stored || plan.schedule.0.iter().copied().any(&can_play)
            }
        };
        let wanted = (0..plan.total_games.unwrap_or(usize::MAX)).take_while(has_more);
        let openings =
            openings.flat_map(move |opening| std::iter::repeat_n(opening, games_in_round));
        wanted.zip(openings).filter_map(move |(index, opening)| {
            let stored =
                lock(&state).as_ref().map_or(Ok(None), |state| state.games.game(index + 1));
            let players = plan.schedule.game(index).players;
            match stored {
                Ok(Some(record)) => Some(Ok(Job::Stored(record))),
                Ok(None) if can_play(players) => Some(Ok(Job::Play(index, opening))),
                Ok(None) => None,
                Err(error) => Some(Err(error.into())),
            }
        })
    }
}

/// The game, unless it was cut short, and whether the state could be written. The worker does that,
/// so that a game is safe even while an earlier one is still going.
fn work(
    job: Job,
    referee: &mut Referee,
    state: &SharedState,
) -> Result<Option<(Finished, Result<()>)>> {
    let finished = match job {
        Job::Stored(record) => {
            Finished { game: record.game(referee.plan.rules)?, record, was_stored: true }
        }
        Job::Play(index, opening) => match referee.play(index, opening)? {
            Some((record, game)) => Finished { record, game, was_stored: false },
            None => return Ok(None),
        },
    };
    let saved = match lock(state).as_mut() {
        Some(state) if finished.was_stored => state.repair(),
        Some(state) => state.add(&finished.record),
        None => Ok(()),
    };
    Ok(Some((finished, saved)))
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

fn lock(state: &SharedState) -> MutexGuard<'_, Option<StateFile>> {
    state.lock().unwrap_or_else(PoisonError::into_inner)
}
