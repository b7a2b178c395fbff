//! Asks the engine for moves, and counts the questions.

use std::time::Duration;

use anyhow::Result;
use chessquito_core::{Game, Move};
use chessquito_host::engines::{
    Clocks, DEFAULT_MARGIN_MS, Fault, Player, SearchLimits, TimeMargins, is_stopping,
};

use super::args::Args;

pub enum Reply {
    Move(Move),
    /// The engine loses the game by it, and cannot be asked again.
    Fault(Fault),
    /// The questions are used up, or a signal has come.
    Stopped,
}

pub struct Questioner {
    player: Player,
    /// Every question starts with these, since the games that are tried share no clock.
    clocks: Clocks,
    seed: u32,
    asked: u32,
    most: u32,
}

impl Questioner {
    pub fn new(player: Player, limits: SearchLimits, args: &Args) -> Self {
        let time_margin = Duration::from_millis(DEFAULT_MARGIN_MS.into());
        let clocks = Clocks::new([limits; 2], TimeMargins { timeout: args.timeout(), time_margin });
        Self { player, clocks, seed: args.seed, asked: 0, most: args.questions }
    }

    pub fn asked(&self) -> u32 {
        self.asked
    }

    /// Whether the engine lists the option `Seed`, and so may play by chance.
    pub fn takes_seed(&self) -> bool {
        self.player.lists("Seed")
    }

    /// Each question is a new game, so that an answer does not depend on those before it.
    pub fn ask(&mut self, game: &Game) -> Result<Reply> {
        if self.asked == self.most || is_stopping() {
            return Ok(Reply::Stopped);
        }
        self.asked += 1;
        let mut clocks = self.clocks;
        let started = self.player.new_game(game.position().rules(), self.seed);
        match started.and_then(|()| self.player.choose(game, &mut clocks)) {
            Ok((mv, _)) => Ok(Reply::Move(mv)),
            // Whatever stops the search may have reached the engine first.
            Err(_) if is_stopping() => Ok(Reply::Stopped),
            Err(failure) => failure.into_fault().map(Reply::Fault),
        }
    }

    /// The lines that ask a new process the same question.
    pub fn commands(&self, game: &Game) -> Vec<String> {
        let start = self.player.new_game_commands(game.position().rules(), self.seed);
        let position = self.player.position_command(game);
        let go = self.clocks.go_command(game.position().turn());
        format!("uci\n{start}\n{position}\n{go}").lines().map(String::from).collect()
    }

    /// The likely cause of a fault, if it was a silence. This ends the engine.
    pub fn diagnose(&mut self, fault: &Fault) -> Option<&'static str> {
        self.player.diagnose(fault)
    }

    pub fn quit(self) {
        self.player.quit();
    }
}
