//! One engine's answers. Each position is a new game, so a fault costs no other.

use std::mem::discriminant;
use std::time::Duration;

use anyhow::Result;
use chessquito_core::Move;
use chessquito_host::engines::{
    Claim, Clocks, EngineConfig, Fault, FaultKind, Listener, Player, TimeMargins,
};

use super::paper::{Paper, Part, Task};

/// Each hang costs a whole timeout, so after so many the rest of a part is left out.
pub const MAX_HANGS: usize = 3;

/// How every engine is asked.
pub struct Exam {
    pub paper: Paper,
    pub timeout: Duration,
    pub seed: u64,
    /// Whether the main part goes on to its end, however often an engine hangs.
    pub finishes_main_part: bool,
    pub listener: Option<Listener>,
}

pub struct AnswerSheet {
    pub engine: EngineConfig,
    /// In the paper's order. A position that was not asked has none.
    pub answers: Vec<Answer>,
}

pub struct Answer {
    /// The place of its position in the paper.
    pub index: usize,
    pub outcome: Result<Reply, Fault>,
    /// The lines that ask the question again.
    pub commands: String,
}

pub struct Reply {
    pub mv: Move,
    pub time: Duration,
    pub claim: Claim,
}

impl Answer {
    pub fn mv(&self) -> Option<Move> {
        self.outcome.as_ref().ok().map(|reply| reply.mv)
    }

    pub fn is_right(&self, task: &Task) -> bool {
        self.mv().is_some_and(|mv| task.question.right.contains(&mv))
    }

    fn is_hang(&self) -> bool {
        self.outcome.as_ref().is_err_and(|fault| fault.kind() == FaultKind::TimeForfeit)
    }
}

impl Exam {
    /// It calls `advance` after each position.
    pub fn examine(&self, engine: EngineConfig, mut advance: impl FnMut()) -> Result<AnswerSheet> {
        let (mut seeds, mut running) = (fastrand::Rng::with_seed(self.seed), None);
        let (mut answers, mut hung_in) = (Vec::new(), Vec::new());
        for (index, task) in self.paper.tasks.iter().enumerate() {
            let (seed, part) = (seeds.u32(..), discriminant(&task.part()));
            let hangs = hung_in.iter().filter(|&&other| other == part).count();
            if hangs < MAX_HANGS || self.finishes_main_part && task.part() == Part::Main {
                let mut player = match running.take() {
                    Some(player) => player,
                    None => Player::start(&engine, self.timeout, self.listener.clone())?,
                };
                let answer = self.ask(&mut player, &engine, index, seed)?;
                // A new process cannot give a late answer to an old question.
                running = answer.outcome.is_ok().then_some(player);
                if answer.is_hang() {
                    hung_in.push(part);
                }
                answers.push(answer);
            }
            advance();
        }
        if let Some(player) = running {
            player.quit();
        }
        Ok(AnswerSheet { engine, answers })
    }

    fn ask(
        &self,
        player: &mut Player,
        engine: &EngineConfig,
        index: usize,
        seed: u32,
    ) -> Result<Answer> {
        let (rules, game) = (self.paper.rules, &self.paper.tasks[index].question.game);
        let margins = TimeMargins { timeout: self.timeout, time_margin: Duration::ZERO };
        let mut clocks = Clocks::new([engine.limits; 2], margins);
        let go = clocks.go_command(game.position().turn());
        let chosen = player.new_game(rules, seed).and_then(|()| player.choose(game, &mut clocks));
        let outcome = match chosen {
            Ok((mv, answer)) => Ok(Reply { mv, time: answer.time, claim: answer.claim }),
            Err(failure) => Err(failure.into_fault()?),
        };
        let (start, position) =
            (player.new_game_commands(rules, seed), player.position_command(game));
        Ok(Answer { index, outcome, commands: format!("uci\n{start}\n{position}\n{go}") })
    }
}
