//! The scores of an exam, as a page that needs no other file.

use chessquito_host::{OutputKind, Signature};
use maud::{Markup, html};

use super::again::Again;
use super::answers::{Answer, Exam};
use super::diagnosis::LikelyBug;
use super::marks::{Marks, Wrong};
use crate::page::{Privacy, diagram, document, outside_text};
use crate::report::html::STYLE;
use crate::report::html::cases::{self, hands_or_count};

const TITLE: &str = "ChessQuito exam";
pub const KIND: OutputKind =
    OutputKind { name: "the page of an exam", signature: Signature::Page(&[TITLE]) };

/// How many wrong answers are shown from the main part, and as many from the endings and tactics.
const SHOWN: usize = 3;

pub fn page(exam: &Exam, ranked: &[&Marks]) -> String {
    let rules = exam.paper.rules;
    let privacy = Privacy::new(&ranked.iter().map(|marks| &marks.sheet.engine).collect::<Vec<_>>());
    let content = html! {
        p {
            "Each engine got the same positions. Rules: " (rules)
            ". Seed: " (exam.seed) ". A move is right if it keeps the outcome."
        }
        (ranking(ranked))
        @for (place, marks) in ranked.iter().enumerate() {
            section id={ "engine-" (place) } {
                h2 { (outside_text(marks.name())) }
                @let home = privacy.home(&marks.sheet.engine);
                p.command { (outside_text(&home.description())) }
                p.note { (outside_text(&home.directions())) }
                (section(marks, &Again::for_author(&home, exam.timeout), &privacy))
            }
        }
    };
    document(TITLE, STYLE, rules.variant(), content)
}

fn ranking(ranked: &[&Marks]) -> Markup {
    html! {
        h2 { "Scores" }
        div.scrolls tabindex="0" { table.scores {
            thead { tr {
                th.words { "Engine" } th { "Right" } th { "Endings" } th { "Faults" }
                @for heading in ["False mates", "Illegal lines"] { th.more { (heading) } }
                th.words { "Likely bug" }
            } }
            tbody { @for (place, marks) in ranked.iter().enumerate() { tr {
                th scope="row" { a href={ "#engine-" (place) } { (outside_text(marks.name())) } }
                td { (marks.main().percent()) }
                td { (marks.endings().percent()) }
                td { (marks.faults().count()) }
                td.more { (marks.claims.counts.false_mates) }
                td.more { (marks.claims.counts.illegal_lines) }
                td.words { (marks.bug_name()) }
            } } }
        } }
    }
}

/// One engine's scores, and what it got wrong.
pub fn section(marks: &Marks, again: &Again, privacy: &Privacy) -> Markup {
    let mut rows = vec![
        ("All positions".to_owned(), marks.main()),
        ("Drops".into(), marks.placement()),
        ("Moves".into(), marks.movement()),
    ];
    rows.extend(
        (1..)
            .zip(marks.by_difficulty())
            .map(|(number, score)| (format!("Difficulty {number}"), score)),
    );
    rows.extend(
        marks
            .by_reason()
            .into_iter()
            .map(|(reason, score)| (format!("Endings by {reason}"), score)),
    );
    rows.push(("Tactics".into(), marks.tactics()));
    let [white, black] = marks.by_color();
    rows.extend([
        ("Endings and tactics as White".into(), white),
        ("Endings and tactics as Black".into(), black),
    ]);
    rows.retain(|(_, score)| score.positions > 0);
    let cases = Cases { marks, again, privacy };
    html! {
        (facts(marks))
        table.grades.case {
            thead { tr { th { "Part" } th { "Right" } th { "Share" } } }
            tbody { @for (part, score) in rows {
                tr { th scope="row" { (part) } td { (score) } td { (score.percent()) } }
            } }
        }
        @if marks.endings().positions > 0 {
            p.note {
                "An ending is decided within three plies, so a sound search of depth 3 gets them all. "
                "In a tactic, the right move wins material, or saves it."
            }
        }
        @if let Some(unasked) = marks.unasked_summary() { p { (unasked) } }
        (cases.wrong_answers("Endings and tactics that it got wrong", &marks.wrong_endings))
        (cases.wrong_answers("The easiest positions that it got wrong", &marks.wrong))
        @if let Some(summary) = marks.claims.summary() {
            h3 { "What it said" }
            p { (summary) }
            div.worst { @for wrong in marks.claims.examples() {
                div.case {
                    p { (wrong.kind.title()) ". " (hands_or_count(&wrong.position)) }
                    (cases::claim(wrong, privacy))
                    (cases.command(wrong.source))
                }
            } }
        }
    }
}

/// What is certain comes first, and then the cause if an experiment has shown one.
fn facts(marks: &Marks) -> Markup {
    let kinds = marks.wrong_kinds();
    html! {
        @if let Some(faults) = marks.faults_summary() { p { (faults) } }
        @if !kinds.is_empty() {
            p { "It got these kinds of position wrong:" }
            ul { @for (kind, score) in kinds {
                li { b { (score.wrong()) " of " (score.positions) } ": " (kind.text()) "." }
            } }
        }
        @if let Some(shared) = marks.in_common() { p { (shared) } }
        @if let Some(LikelyBug { bug, evidence }) = &marks.bug {
            p.advice { b { "It probably " (bug.text) "." } " " (evidence) " " (bug.advice) }
        }
    }
}

/// Shows single answers.
struct Cases<'a> {
    marks: &'a Marks<'a>,
    again: &'a Again<'a>,
    privacy: &'a Privacy,
}

impl Cases<'_> {
    fn wrong_answers(&self, title: &str, listed: &[Wrong]) -> Markup {
        html! {
            @if !listed.is_empty() {
                h3 { (title) }
                div.worst { @for wrong in listed.iter().take(SHOWN) { (self.wrong_answer(wrong)) } }
            }
        }
    }

    fn wrong_answer(&self, wrong: &Wrong) -> Markup {
        let position = wrong.task.position();
        html! {
            div.case {
                p { (wrong.title()) ", as " (position.turn()) ". " (hands_or_count(position)) }
                @if let Some(verdict) = &wrong.verdict { (cases::mistake(verdict)) }
                @if let Err(fault) = &wrong.answer.outcome {
                    (diagram(position, None))
                    (cases::fault(&fault.to_string(), fault.stderr(), self.privacy))
                    p.moves { (position) }
                }
                (self.command(wrong.answer))
            }
        }
    }

    fn command(&self, answer: &Answer) -> Markup {
        html! {
            details {
                summary { "The command that shows it again" }
                code.again { (self.marks.again(answer, self.again)) }
            }
        }
    }
}
