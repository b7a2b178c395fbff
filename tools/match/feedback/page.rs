//! The page for the author of one entry. It says nothing of the others.

use chessquito_core::Color;
use chessquito_core::text::printable;
use chessquito_host::{OutputKind, Signature, was_interrupted};
use maud::{Markup, html};

use super::games::{OwnGame, OwnGames};
use super::gather::Entry;
use super::owner;
use super::profile::Profile;
use super::steps::steps;
use crate::check::Finding;
use crate::exam::{self, Again};
use crate::page::{Privacy, document, outside_text};
use crate::report::findings::Findings;
use crate::report::html::engine::{Games, whole_game};
use crate::report::html::{STYLE, cases};

pub const TITLE: &str = "Feedback for ";
pub const KIND: OutputKind =
    OutputKind { name: "a page of feedback", signature: Signature::Page(&[TITLE]) };

pub fn page(profile: &Profile, findings: &Findings, privacy: &Privacy) -> String {
    let (engine, plan) = (&profile.entry.engine, findings.plan);
    let home = privacy.home(engine);
    let again = Again::for_author(&home, plan.margins.timeout);
    let content = html! {
        p.command data-owner=(owner::key(engine)) { (outside_text(&home.description())) }
        p { "Rules: " (plan.rules) ". A ply is one move by one side." }
        h2 { "What to do next" }
        ol.steps { @for step in steps(profile) {
            li {
                a href={ "#" (step.section) } { b { (outside_text(&step.found)) } }
                @if let Some(said) = &step.said {
                    (cases::fault(&said.detail, &said.stderr, privacy))
                    (privacy.quote(&step.advice))
                } @else {
                    " " (step.advice)
                }
            }
        } }
        h2 { "To see it for yourself" }
        p {
            (outside_text(&home.directions()))
            " An engine that goes by the clock, by chance, or by earlier positions may answer otherwise."
        }
        section #check {
            h2 { "The check" }
            (check(profile.entry, privacy))
            p { "To run it yourself:" }
            code.again { (again.check(plan.rules, plan.margins.time_margin)) }
        }
        section #exam {
            h2 { "The exam" }
            @if let Some(marks) = profile.exam {
                p { "Every entry got the same positions. A move is right if a won game stays won, and a drawn one stays drawn." }
                (exam::html::section(marks, &again, privacy))
                h3 { "To try it yourself" }
                p { "This saves the positions that it gets wrong. To ask only those, write " code { "--suite wrong.epd" } " in place of the last two words." }
                code.again { (again.whole_exam(plan.rules, plan.seed)) }
            } @else {
                p { "It could not take the exam." }
            }
        }
        section #games {
            h2 { "Its games" }
            (games(profile, findings, privacy))
        }
    };
    let title = format!("{TITLE}{}", printable(&engine.name));
    document(&title, STYLE, plan.rules.variant(), content)
}

fn check(entry: &Entry, privacy: &Privacy) -> Markup {
    let passed = entry.check.iter().filter_map(|finding| match finding {
        Finding::Passed { title } => Some(title),
        _ => None,
    });
    let passed: Vec<&String> = passed.collect();
    html! {
        p { "The check tests whether an engine follows the protocol and the rules." }
        @if let Some(error) = &entry.start_error { p.said.advice { (privacy.quote(error)) } }
        @for finding in &entry.check {
            @match finding {
                Finding::Failed { title, why, causes, talk, .. } => div.case.advice {
                    h3 { "Failed: " (title) }
                    p.said { (privacy.quote(why)) }
                    @for cause in causes { p { (privacy.quote(cause)) } }
                    @if !talk.is_empty() {
                        p.note { "The last lines (> sent, < received, ! stderr):" }
                        (privacy.quote_lines(&talk.iter().map(|line| format!("{} {}", line.mark, line.text)).collect::<Vec<_>>()))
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
                p.note { "Not tested, " (title) ": " (why) ", and a match needs neither." }
            }
        }
    }
}

fn games(profile: &Profile, findings: &Findings, privacy: &Privacy) -> Markup {
    html! {
        @if !profile.entry.can_start && profile.games.is_none() {
            p { "It could not start, so it played none." }
        } @else if let Some(cause) = profile.absence {
            p { "It was left out of " @if profile.games.is_some() { "some" } @else { "the" } " games:" }
            p.said { (privacy.quote(cause)) }
        }
        @if was_interrupted() { p { "The tournament was interrupted, so some games are missing." } }
        @if let Some((standing, own)) = profile.games {
            p { "Its rank is " (standing.rank) " of " (findings.standings.len()) "." }
            (results(own))
            (Games { findings, privacy, names_players: false }.of(standing))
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
