//! The engines that one referee keeps running between its games.

use std::sync::Arc;
use std::thread;
use std::time::Duration;

use chessquito_host::engines::{Player, ProtocolLog, StartError};

use super::plan::Plan;

/// An engine that has ended gives back its files and threads a moment later.
const RETRIES: u32 = 20;
const RETRY_INTERVAL: Duration = Duration::from_millis(50);

pub struct Pool {
    plan: Arc<Plan>,
    log: Option<Arc<ProtocolLog>>,
    /// Each with its index in the plan, the one that played last at the end.
    idle: Vec<(usize, Player)>,
    /// The most engines that may run, with the two of a game.
    capacity: usize,
}

impl Pool {
    pub fn new(plan: Arc<Plan>, log: Option<Arc<ProtocolLog>>, capacity: usize) -> Self {
        Self { plan, log, idle: Vec::new(), capacity }
    }

    /// The processes of two engines. An error comes with the engine that could not be started.
    pub fn take(&mut self, engines: [usize; 2]) -> Result<[Player; 2], (usize, StartError)> {
        let [first, second] = engines.map(|engine| {
            let at = self.idle.iter().position(|&(own, _)| own == engine)?;
            Some(self.idle.remove(at).1)
        });
        // Engines take turns, so the one that played last is the last to be needed again.
        self.keep_idle(self.capacity.saturating_sub(2));
        let first = first.map_or_else(|| self.start(engines[0]), Ok)?;
        let second = second.map_or_else(|| self.start(engines[1]), Ok)?;
        Ok([first, second])
    }

    /// Keeps an engine for its next game, unless it is to be started again.
    pub fn give_back(&mut self, engine: usize, player: Player) {
        if self.plan.engines[engine].restarts {
            player.quit();
        } else {
            self.idle.push((engine, player));
        }
    }

    fn start(&mut self, engine: usize) -> Result<Player, (usize, StartError)> {
        let mut retries = 0;
        loop {
            let described = &self.plan.engines[engine];
            let listener = self.log.as_ref().map(|log| log.listener(&described.name));
            match Player::start(described, self.plan.margins.timeout, listener) {
                Err(error) if error.is_shortage() && retries < RETRIES => retries += 1,
                started => return started.map_err(|error| (engine, error)),
            }
            self.capacity = 2;
            self.keep_idle(0);
            thread::sleep(RETRY_INTERVAL);
        }
    }

    fn keep_idle(&mut self, most: usize) {
        self.idle.drain(most.min(self.idle.len())..).for_each(|(_, player)| player.quit());
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        self.keep_idle(0);
    }
}
