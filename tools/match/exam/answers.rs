//! One engine's answers. Each position is a new game, so a fault costs no other.

use std::time::Duration;

use anyhow::Result;
use chessquito::internal::engines::{Clocks, Entrant, Fault, Leeway, Player};
use chessquito::internal::progress_bar;
use chessquito::{Move, Question, Rules};

/// What every engine is asked.
pub struct Exam<'a> {
    pub questions: &'a [Question],
    pub rules: Rules,
    pub timeout: Duration,
    pub seed: u64,
}

pub struct AnswerSheet<'a> {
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

impl Exam<'_> {
    pub fn examine<'a>(&self, entrant: &'a Entrant) -> Result<AnswerSheet<'a>> {
        let bar = progress_bar(self.questions.len() as u64).with_message(entrant.name.clone());
        let (mut seeds, mut running) = (fastrand::Rng::with_seed(self.seed), None);
        let mut answers = Vec::new();
        for question in bar.wrap_iter(self.questions.iter()) {
            let mut player = match running.take() {
                Some(player) => player,
                None => Player::start(entrant, self.timeout, None)?,
            };
            let answer = self.ask(&mut player, entrant, question, seeds.u32(..))?;
            // A new process cannot give a late answer to an old question.
            running = answer.outcome.is_ok().then_some(player);
            answers.push(answer);
        }
        if let Some(player) = running {
            player.quit();
        }
        Ok(AnswerSheet { entrant, answers })
    }

    fn ask(
        &self,
        player: &mut Player,
        entrant: &Entrant,
        question: &Question,
        seed: u32,
    ) -> Result<Answer> {
        let leeway = Leeway { timeout: self.timeout, margin: Duration::ZERO };
        let mut clocks = Clocks::new([entrant.limits; 2], leeway);
        let go = clocks.go_command(question.game.position().turn());
        let chosen = player
            .new_game(self.rules, seed)
            .and_then(|()| player.choose(&question.game, &mut clocks));
        let outcome = match chosen {
            Ok((mv, answer)) => Ok((mv, answer.time)),
            Err(failure) => Err(failure.into_fault()?),
        };
        let (start, position) =
            (player.new_game_commands(self.rules, seed), player.position_command(&question.game));
        Ok(Answer { outcome, commands: format!("uci\n{start}\n{position}\n{go}") })
    }
}
