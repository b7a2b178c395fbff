//! Plays one game at a time. It keeps the board and the clocks, and takes no engine's word.
//! There is no adjudication: only the rules or a fault end a game.

use std::sync::Arc;
use std::time::SystemTime;

use anyhow::Result;
use chessquito_core::{Color, Ending, Game};
use chessquito_host::engines::{Clocks, Failure, Player, is_stopping};

use super::end_reason::EndReason;
use super::participants::Participants;
use super::plan::Plan;
use super::pool::Pool;
use super::record::{GameRecord, GameResult, Search};

pub struct Referee {
    pub plan: Arc<Plan>,
    pub pool: Pool,
    pub participants: Arc<Participants>,
    /// Whether the match goes on without an engine that can no longer be started.
    pub skips_broken: bool,
}

/// A game as far as it has come.
struct OngoingGame {
    game: Game,
    searches: Vec<Option<Search>>,
}

impl Referee {
    /// Plays game `index`. There is no record if the match stopped first, or a player is absent.
    pub fn play(&mut self, index: usize, game: Game) -> Result<Option<(GameRecord, Game)>> {
        let seats = self.plan.schedule.game(index).players;
        let Some(mut players) = self.take_players(seats)? else { return Ok(None) };
        let opening_plies = game.moves().len();
        let mut ongoing = OngoingGame { game, searches: vec![None; opening_plies] };
        let outcome = play_out(&self.plan, index, &mut players, &mut ongoing);

        let failed = outcome.as_ref().err().map(|&(color, _)| color);
        for (color, player) in Color::ALL.into_iter().zip(players) {
            // A new process cannot give a late answer to an old question.
            if failed != Some(color) {
                self.pool.give_back(seats[color as usize], player);
            }
        }
        let (winner, reason, detail, stderr) = match outcome {
            Ok(ending) => (ending.winner, EndReason::Rules(ending.reason), None, Vec::new()),
            // Whatever stops the match may have reached the engine first.
            Err(_) if is_stopping() => return Ok(None),
            Err((loser, failure)) => {
                let fault = failure.into_fault()?;
                let detail = format!("{loser}: {}", fault.detail());
                (
                    Some(!loser),
                    EndReason::Fault(fault.kind()),
                    Some(detail),
                    fault.stderr().to_vec(),
                )
            }
        };
        let [white, black] = seats.map(|engine| self.plan.engines[engine].name.clone());
        let now = humantime::format_rfc3339_seconds(SystemTime::now()).to_string();
        let record = GameRecord {
            number: index + 1,
            white,
            black,
            fen: ongoing.game.start_fen(),
            moves: ongoing.game.moves().iter().map(ToString::to_string).collect(),
            opening_plies,
            result: GameResult::won_by(winner),
            reason,
            detail,
            stderr,
            date: now.split('T').next().map(String::from),
            searches: ongoing.searches,
        };
        Ok(Some((record, ongoing.game)))
    }

    fn take_players(&mut self, seats: [usize; 2]) -> Result<Option<[Player; 2]>> {
        match self.pool.take(seats) {
            Ok(players) => Ok(Some(players)),
            Err((engine, error)) if self.skips_broken && !error.is_shortage() => {
                self.participants.withdraw(engine, &self.plan.engines[engine], error.to_string());
                Ok(None)
            }
            Err((_, error)) => Err(error.into()),
        }
    }
}

/// Plays until the rules end the game, or an exchange with a player fails.
fn play_out(
    plan: &Plan,
    index: usize,
    players: &mut [Player; 2],
    ongoing: &mut OngoingGame,
) -> Result<Ending, (Color, Failure)> {
    for (color, seed) in Color::ALL.into_iter().zip(plan.engine_seeds(index)) {
        players[color as usize].new_game(plan.rules, seed).map_err(|failure| (color, failure))?;
    }
    let limits = plan.schedule.game(index).players.map(|engine| plan.engines[engine].limits);
    let mut clocks = Clocks::new(limits, plan.margins);
    loop {
        if let Some(ending) = ongoing.game.position().ending() {
            return Ok(ending);
        }
        let color = ongoing.game.position().turn();
        let chosen = players[color as usize].choose(&ongoing.game, &mut clocks);
        let (mv, answer) = chosen.map_err(|failure| (color, failure))?;
        let search = Search::new(ongoing.game.position(), answer.time, answer.claim);
        ongoing.searches.push(Some(search));
        ongoing.game.play(mv).expect("the move has been checked");
    }
}
