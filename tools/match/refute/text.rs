//! What the search has found, for people.

use chessquito_core::text::{counted, printable, spaced};
use chessquito_core::{Move, Outcome};
use chessquito_host::engines::FaultKind;

use super::report::{FaultReport, Mistake, Report};
use super::search::Refutation;

/// A first drop may have fifty right moves. The JSON has them all.
const SHOWN_MOVES: usize = 8;
const PROOF: &str = "This is a proof only for an engine that always answers a position alike.\n\
    It has no time limit and lists no Seed, so it seems to be one.";
const NO_PROOF: &str = "This is a proof only for an engine that always answers a position alike.\n\
    It has a time limit or lists a Seed, so it may still go wrong.";

pub fn describe(report: &Report) -> String {
    let Report { name, side, rules, command, .. } = report;
    let aim = if report.worth == Outcome::Win { "win" } else { "draw" };
    let mut paragraphs = vec![format!(
        "{name} plays {side} in {rules}, and should {aim}. It runs as: {command}, with {}",
        report.engine.given()
    )];
    match &report.findings.refutation {
        Some(refutation) => paragraphs.extend(describe_game(report, refutation)),
        None => paragraphs.push(describe_no_game(report)),
    }
    paragraphs.join("\n\n")
}

fn count_questions(report: &Report) -> String {
    counted(report.questions.into(), "question")
}

fn describe_no_game(report: &Report) -> String {
    let questions = count_questions(report);
    if report.complete {
        let got = if report.worth == Outcome::Win { "wins" } else { "at least draws" };
        let caveat = if report.proof { PROOF } else { NO_PROOF };
        return format!(
            "Not refuted: every defence was tried, in {questions}, and it {got} against each.\n\
             {caveat}"
        );
    }
    let stop = if report.interrupted { "was interrupted after" } else { "reached its limit of" };
    format!(
        "Not refuted so far: the search {stop} {questions}.\n\
         Some defences were not tried, so this proves nothing."
    )
}

fn describe_game(report: &Report, refutation: &Refutation) -> Vec<String> {
    let Refutation { game, fault, assumed_plies } = refutation;
    let what_happened = match fault.as_ref().map(|fault| fault.kind()) {
        Some(FaultKind::Crash) => "it crashes, and so loses",
        Some(FaultKind::TimeForfeit) => "it does not answer in time, and so loses",
        Some(FaultKind::IllegalMove) => "it plays an illegal move, and so loses",
        None if refutation.is_draw() => "it only draws",
        None => "it loses",
    };
    let mut lines =
        vec![format!("Refuted in {}: {what_happened} this game.", count_questions(report))];
    if let Some(fen) = &report.fen {
        lines.push(format!("From {fen}"));
    }
    let moves = game.start().san_line(game.moves()).expect("it was played");
    let result = report.result.expect("a game has a result").name();
    lines.push(format!("{moves} {result} ({})", refutation.reason()).trim_start().into());
    if *assumed_plies > 0 {
        let stop = if report.interrupted { "was interrupted" } else { "ran out of questions" };
        let real_plies = game.moves().len() - assumed_plies;
        lines.push(format!(
            "The search {stop} after ply {real_plies}. The rest is best play for both sides."
        ));
    } else if refutation.is_draw() && report.findings.is_exhausted {
        lines.push("Every defence was tried, and none beat it.".into());
    }

    let mut paragraphs = vec![lines.join("\n")];
    paragraphs.extend(report.mistakes.iter().map(describe_mistake));
    if let Some(fault) = &report.fault {
        paragraphs.push(describe_fault(fault, refutation));
    }
    paragraphs
}

fn describe_mistake(mistake: &Mistake) -> String {
    let Mistake { position, before, after, why, .. } = mistake;
    let line = |moves: &[Move]| position.san_line(moves).expect("the line is legal");
    let shown = mistake.right.iter().take(SHOWN_MOVES);
    let mut right = spaced(shown.map(|&mv| position.san(mv).expect("the move is legal")));
    if mistake.right.len() > SHOWN_MOVES {
        right += &format!(", and {} more", mistake.right.len() - SHOWN_MOVES);
    }
    [
        format!("{} turns a {before} into a {after}, in {position}", line(&[mistake.mv])),
        position.diagram(),
        format!("The {} is kept by: {right}", before.outcome().name()),
        why.text.clone(),
        line(&why.line),
        question(&mistake.commands),
    ]
    .join("\n")
}

fn describe_fault(fault: &FaultReport, refutation: &Refutation) -> String {
    let position = refutation.game.position();
    let mut lines = vec![
        format!("It fails in {position}"),
        position.diagram(),
        format!("{}: {}", refutation.reason(), printable(&fault.detail)),
    ];
    lines.extend(fault.advice.map(String::from));
    lines.push(question(&fault.commands));
    lines.join("\n")
}

/// The last two commands, which are `position` and `go`.
fn question(commands: &[String]) -> String {
    format!("It was asked:\n  {}", commands[commands.len() - 2..].join("\n  "))
}
