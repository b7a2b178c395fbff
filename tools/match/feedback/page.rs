//! The page for the author of one entry. It says nothing of the others.

use chessquito_core::Color;
use chessquito_core::text::printable;
use chessquito_host::{OutputKind, Signature, was_interrupted};
use maud::{Markup, html};

use super::games::{OwnGame, OwnGames};
use super::gather::Entry;
use super::profile::Profile;
use super::steps::steps;
use crate::check::Finding;
use crate::exam::{self, again};
use crate::page::{document, outside_text};
use crate::report::findings::Findings;
use crate::report::html::STYLE;
use crate::report::html::engine::{Games, whole_game};

const TITLE: &str = "Feedback for ";
pub const KIND: OutputKind =
    OutputKind { name: "a page of feedback", signature: Signature::Page(&[TITLE]) };

pub fn page(profile: &Profile, findings: &Findings) -> String {
    let (engine, plan) = (&profile.entry.engine, findings.plan);
    let content = html! {
        p.command { (outside_text(&engine.whereabouts())) ", with " (outside_text(&engine.given())) }
        p { "Rules: " (plan.rules) ". A ply is one move by one side." }
        h2 { "What to do next" }
        ol.steps { @for step in steps(profile) {
            li { a href={ "#" (step.section) } { b { (outside_text(&step.found)) } } " " (step.advice) }
        } }
        section #check {
            h2 { "The check" }
            (check(profile.entry))
            p { "To run it yourself, in the folder of your engine:" }
            code.again { (again::check(engine, plan.rules)) }
        }
        section #exam {
            h2 { "The exam" }
            @if let Some(marks) = profile.exam {
                p { "Every entry got the same positions. A move is right if a won game stays won, and a drawn one stays drawn." }
                (exam::html::section(marks))
                h3 { "To try it yourself" }
                p { "This saves the positions that it gets wrong. To ask only those, write " code { "--suite wrong.epd" } " in place of the last two words." }
                code.again { (again::whole_exam(engine, plan.rules, plan.seed)) }
            } @else {
                p { "It could not take the exam." }
            }
        }
        section #games {
            h2 { "Its games" }
            (games(profile, findings))
        }
    };
    let title = format!("{TITLE}{}", printable(&engine.name));
    document(&title, STYLE, plan.rules.variant(), content)
}

fn check(entry: &Entry) -> Markup {
    let passed = entry.check.iter().filter_map(|finding| match finding {
        Finding::Passed { title } => Some(title),
        _ => None,
    });
    let passed: Vec<&String> = passed.collect();
    html! {
        p { "The check tests whether an engine follows the protocol and the rules." }
        @if let Some(error) = &entry.start_error { p.said.advice { (outside_text(error)) } }
        @for finding in &entry.check {
            @match finding {
                Finding::Failed { title, why, causes, talk } => div.case.advice {
                    h3 { "Failed: " (title) }
                    p.said { (outside_text(why)) }
                    @for cause in causes { p { (outside_text(cause)) } }
                    @if !talk.is_empty() {
                        p.note { "The last lines (> sent, < received, ! stderr):" }
                        pre.talk { @for line in talk { (line.mark) " " (line.text) "\n" } }
                    }
                },
                Finding::Guess(text) => p.advice { (text) },
                Finding::Passed { .. } | Finding::Skipped { .. } => {}
            }
        }
        @if !passed.is_empty() {
            p { "It passed these tests:" }
            ul.note { @for title in passed { li { (title) } } }
        }
        @for finding in &entry.check {
            @if let Finding::Skipped { title, why } = finding {
                p.note { "Not tested, " (title) ": " (why) ", which a match does not need." }
            }
        }
    }
}

fn games(profile: &Profile, findings: &Findings) -> Markup {
    html! {
        @if let Some(cause) = profile.absence {
            p { "It was left out of " @if profile.games.is_some() { "some" } @else { "the" } " games:" }
            p.said { (outside_text(cause)) }
        }
        @if was_interrupted() { p { "The tournament was interrupted, so some games are missing." } }
        @if let Some((standing, own)) = profile.games {
            p { "Its rank is " (standing.rank) " of " (findings.standings.len()) "." }
            (results(own))
            (Games { findings, names_players: false }.of(standing))
            @if !own.kept.is_empty() { h3 { "Games to step through" } }
            @for OwnGame { color, half_points, record } in &own.kept {
                details {
                    summary {
                        "Game " (record.number) ": " (["lost", "drawn", "won"][*half_points])
                        " as " (color) ", by " (record.reason)
                    }
                    (whole_game(record, findings.plan.rules, None))
                }
            }
        }
    }
}

fn results(own: &OwnGames) -> Markup {
    html! {
        table.grades.case {
            thead { tr { @for heading in ["As", "Won", "Drawn", "Lost"] { th { (heading) } } } }
            tbody { @for color in Color::ALL { tr {
                th scope="row" { (color) }
                @for count in own.results[color as usize].iter().rev() { td { (count) } }
            } } }
        }
    }
}
