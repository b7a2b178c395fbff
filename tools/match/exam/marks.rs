//! What an engine's answers come to, ready for each kind of report.

use std::collections::BTreeMap;

use chessquito_core::text::spaced;
use chessquito_core::{Color, Difficulty, Engine, Game, Verdict};
use chessquito_host::engines::{Fault, FaultKind};
use serde::Serialize;

use super::again::Again;
use super::answers::{Answer, AnswerSheet, MAX_HANGS};
use super::bugs::SHALLOW;
use super::diagnosis::{Experiments, LikelyBug, Played};
use super::facts::in_common;
use super::kinds::{ENDING_PLIES, Kind};
use super::paper::{Paper, Part, Task};
use crate::report::claims::Claims;

/// How many of an engine's wrong answers are explained, in each part.
const EXPLAINED: usize = 20;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Score {
    pub positions: usize,
    /// The moves that kept the outcome.
    pub kept: usize,
}

impl Score {
    /// Rounded down, so that only full marks show as 100%.
    pub fn percent(self) -> String {
        (100 * self.kept)
            .checked_div(self.positions)
            .map_or("-".into(), |share| format!("{share}%"))
    }

    pub fn wrong(self) -> usize {
        self.positions - self.kept
    }

    pub fn is_full(self) -> bool {
        self.kept == self.positions
    }
}

impl std::fmt::Display for Score {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{} of {}", self.kept, self.positions)
    }
}

pub struct Marks<'a> {
    pub paper: &'a Paper,
    pub sheet: &'a AnswerSheet,
    pub bug: Option<LikelyBug>,
    pub claims: Claims<&'a Answer>,
    /// Of the main part, the easiest first.
    pub wrong: Vec<Wrong<'a>>,
    /// Of the endings and tactics, the shortest first.
    pub wrong_endings: Vec<Wrong<'a>>,
}

pub struct Wrong<'a> {
    pub task: &'a Task,
    pub answer: &'a Answer,
    /// There is none after a fault.
    pub verdict: Option<Verdict>,
}

impl<'a> Marks<'a> {
    pub fn new(sheet: &'a AnswerSheet, paper: &'a Paper, judge: &mut Engine) -> Self {
        let (mut claims, mut wrong) = (Claims::default(), Vec::new());
        for answer in &sheet.answers {
            let task = &paper.tasks[answer.index];
            if let Ok(reply) = &answer.outcome {
                claims.record(task.position(), &reply.claim, task.value, || answer);
            }
            if !answer.is_right(task) {
                wrong.push((task, answer));
            }
        }
        let (mut wrong, mut wrong_endings): (Vec<_>, Vec<_>) =
            wrong.into_iter().partition(|(task, _)| task.part() == Part::Main);
        // A move after placement is likelier to have a short reason.
        wrong.sort_by_key(|(task, _)| (task.question.difficulty, task.position().is_placing()));
        // The colour keeps twins apart, so that the first few examples differ.
        wrong_endings.sort_by_key(|(task, _)| {
            let plies = task.kind.and_then(Kind::plies).unwrap_or(u8::MAX);
            (
                task.part() == Part::Tactic,
                plies,
                task.position().turn() as u8,
                task.question.difficulty,
            )
        });
        let mut explain = |listed: Vec<(&'a Task, &'a Answer)>| {
            let first = listed.into_iter().take(EXPLAINED);
            first.map(|(task, answer)| Wrong::new(task, answer, judge)).collect()
        };
        let (wrong, wrong_endings) = (explain(wrong), explain(wrong_endings));
        Self { paper, sheet, bug: likely_bug(sheet, paper), claims, wrong, wrong_endings }
    }

