//! The scores of an exam, as text and as JSON.

use std::cmp::Reverse;
use std::io::{self, Write};

use chessquito::internal::{printable, spaced};
use chessquito::{Difficulty, Engine, Game, Move, Position, Question, Rules, Why};
use serde::Serialize;

use super::answers::{Answer, AnswerSheet, Exam};

/// How many of an engine's wrong answers the text lists, and the JSON.
const SHOWN: usize = 3;
const KEPT: usize = 20;

#[derive(Serialize)]
pub struct Report {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    rules: Rules,
    seed: u64,
    engines: Vec<Marks>,
}

#[derive(Clone, Copy, Serialize)]
struct Score {
    positions: usize,
    /// The moves that kept the outcome.
    kept: usize,
}

#[derive(Serialize)]
struct Marks {
    name: String,
    command: String,
    #[serde(flatten)]
    all: Score,
    faults: usize,
    ms_per_move: Option<f64>,
    longest_ms: Option<f64>,
    placement: Score,
    movement: Score,
    /// From difficulty 1 to 5.
    by_difficulty: [Score; 5],
    /// The easiest first.
    wrong: Vec<Wrong>,
}

#[derive(Serialize)]
struct Wrong {
    #[serde(skip)]
    position: Position,
    fen: String,
    difficulty: Difficulty,
    #[serde(rename = "move")]
    mv: Option<Move>,
    right: Vec<Move>,
    why: Option<Why>,
    fault: Option<String>,
    commands: Vec<String>,
}

fn is_right(question: &Question, answer: &Answer) -> bool {
    answer.outcome.as_ref().is_ok_and(|(mv, _)| question.right.contains(mv))
}

impl Report {
    pub fn new(exam: &Exam, sheets: &[AnswerSheet], engine: &mut Engine) -> Self {
        let engines =
            sheets.iter().map(|sheet| Marks::new(exam.questions, sheet, engine)).collect();
        Self { format: "chessquito-exam", version: 1, rules: exam.rules, seed: exam.seed, engines }
    }

    pub fn write_json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *out, self)?;
        writeln!(out)
    }

    pub fn text(&self) -> String {
        let mut ranked: Vec<&Marks> = self.engines.iter().collect();
        ranked.sort_by_key(|marks| Reverse(marks.all.kept));
        let width = ranked
            .iter()
            .map(|marks| marks.name.chars().count())
            .fold("positions".len(), usize::max);
        let row = |name: &str, cells: Vec<String>| {
            format!(
                "{name:<width$}{}",
                cells.iter().map(|cell| format!(" {cell:>8}")).collect::<String>()
            )
        };
        let titles =
            ["kept", "all", "drops", "moves", "diff. 1", "2", "3", "4", "5", "faults", "ms a move"];
        let sizes = ranked[0].scores().map(|score| score.positions.to_string());
        let mut lines = vec![
            format!(
                "Exam in {}, seed {}: the share of moves that kept the outcome.\n",
                self.rules, self.seed
            ),
            row("engine", titles.map(String::from).into()),
            row("positions", [String::new()].into_iter().chain(sizes).collect()),
        ];
        lines.extend(ranked.iter().map(|marks| row(&marks.name, marks.cells())));
        for marks in ranked.iter().filter(|marks| !marks.wrong.is_empty()) {
            lines.push(format!(
                "\nThe easiest that {} got wrong. It runs as: {}",
                marks.name, marks.command
            ));
            lines.extend(marks.wrong.iter().take(SHOWN).map(Wrong::text));
        }
        lines.join("\n")
    }
}

impl Marks {
    fn new(questions: &[Question], sheet: &AnswerSheet, engine: &mut Engine) -> Self {
        let answered = || questions.iter().zip(&sheet.answers);
        let score = |counts: &dyn Fn(&Question) -> bool| {
            let own = || answered().filter(|(question, _)| counts(question));
            Score {
                positions: own().count(),
                kept: own().filter(|(question, answer)| is_right(question, answer)).count(),
            }
        };
        let times = sheet.answers.iter().filter_map(|answer| answer.outcome.as_ref().ok());
        let times: Vec<f64> = times.map(|(_, time)| time.as_micros() as f64 / 1000.0).collect();
        let mut wrong: Vec<_> =
            answered().filter(|(question, answer)| !is_right(question, answer)).collect();
        // A move after placement is likelier to have a short reason.
        wrong.sort_by_key(|(question, _)| {
            (question.difficulty, question.game.position().is_placing())
        });
        Self {
            name: sheet.entrant.name.clone(),
            command: printable(&sheet.entrant.whereabouts()),
            all: score(&|_| true),
            faults: sheet.answers.len() - times.len(),
            ms_per_move: (!times.is_empty())
                .then(|| times.iter().sum::<f64>() / times.len() as f64),
            longest_ms: times.iter().copied().reduce(f64::max),
            placement: score(&|question| question.game.position().is_placing()),
            movement: score(&|question| !question.game.position().is_placing()),
            by_difficulty: Difficulty::ALL.map(|own| score(&|question| question.difficulty == own)),
            wrong: wrong
                .into_iter()
                .take(KEPT)
                .map(|(question, answer)| Wrong::new(question, answer, engine))
                .collect(),
        }
    }

    fn scores(&self) -> impl Iterator<Item = Score> {
        [self.all, self.placement, self.movement].into_iter().chain(self.by_difficulty)
    }

    fn cells(&self) -> Vec<String> {
        // Rounded down, so that only full marks show as 100%.
        let share = |Score { positions, kept }| {
            (100 * kept).checked_div(positions).map_or("-".into(), |share| format!("{share}%"))
        };
        let pace = self.ms_per_move.map_or("-".into(), |ms| format!("{ms:>9.1}"));
        let shares = self.scores().map(share);
        [self.all.kept.to_string()]
            .into_iter()
            .chain(shares)
            .chain([self.faults.to_string(), pace])
            .collect()
    }
}

impl Wrong {
    fn new(question: &Question, answer: &Answer, engine: &mut Engine) -> Self {
        let (position, mv) =
            (*question.game.position(), answer.outcome.as_ref().ok().map(|&(mv, _)| mv));
        let mut game = Game::new(position);
        let why = mv
            .and_then(|mv| game.play(mv).ok())
            .and_then(|()| engine.review(&game).verdicts.remove(0).why);
        Self {
            position,
            fen: position.fen(),
            difficulty: question.difficulty,
            mv,
            right: question.right.clone(),
            why,
            fault: answer.outcome.as_ref().err().map(ToString::to_string),
            commands: answer.commands.lines().map(String::from).collect(),
        }
    }

    fn text(&self) -> String {
        let san = |&mv: &Move| self.position.san(mv).unwrap_or_default();
        let mut lines = vec![format!(
            "\nDifficulty {}: {}\n{}",
            self.difficulty,
            self.fen,
            self.position.diagram()
        )];
        let played = self.mv.map(|mv| format!("It played {}. ", san(&mv))).unwrap_or_default();
        lines.push(format!(
            "{played}The outcome is kept by: {}",
            spaced(self.right.iter().map(san))
        ));
        lines.extend(self.fault.as_deref().map(printable));
        lines.extend(self.why.iter().map(|why| {
            format!("{}\n{}", why.text, self.position.san_line(&why.line).unwrap_or_default())
        }));
        lines.push("To see it again, send:".into());
        lines.extend(self.commands.iter().map(|command| format!("  {}", printable(command))));
        lines.join("\n")
    }
}
