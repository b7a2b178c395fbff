//! The scores of an exam, for people.

use chessquito_core::text::printable;
use chessquito_host::engines::without_stderr;

use super::again::Again;
use super::answers::Exam;
use super::diagnosis::LikelyBug;
use super::marks::{Marks, Score, Wrong};
use crate::report::text::table;

/// More engines than this are a class, which gets a line for each and no positions.
const MAX_IN_DETAIL: usize = 5;
/// How many wrong answers are shown from the main part, and from the endings and tactics.
const SHOWN: usize = 3;
const SHOWN_ENDINGS: usize = 2;

pub fn report(exam: &Exam, ranked: &[&Marks]) -> String {
    let title = format!(
        "Exam in {}, seed {}: the share of moves that kept the outcome.",
        exam.paper.rules, exam.seed
    );
    let mut parts = vec![title];
    if ranked.len() > MAX_IN_DETAIL {
        parts.push(class_table(ranked));
        parts.push(
            "To see the positions that each got wrong, add --html FILE, or examine it alone."
                .into(),
        );
    } else {
        parts.push(full_table(ranked));
        parts.extend(ranked.iter().flat_map(|marks| details(marks, exam)));
    }
    parts.join("\n\n")
}

/// The verdict on the one position of `--fen` or `--moves`.
pub fn one_position(marks: &Marks) -> String {
    let mut lines = vec![format!("\n{}", marks.name())];
    match marks.wrong.first() {
        Some(wrong) => lines.push(explanation(wrong)),
        None => lines.extend(marks.answered().filter_map(|(task, answer)| {
            let (position, san) = (task.position(), task.position().san(answer.mv()?).ok()?);
            Some(format!(
                "{position}\n{}\nIt played {san}, which keeps the outcome: a {}.",
                position.diagram(),
                task.value.outcome().name()
            ))
        })),
    }
    lines.extend(marks.claims.summary().filter(|_| marks.claims.counts.short_mates > 0));
    lines.extend(marks.claims.examples().map(|claim| claim.text()));
    lines.join("\n")
}

fn full_table(ranked: &[&Marks]) -> String {
    let scores = |marks: &Marks| -> Vec<Score> {
        let phases = [marks.main(), marks.placement(), marks.movement()];
        phases.into_iter().chain(marks.by_difficulty()).chain([marks.endings()]).collect()
    };
    let sizes = scores(ranked[0]).into_iter().map(|score| score.positions.to_string());
    let sizes = ["positions".into(), String::new()].into_iter().chain(sizes);
    let sizes = sizes.chain([String::new(), String::new()]).collect();
    let rows = ranked.iter().map(|marks| {
        let mut cells = vec![marks.name().into(), marks.main().kept.to_string()];
        cells.extend(scores(marks).into_iter().map(Score::percent));
        cells.push(marks.faults().count().to_string());
        cells.push(marks.ms_per_move().map_or("-".into(), |ms| format!("{ms:.1}")));
        cells
    });
    let heading = [
        "engine",
        "kept",
        "all",
        "drops",
        "moves",
        "diff. 1",
        "2",
        "3",
        "4",
        "5",
        "endings",
        "faults",
        "ms a move",
    ];
    table(&heading, [sizes].into_iter().chain(rows))
}

fn class_table(ranked: &[&Marks]) -> String {
    let rows = ranked.iter().map(|marks| {
        let claims = marks.claims.counts;
        vec![
            marks.name().into(),
            marks.main().kept.to_string(),
            marks.main().percent(),
            marks.endings().percent(),
            marks.faults().count().to_string(),
            claims.false_mates.to_string(),
            claims.illegal_lines.to_string(),
        ]
    });
    let table =
        table(&["engine", "kept", "all", "endings", "faults", "false mates", "bad lines"], rows);
    let bugs = ["likely bug"].into_iter().chain(ranked.iter().map(|marks| marks.bug_name()));
    let lines =
        table.lines().zip(bugs).map(|(row, bugs)| format!("{row}  {bugs}").trim_end().to_owned());
    lines.collect::<Vec<_>>().join("\n")
}

/// The paragraphs about one engine.
fn details(marks: &Marks, exam: &Exam) -> Vec<String> {
    let (name, command) = (marks.name(), printable(&marks.sheet.engine.whereabouts()));
    let given = marks.sheet.engine.given();
    let mut summary = vec![format!("{name}, with {given}, which runs as: {command}")];
    summary.extend(marks.endings_summary());
    summary.extend(marks.faults_summary());
    let kinds = marks.wrong_kinds();
    summary.extend((!kinds.is_empty()).then(|| "It got these kinds of position wrong:".into()));
    for (kind, score) in kinds {
        summary.push(format!("  {:>2} of {}: {}.", score.wrong(), score.positions, kind.text()));
    }
    summary.extend(marks.in_common());
    if let Some(LikelyBug { bug, evidence }) = &marks.bug {
        summary.extend([
            format!("Likely bug: {name} {}.", bug.text),
            evidence.clone(),
            bug.advice.into(),
        ]);
    }
    summary.extend(marks.claims.summary());
    summary.extend(marks.unasked_summary());

    let mut paragraphs = vec![summary.join("\n  ")];
    let commands = Again::for_examiner(&marks.sheet.engine, exam.timeout);
    let again = |answer| format!("To see it again: {}", marks.again(answer, &commands));
    for wrong in
        marks.wrong_endings.iter().take(SHOWN_ENDINGS).chain(marks.wrong.iter().take(SHOWN))
    {
        paragraphs.push(format!(
            "{}: {}\n{}",
            wrong.title(),
            explanation(wrong),
            again(wrong.answer)
        ));
    }
    for claim in marks.claims.errors() {
        let (title, again) = (claim.kind.title(), again(claim.source));
        paragraphs.push(format!("{title}: {}\n{}\n{again}", claim.position, claim.text()));
    }
    paragraphs
}

fn explanation(wrong: &Wrong) -> String {
    let position = wrong.task.position();
    let mut lines = vec![position.fen(), position.diagram()];
    let played = wrong.answer.mv().and_then(|mv| position.san(mv).ok());
    let played = played.map(|san| format!("It played {san}. ")).unwrap_or_default();
    lines.push(format!("{played}The outcome is kept by: {}", wrong.right_moves()));
    if let Err(fault) = &wrong.answer.outcome {
        lines.push(printable(without_stderr(&fault.to_string(), fault.stderr())));
        lines.extend(fault.stderr().iter().map(|line| format!("! {}", printable(line))));
    }
    if let Some(why) = wrong.verdict.as_ref().and_then(|verdict| verdict.why.as_ref()) {
        lines.extend([why.text.clone(), position.san_line(&why.line).unwrap_or_default()]);
    }
    lines.join("\n")
}
