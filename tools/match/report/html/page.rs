//! The page as a whole: the ranking, the cross table, and then each engine.

use std::cmp::Ordering;
use std::ops::Range;

use chessquito_core::text::counted;
use chessquito_host::{OutputKind, Signature, was_interrupted};
use maud::{Markup, html};

use super::STYLE;
use super::engine::section;
use crate::page::{Privacy, document, outside_text};
use crate::report::findings::{Findings, Standing, percent, whole_elo};
use crate::report::pairing::Pairing;

const TITLES: [&str; 2] = ["ChessQuito match", "ChessQuito tournament"];
pub const KIND: OutputKind =
    OutputKind { name: "the page of a match", signature: Signature::Page(&TITLES) };

pub fn page(findings: &Findings) -> String {
    let Findings { plan, standings, .. } = findings;
    let title = TITLES[usize::from(standings.len() > 2)];
    let privacy = findings.privacy();
    let content = html! {
        p {
            (standings.len()) " engines played " (counted(findings.games, "game"))
            @if was_interrupted() { ", and were then interrupted" }
            ". Rules: " (plan.rules) ". Seed: " (plan.seed) "."
        }
        @if let Some(pairing) = findings.only_pairing() {
            (result(pairing, findings.repeats()))
        } @else {
            (ranking(findings))
            (cross_table(findings))
        }
        (warnings(findings, &privacy))
        @for standing in standings { (section(findings, standing, &privacy)) }
    };
    document(title, STYLE, plan.rules.variant(), content)
}

fn result(pairing: &Pairing, repeats: Option<String>) -> Markup {
    html! {
        h2 { "Result" }
        p { b { (outside_text(&pairing.conclusion())) } }
        ul {
            li { (outside_text(&pairing.games_played())) }
            @for line in pairing.figures().iter().chain(&repeats) { li { (outside_text(line)) } }
            @if let Some(ties) = pairing.ties() { li { (ties) } }
        }
    }
}

fn rating(standing: &Standing) -> Option<(f64, f64)> {
    standing.rating.zip(standing.rating_error)
}

fn link(standing: &Standing) -> Markup {
    html! { a href={ "#engine-" (standing.index) } { (outside_text(&standing.engine.name)) } }
}

fn ranking(findings: &Findings) -> Markup {
    let ratings = || findings.standings.iter().filter_map(rating);
    let low = ratings().map(|(elo, error)| elo - error).fold(f64::MAX, f64::min) - 1.0;
    let high = ratings().map(|(elo, error)| elo + error).fold(f64::MIN, f64::max) + 1.0;
    html! {
        h2 { "Ranking" }
        div.scrolls tabindex="0" { table.ranking {
            thead { tr {
                th { "#" } th { "Engine" } th { "Rating" } th.bar { "Likely range" } th { "Score" }
                th.more { "Points" } th { "Faults" } th.more { "Overruns" }
            } }
            tbody { @for standing in &findings.standings { tr {
                td { (standing.rank) }
                th scope="row" { (link(standing)) }
                @match rating(standing) {
                    Some(rating) => (rating_cells(rating, low..high)),
                    None => { td { "-" } td.bar {} }
                }
                td { (percent(standing.share())) }
                td.more { (standing.points) " / " (standing.games) }
                td { (standing.conduct.fault_count()) }
                td.more { (standing.conduct.overruns) }
            } } }
        } }
        p.note {
            (outside_text(&findings.scale())) " Engines whose ranges overlap may well be equal."
            @if let Some(repeats) = findings.repeats() { " " (repeats) }
        }
    }
}

/// A rating, and its interval as a bar on a scale that spans `scale`.
fn rating_cells((elo, error): (f64, f64), scale: Range<f64>) -> Markup {
    let [from, at, to] = [elo - error, elo, elo + error]
        .map(|elo| format!("{:.1}%", 4.0 + 92.0 * (elo - scale.start) / (scale.end - scale.start)));
    html! {
        td { (whole_elo(elo)) small { " ±\u{a0}" (format!("{error:.0}")) } }
        td.bar {
            svg aria-hidden="true" {
                line x1=(from) x2=(to) y1="50%" y2="50%" {}
                circle cx=(at) cy="50%" r="4" {}
            }
        }
    }
}

fn cross_table(findings: &Findings) -> Markup {
    let standings = &findings.standings;
    html! {
        div.case {
            h2 { "Cross table" }
            div.scrolls tabindex="0" {
                table.cross style={ "--columns: " (standings.len()) } {
                    thead { tr {
                        th { "Points of" }
                        @for place in 1..=standings.len() { th { (place) } }
                    } }
                    tbody { @for (index, own) in standings.iter().enumerate() { tr {
                        th scope="row" { (index + 1) ". " (link(own)) }
                        @for other in standings { (score_cell(findings.score(own, other))) }
                    } } }
                }
            }
            p.note {
                "Each row has an engine’s points against the engine of each number. Bold is more than half."
                span.narrow { " A wide table scrolls sideways." }
            }
        }
    }
}

fn score_cell(score: Option<(f64, u64)>) -> Markup {
    let Some((points, games)) = score else { return html! { td.none {} } };
    let shade = match (2.0 * points).total_cmp(&(games as f64)) {
        Ordering::Less => "behind",
        Ordering::Equal => "level",
        Ordering::Greater => "ahead",
    };
    html! { td class=(shade) title={ "of " (games) } { (points) } }
}

fn warnings(findings: &Findings, privacy: &Privacy) -> Markup {
    html! {
        @if !findings.warnings.is_empty() {
            h2 { "Warnings" }
            ul { @for warning in &findings.warnings { li { (privacy.quote(warning)) } } }
        }
    }
}
