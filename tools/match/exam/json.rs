//! The scores of an exam, for programs.

use std::collections::BTreeMap;
use std::io::{self, Write};

use chessquito_core::text::printable;
use chessquito_core::{Difficulty, Move, Rules, Why};
use chessquito_host::engines::FaultKind;
use chessquito_host::{OutputKind, Signature};
use serde::Serialize;

use super::answers::Exam;
use super::diagnosis::LikelyBug;
use super::marks::{self, Marks, Score};
use crate::report::claims::{ClaimCounts, FalseClaimJson};

const FORMAT: &str = "chessquito-exam";
pub const KIND: OutputKind =
    OutputKind { name: "the JSON of an exam", signature: Signature::Json(FORMAT) };

#[derive(Serialize)]
struct Report<'a> {
    format: &'static str,
    version: u32,
    #[serde(flatten)]
    rules: Rules,
    seed: u64,
    engines: Vec<Examined<'a>>,
}

#[derive(Serialize)]
struct Examined<'a> {
    name: &'a str,
    command: String,
    limits: String,
    #[serde(flatten)]
    main: Score,
    faults: usize,
    faults_by_kind: BTreeMap<FaultKind, usize>,
    ms_per_move: Option<f64>,
    longest_ms: Option<f64>,
    placement: Score,
    movement: Score,
    by_difficulty: [Score; 5],
    wrong: Vec<Wrong<'a>>,
    endings: Endings,
    tactics: Score,
    wrong_endings: Vec<Wrong<'a>>,
    kinds: Vec<KindScore>,
    in_common: Option<String>,
    likely_bugs: &'a [LikelyBug],
    claims: ClaimCounts,
    wrong_claims: Vec<FalseClaimJson<'a>>,
}

#[derive(Serialize)]
struct Endings {
    #[serde(flatten)]
    all: Score,
    by_reason: BTreeMap<&'static str, Score>,
}

#[derive(Serialize)]
struct KindScore {
    text: String,
    #[serde(flatten)]
    score: Score,
}

#[derive(Serialize)]
struct Wrong<'a> {
    fen: String,
    difficulty: Difficulty,
    #[serde(rename = "move")]
    mv: Option<Move>,
    right: &'a [Move],
    why: Option<&'a Why>,
    fault: Option<String>,
    commands: Vec<&'a str>,
}

pub fn write(out: &mut dyn Write, exam: &Exam, marks: &[Marks]) -> io::Result<()> {
    let (rules, engines) = (exam.paper.rules, marks.iter().map(examined).collect());
    let report = Report { format: FORMAT, version: 1, rules, seed: exam.seed, engines };
    serde_json::to_writer_pretty(&mut *out, &report)?;
    writeln!(out)
}

fn examined<'a>(marks: &'a Marks) -> Examined<'a> {
    Examined {
        name: marks.name(),
        command: printable(&marks.sheet.engine.whereabouts()),
        limits: marks.sheet.engine.limits.to_string(),
        main: marks.main(),
        faults: marks.faults().count(),
        faults_by_kind: marks.faults_by_kind(),
        ms_per_move: marks.ms_per_move(),
        longest_ms: marks.times().reduce(f64::max),
        placement: marks.placement(),
        movement: marks.movement(),
        by_difficulty: marks.by_difficulty(),
        wrong: marks.wrong.iter().map(wrong).collect(),
        endings: Endings { all: marks.endings(), by_reason: marks.by_reason() },
        tactics: marks.tactics(),
        wrong_endings: marks.wrong_endings.iter().map(wrong).collect(),
        kinds: marks
            .by_kind()
            .into_iter()
            .map(|(kind, score)| KindScore { text: kind.text(), score })
            .collect(),
        in_common: marks.in_common(),
        likely_bugs: marks.bug.as_slice(),
        claims: marks.claims.counts,
        wrong_claims: marks.claims.examples().map(Into::into).collect(),
    }
}

fn wrong<'a>(marks::Wrong { task, answer, verdict }: &'a marks::Wrong) -> Wrong<'a> {
    Wrong {
        fen: task.position().fen(),
        difficulty: task.question.difficulty,
        mv: answer.mv(),
        right: &task.question.right,
        why: verdict.as_ref().and_then(|verdict| verdict.why.as_ref()),
        fault: answer.outcome.as_ref().err().map(ToString::to_string),
        commands: answer.commands.lines().collect(),
    }
}