    pub fn name(&self) -> &'a str {
        &self.sheet.engine.name
    }

    /// Each position that it was asked, with its answer.
    pub fn answered(&self) -> impl Iterator<Item = (&'a Task, &'a Answer)> {
        self.sheet.answers.iter().map(|answer| (&self.paper.tasks[answer.index], answer))
    }

    fn score(&self, counts: impl Fn(&Task) -> bool) -> Score {
        let mut score = Score::default();
        for (task, answer) in self.answered().filter(|(task, _)| counts(task)) {
            score.positions += 1;
            score.kept += usize::from(answer.is_right(task));
        }
        score
    }

    fn in_main(&self, counts: impl Fn(&Task) -> bool) -> Score {
        self.score(|task| task.part() == Part::Main && counts(task))
    }

    pub fn main(&self) -> Score {
        self.in_main(|_| true)
    }

    pub fn placement(&self) -> Score {
        self.in_main(|task| task.position().is_placing())
    }

    pub fn movement(&self) -> Score {
        self.in_main(|task| !task.position().is_placing())
    }

    /// From difficulty 1 to 5.
    pub fn by_difficulty(&self) -> [Score; 5] {
        Difficulty::ALL.map(|own| self.in_main(|task| task.question.difficulty == own))
    }

    pub fn endings(&self) -> Score {
        self.score(|task| matches!(task.part(), Part::Ending(_)))
    }

    /// The endings that a sound search gets under its limit of depth.
    pub fn endings_in_sight(&self) -> Score {
        let plies = |task: &Task| task.kind.and_then(Kind::plies).unwrap_or(ENDING_PLIES);
        self.score(|task| {
            matches!(task.part(), Part::Ending(_)) && may_look(self.sheet, plies(task))
        })
    }

    /// The ways of ending that it was asked about, by their names.
    pub fn by_reason(&self) -> BTreeMap<&'static str, Score> {
        let reasons = self.answered().filter_map(|(task, _)| task.kind?.reason());
        let mut scores = BTreeMap::new();
        for reason in reasons {
            scores
                .entry(reason.name())
                .or_insert_with(|| self.score(|task| task.part() == Part::Ending(reason)));
        }
        scores
    }

    /// Each kind of ending and of tactic that it was asked about.
    pub fn by_kind(&self) -> Vec<(Kind, Score)> {
        let kinds = Kind::all(self.paper.rules).into_iter();
        let scores = kinds.map(|kind| (kind, self.score(|task| task.kind == Some(kind))));
        scores.filter(|(_, score)| score.positions > 0).collect()
    }

    /// The kinds in which it went wrong.
    pub fn wrong_kinds(&self) -> Vec<(Kind, Score)> {
        self.by_kind().into_iter().filter(|(_, score)| !score.is_full()).collect()
    }

    /// What the endings that it got wrong have in common, in a sentence.
    pub fn in_common(&self) -> Option<String> {
        let endings = || self.answered().filter(|(task, _)| matches!(task.part(), Part::Ending(_)));
        let asked: Vec<&Task> = endings().map(|(task, _)| task).collect();
        let wrong = endings().filter(|(task, answer)| !answer.is_right(task));
        let wrong: Vec<&Task> = wrong.map(|(task, _)| task).collect();
        let facts = in_common(&wrong, &asked);
        (!facts.is_empty()).then(|| {
            format!(
                "In each of the {} endings that it got wrong, {}.",
                wrong.len(),
                facts.join(", and ")
            )
        })
    }

    pub fn tactics(&self) -> Score {
        self.score(|task| task.part() == Part::Tactic)
    }

    /// The endings and the tactics together, as White and as Black.
    pub fn by_color(&self) -> [Score; 2] {
        Color::ALL.map(|color| {
            self.score(|task| task.part() != Part::Main && task.position().turn() == color)
        })
    }

    /// Its crashes, illegal moves and hangs, in every part.
    pub fn faults(&self) -> impl Iterator<Item = &'a Fault> + use<'a> {
        self.sheet.answers.iter().filter_map(|answer| answer.outcome.as_ref().err())
    }

    pub fn faults_by_kind(&self) -> BTreeMap<FaultKind, usize> {
        let mut counts = BTreeMap::new();
        self.faults().for_each(|fault| *counts.entry(fault.kind()).or_default() += 1);
        counts
    }

    /// Its faults, if it had any, in a sentence.
    pub fn faults_summary(&self) -> Option<String> {
        let kinds = self.faults_by_kind().into_iter();
        let kinds: Vec<String> =
            kinds.map(|(kind, count)| format!("{} {count}", kind.name())).collect();
        (!kinds.is_empty())
            .then(|| format!("Faults: {} ({}).", self.faults().count(), kinds.join(", ")))
    }

    /// How many positions were left out, if any were, in a sentence.
    pub fn unasked_summary(&self) -> Option<String> {
        let count = self.paper.tasks.len() - self.sheet.answers.len();
        (count > 0).then(|| {
            format!(
                "Positions not asked: {count}. A part of the exam stops after {MAX_HANGS} hangs."
            )
        })
    }

    /// The milliseconds of each move of the main part.
    pub fn times(&self) -> impl Iterator<Item = f64> {
        let main = self.answered().filter(|(task, _)| task.part() == Part::Main);
        main.filter_map(|(_, answer)| {
            Some(answer.outcome.as_ref().ok()?.time.as_micros() as f64 / 1000.0)
        })
    }

    pub fn ms_per_move(&self) -> Option<f64> {
        let count = self.times().count();
        (count > 0).then(|| self.times().sum::<f64>() / count as f64)
    }

    /// Its likely bug in a few words, or none.
    pub fn bug_name(&self) -> &'static str {
        self.bug.as_ref().map_or("", |likely| likely.bug.text)
    }

    /// How it did in the endings and the tactics, in sentences. A suite has none.
    pub fn endings_summary(&self) -> Option<String> {
        let by_reason =
            self.by_reason().into_iter().map(|(reason, score)| format!("{reason} {score}"));
        let [white, black] = self.by_color();
        (self.endings().positions > 0).then(|| {
            format!(
                "Endings: {} ({}). Tactics: {}. Of both, as White: {white}, and as Black: {black}.",
                self.endings(),
                by_reason.collect::<Vec<_>>().join(", "),
                self.tactics()
            )
        })
    }

    /// The command that asks for this answer again.
    pub fn again(&self, answer: &Answer, again: &Again) -> String {
        again.position(&self.paper.tasks[answer.index].question.game, &answer.commands)
    }
}

