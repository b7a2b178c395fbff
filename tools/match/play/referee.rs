//! Plays one game at a time. It keeps the board and the clocks, and takes no engine's word.

use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use chessquito::{Color, Ending, Game};

use super::plan::Plan;
use super::record::{GameRecord, GameResult, Search};
use crate::engines::limits::Clock;
use crate::engines::player::{Fault, Player};
use crate::engines::talk::TalkLog;
use crate::stop;

pub struct Referee {
    plan: Arc<Plan>,
    /// The running engines with their entrants, the one that played last at the end. Each is started
    /// when it is needed, and again after a fault.
    players: Vec<(usize, Player)>,
    max_players: usize,
    /// Whether an engine that can no longer be started loses its game, and does not end the match.
    skips_broken: bool,
    log: Option<Arc<TalkLog>>,
}

/// A game as far as it has come.
struct Progress {
    game: Game,
    searches: Vec<Option<Search>>,
}

impl Referee {
    pub fn new(
        plan: Arc<Plan>,
        log: Option<Arc<TalkLog>>,
        max_players: usize,
        skips_broken: bool,
    ) -> Self {
        Self { plan, players: Vec::new(), max_players: max_players.max(2), skips_broken, log }
    }

    /// Plays game `index`. There is no record if the match stopped first.
    pub fn play(&mut self, index: usize, game: Game) -> Result<Option<GameRecord>> {
        let seats = self.plan.schedule.fixture(index).players;
        let opening_plies = game.moves().len();
        let mut progress = Progress { game, searches: vec![None; opening_plies] };
        let (winner, reason, detail) = match self.play_out(index, seats, &mut progress)? {
            Ok(ending) => (ending.winner, ending.reason.name(), None),
            Err((loser, fault)) => {
                // A new process cannot give a late answer to an old question.
                self.players.retain(|&(entrant, _)| entrant != seats[loser as usize]);
                // Whatever stops the match may have reached the engine first.
                if stop::is_requested() {
                    return Ok(None);
                }
                let (reason, detail) = fault.describe();
                (Some(!loser), reason, Some(format!("{loser}: {detail}")))
            }
        };
        let [white, black] = seats.map(|entrant| self.plan.entrants[entrant].name.clone());
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        Ok(Some(GameRecord {
            number: index + 1,
            white,
            black,
            fen: progress.game.start_fen(),
            moves: progress.game.moves().iter().map(ToString::to_string).collect(),
            opening_plies,
            result: GameResult::won_by(winner),
            reason: reason.into(),
            detail,
            date: now.split('T').next().map(String::from),
            searches: progress.searches,
        }))
    }

    /// Plays until the rules end the game, or a player's fault does.
    fn play_out(
        &mut self,
        index: usize,
        seats: [usize; 2],
        progress: &mut Progress,
    ) -> Result<Result<Ending, (Color, Fault)>> {
        let plan = Arc::clone(&self.plan);
        for (color, seed) in Color::ALL.into_iter().zip(plan.engine_seeds(index)) {
            let skips_broken = self.skips_broken;
            let started = match self.seat(seats[color as usize], seats) {
                Ok(player) => player.new_game(plan.rules, seed),
                Err(error) if skips_broken => Err(Fault::Crash(format!("{error:#}"))),
                Err(error) => return Err(error),
            };
            if let Err(fault) = started {
                return Ok(Err((color, fault)));
            }
        }
        let mut clocks = seats.map(|entrant| Clock::new(plan.entrants[entrant].limits));
        let first_seat = self.players.len() - 2;
        loop {
            if let Some(ending) = progress.game.position().ending() {
                return Ok(Ok(ending));
            }
            let color = progress.game.position().turn();
            let (side, go) = (color as usize, Clock::go_command(clocks, color as usize));
            let allowed = clocks[side].allowance(plan.timeout, plan.time_margin);
            match self.players[first_seat + side].1.choose(&progress.game, &go, allowed) {
                Ok((mv, answer)) => {
                    progress.game.play(mv)?;
                    progress.searches.push(Some(Search::new(answer.time, answer.claim)));
                    clocks[side].charge(answer.time);
                }
                Err(fault) => return Ok(Err((color, fault))),
            }
        }
    }

    /// Brings an entrant's engine to the end of `players`. One that is not in `seats` may make room.
    fn seat(&mut self, entrant: usize, seats: [usize; 2]) -> Result<&mut Player> {
        let player = match self.players.iter().position(|&(own, _)| own == entrant) {
            Some(at) => self.players.remove(at).1,
            None => {
                // Engines take turns, so the one that played last is the last to be needed again.
                let idle = self.players.iter().rposition(|(own, _)| !seats.contains(own));
                if let Some(idle) = idle.filter(|_| self.players.len() >= self.max_players) {
                    self.players.remove(idle).1.process.quit();
                }
                let described = &self.plan.entrants[entrant];
                Player::start(
                    described,
                    self.plan.timeout,
                    self.log.as_ref().map(|log| log.listener(&described.name)),
                )?
            }
        };
        let last = self.players.len();
        self.players.push((entrant, player));
        Ok(&mut self.players[last].1)
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.players.iter_mut().for_each(|(_, player)| player.process.quit());
    }
}
