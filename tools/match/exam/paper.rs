//! One engine's answers. Each position is a new game, so a fault costs no other.

use std::time::Duration;

use anyhow::{Result, ensure};
use chessquito::internal::{progress_bar, was_interrupted};
use chessquito::{Move, Question, Rules};

use crate::engines::entrant::Entrant;
use crate::engines::limits::Clock;
use crate::engines::player::{Fault, Player};

/// What every engine is asked.
pub struct Sitting<'a> {
    pub questions: &'a [Question],
    pub rules: Rules,
    pub timeout: Duration,
    pub seed: u64,
}

pub struct Paper<'a> {
    pub entrant: &'a Entrant,
    /// One for each question.
    pub answers: Vec<Answer>,
}

pub struct Answer {
    /// The move, with the time that it took.
    pub outcome: Result<(Move, Duration), Fault>,
    /// The lines that ask the question again.
    pub commands: String,
}

impl Sitting<'_> {
    pub fn examine<'a>(&self, entrant: &'a Entrant) -> Result<Paper<'a>> {
        let bar = progress_bar(self.questions.len() as u64).with_message(entrant.name.clone());
        let (mut seeds, mut running) = (fastrand::Rng::with_seed(self.seed), None);
        let mut answers = Vec::new();
        for question in bar.wrap_iter(self.questions.iter()) {
            let seed = seeds.u32(..);
            let answer =
                match running.take().map_or_else(|| Player::start(entrant, self.timeout, None), Ok)
                {
                    Ok(mut player) => {
                        let answer = self.ask(&mut player, entrant, question, seed);
                        // A new process cannot give a late answer to an old question.
                        running = answer.outcome.is_ok().then_some(player);
                        answer
                    }
                    Err(error) => Answer {
                        outcome: Err(Fault::Crash(format!("{error:#}"))),
                        commands: String::new(),
                    },
                };
            ensure!(!was_interrupted(), "interrupted");
            answers.push(answer);
        }
        running.iter_mut().for_each(|player| player.process.quit());
        Ok(Paper { entrant, answers })
    }

    fn ask(
        &self,
        player: &mut Player,
        entrant: &Entrant,
        question: &Question,
        seed: u32,
    ) -> Answer {
        let clock = Clock::new(entrant.limits);
        let (go, allowed) =
            (Clock::go_command([clock; 2], 0), clock.allowance(self.timeout, Duration::ZERO));
        let chosen = player
            .new_game(self.rules, seed)
            .and_then(|()| player.choose(&question.game, &go, allowed));
        let (start, position) =
            (player.new_game_commands(self.rules, seed), player.position_command(&question.game));
        Answer {
            outcome: chosen.map(|(mv, answer)| (mv, answer.time)),
            commands: format!("uci\n{start}\n{position}\n{go}"),
        }
    }
}
