//! The positions of an exam.

use anyhow::{Context, Result, ensure};
use chessquito_core::text::counted;
use chessquito_core::{Engine, Game, Position, Question, Questions, Reason, Rules, Value};
use chessquito_host::{progress_bar, was_interrupted};

use super::kinds::Kind;
use super::twins::twins;

/// How many seeded positions an exam has, unless a flag says otherwise.
pub const USUAL_POSITIONS: u32 = 300;

/// The part of the exam that a position belongs to.
#[derive(Clone, Copy, PartialEq)]
pub enum Part {
    /// The seeded positions, or those of a suite.
    Main,
    Ending(Reason),
    Tactic,
}

pub struct Task {
    /// The main part has none.
    pub kind: Option<Kind>,
    pub question: Question,
    pub value: Value,
}

impl Task {
    pub fn part(&self) -> Part {
        self.kind.map_or(Part::Main, |kind| kind.reason().map_or(Part::Tactic, Part::Ending))
    }

    pub fn position(&self) -> &Position {
        self.question.game.position()
    }
}

/// What every engine is asked, in order.
pub struct Paper {
    pub rules: Rules,
    pub tasks: Vec<Task>,
}

impl Paper {
    /// So many positions from the seed.
    pub fn seeded(rules: Rules, seed: u64, positions: u32, judge: &mut Engine) -> Result<Self> {
        let bar = progress_bar(u64::from(positions)).with_message("choosing positions");
        let (mut source, mut tasks) = (Questions::new(rules, seed), Vec::new());
        for found in bar.wrap_iter(0..positions) {
            ensure!(!was_interrupted(), "interrupted");
            let question = source.find(judge).with_context(|| {
                format!("{rules} has only {} to ask about", counted(found.into(), "position"))
            })?;
            let value = judge.value(question.game.position());
            tasks.push(Task { kind: None, question, value });
        }
        Ok(Self { rules, tasks })
    }

    /// The last positions of these games. None is finished.
    pub fn listed(rules: Rules, games: Vec<Game>, judge: &mut Engine) -> Result<Self> {
        let mut paper = Self { rules, tasks: Vec::new() };
        let bar = progress_bar(games.len() as u64).with_message("judging positions");
        paper.add(bar.wrap_iter(games.into_iter()).map(|game| (None, game)), judge)?;
        Ok(paper)
    }

    /// Adds the positions that look for bugs.
    pub fn with_endings(mut self, seed: u64, judge: &mut Engine) -> Result<Self> {
        let games = twins(self.rules, seed, judge).into_iter();
        self.add(games.map(|(kind, game)| (Some(kind), game)), judge)?;
        Ok(self)
    }

    fn add(
        &mut self,
        games: impl Iterator<Item = (Option<Kind>, Game)>,
        judge: &mut Engine,
    ) -> Result<()> {
        for (kind, game) in games {
            ensure!(!was_interrupted(), "interrupted");
            let value = judge.value(game.position());
            let question = Question::about(game, judge).context("the game is already over")?;
            self.tasks.push(Task { kind, question, value });
        }
        Ok(())
    }
}
