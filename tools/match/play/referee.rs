//! Plays one game at a time. It keeps the board and the clocks, and takes no engine's word.

use std::fmt::Write;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use anyhow::Result;
use chessquito::{Color, Game};

use crate::engines::entrant::Limits;
use crate::engines::player::{Fault, Player};
use crate::engines::talk::TalkLog;
use crate::play::plan::Plan;
use crate::play::record::{GameRecord, GameResult};

/// How long each entrant has thought in this run, and over how many moves. It is kept apart from
/// the games' records, which are the same in every run.
pub type Stopwatch = Mutex<Vec<(Duration, u32)>>;

pub struct Referee {
    plan: Arc<Plan>,
    /// A process for each entrant, started when it is first needed, and again after a fault.
    players: Vec<Option<Player>>,
    log: Option<Arc<TalkLog>>,
    stopwatch: Arc<Stopwatch>,
}

/// The time left for White and for Black, where they have a clock.
type Clocks = [Option<Duration>; 2];

impl Referee {
    pub fn new(plan: Arc<Plan>, log: Option<Arc<TalkLog>>, stopwatch: Arc<Stopwatch>) -> Self {
        Self { players: plan.entrants.iter().map(|_| None).collect(), plan, log, stopwatch }
    }

    pub fn player(&mut self, entrant: usize) -> Result<&mut Player> {
        let player = match self.players[entrant].take() {
            Some(player) => player,
            None => {
                let entrant = &self.plan.entrants[entrant];
                Player::start(
                    entrant,
                    self.plan.timeout,
                    self.log.as_ref().map(|log| log.listener(&entrant.name)),
                )?
            }
        };
        Ok(self.players[entrant].insert(player))
    }

    /// Plays game `index`. There is no record if the match stopped first.
    pub fn play(&mut self, index: usize, mut game: Game) -> Result<Option<GameRecord>> {
        let seats = self.plan.fixture(index).players;
        let opening_plies = game.moves().len();
        let (winner, reason, detail) = match self.play_out(index, &mut game)? {
            Ok(ending) => (ending.winner, ending.reason.name(), None),
            Err((loser, fault)) => {
                // A new process cannot give a late answer to an old question.
                self.players[seats[loser as usize]] = None;
                if matches!(fault, Fault::Stopping) {
                    return Ok(None);
                }
                let (reason, detail) = fault.describe();
                (Some(!loser), reason, Some(format!("{loser}: {detail}")))
            }
        };
        let [white, black] = seats.map(|entrant| self.plan.entrants[entrant].name.clone());
        Ok(Some(GameRecord {
            number: index + 1,
            white,
            black,
            fen: game.start_fen(),
            moves: game.moves().iter().map(ToString::to_string).collect(),
            opening_plies,
            result: GameResult::won_by(winner),
            reason: reason.into(),
            detail,
        }))
    }

    /// Plays until the rules end the game, or a player's fault does.
    fn play_out(
        &mut self,
        index: usize,
        game: &mut Game,
    ) -> Result<Result<chessquito::Ending, (Color, Fault)>> {
        let plan = Arc::clone(&self.plan);
        let (seats, seeds) = (plan.fixture(index).players, plan.engine_seeds(index));
        for color in Color::ALL {
            if let Err(fault) =
                self.player(seats[color as usize])?.new_game(plan.rules, seeds[color as usize])
            {
                return Ok(Err((color, fault)));
            }
        }
        let limits = seats.map(|entrant| plan.entrants[entrant].limits);
        let mut clocks: Clocks = limits.map(|limits| limits.tc.map(|tc| tc.base));
        loop {
            if let Some(ending) = game.position().ending() {
                return Ok(Ok(ending));
            }
            let color = game.position().turn();
            let side = color as usize;
            let unclocked =
                plan.timeout + Duration::from_millis(limits[side].movetime.unwrap_or(0).into());
            let allowed = clocks[side].map_or(unclocked, |left| left + plan.time_margin);
            match self.player(seats[side])?.choose(game, &go_command(side, limits, clocks), allowed)
            {
                Ok((mv, time)) => {
                    game.play(mv)?;
                    if let Ok(mut spent) = self.stopwatch.lock() {
                        let (total, moves) = spent[seats[side]];
                        spent[seats[side]] = (total + time, moves.saturating_add(1));
                    }
                    clocks[side] = clocks[side]
                        .zip(limits[side].tc)
                        .map(|(left, tc)| left.saturating_sub(time) + tc.increment);
                }
                Err(fault) => return Ok(Err((color, fault))),
            }
        }
    }
}

impl Drop for Referee {
    fn drop(&mut self) {
        self.players.iter_mut().flatten().for_each(|player| player.process.quit());
    }
}

fn go_command(side: usize, limits: [Limits; 2], clocks: Clocks) -> String {
    let own = limits[side];
    let mut words = vec![
        ("depth", own.depth.map(u128::from)),
        ("nodes", own.nodes.map(u128::from)),
        ("movetime", own.movetime.map(u128::from)),
    ];
    if own.tc.is_some() {
        // Engines expect both clocks, so an opponent without one is shown with the mover's.
        let [white, black] = [0, 1].map(|other| if clocks[other].is_some() { other } else { side });
        let time = |side: usize| clocks[side].map(|left| left.as_millis().max(1));
        let increment = |side: usize| limits[side].tc.map(|tc| tc.increment.as_millis());
        words.extend([
            ("wtime", time(white)),
            ("btime", time(black)),
            ("winc", increment(white)),
            ("binc", increment(black)),
        ]);
    }
    let mut command = "go".to_owned();
    for (word, number) in words.into_iter().filter_map(|(word, number)| Some((word, number?))) {
        let _ = write!(command, " {word} {number}");
    }
    command
}