fn likely_bug(sheet: &AnswerSheet, paper: &Paper) -> Option<LikelyBug> {
    let mut played = vec![None; paper.tasks.len()];
    for answer in &sheet.answers {
        played[answer.index] =
            answer.mv().map(|mv| Played { task: &paper.tasks[answer.index], mv });
    }
    let main = paper.tasks.iter().filter(|task| task.kind.is_none()).count();
    let set = played[main..].chunks(2);
    let twins: Vec<_> = set.clone().filter_map(|twins| Some([twins[0]?, twins[1]?])).collect();
    // Where an engine often fails to answer, the answers that it does give are no fair sample.
    let likely = (10 * twins.len() >= 9 * set.len()).then(|| Experiments(twins).likely_bug())??;
    // To stop where it was told to is no bug.
    (likely.bug.code != SHALLOW.code || may_look(sheet, ENDING_PLIES)).then_some(likely)
}

fn may_look(sheet: &AnswerSheet, plies: u8) -> bool {
    sheet.engine.limits.depth.is_none_or(|depth| depth >= plies.into())
}

impl<'a> Wrong<'a> {
    fn new(task: &'a Task, answer: &'a Answer, judge: &mut Engine) -> Self {
        let verdict = answer.mv().map(|mv| {
            let mut game = Game::new(*task.position());
            game.play(mv).expect("the move has been checked");
            judge.review(&game).verdicts.remove(0)
        });
        Self { task, answer, verdict }
    }

    /// Such as "Difficulty 2" or "An ending by stalemate".
    pub fn title(&self) -> String {
        match self.task.part() {
            Part::Main => format!("Difficulty {}", self.task.question.difficulty),
            Part::Ending(reason) => format!("An ending by {reason}"),
            Part::Tactic => "A tactic".into(),
        }
    }

    /// The moves that keep the outcome, in SAN.
    pub fn right_moves(&self) -> String {
        let position = self.task.position();
        spaced(self.task.question.right.iter().filter_map(|&mv| position.san(mv).ok()))
    }
}
