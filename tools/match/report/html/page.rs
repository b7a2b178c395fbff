//! The page as a whole: the ranking, the cross table, and then each engine.

use chessquito::internal::was_interrupted;

use super::diagram::definitions;
use super::engine::section;
use super::markup::{counted, text};
use crate::report::findings::{Findings, Standing, percent};
use crate::statistics::Rating;

const HEAD: &str = concat!(
    "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n",
    "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n",
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'; img-src data:\">\n",
    "<link rel=\"icon\" href=\"data:,\">\n<style>\n",
    include_str!("report.css"),
    "</style>\n",
);

pub fn page(findings: &Findings) -> String {
    let Findings { plan, standings, pairings, .. } = findings;
    let title = if standings.len() > 2 { "ChessQuito tournament" } else { "ChessQuito match" };
    let verdict =
        if let [pairing] = &pairings[..] { text(&pairing.conclusion()) } else { String::new() };
    let sections: String = standings.iter().map(|standing| section(findings, standing)).collect();
    format!(
        "{HEAD}<title>{title}</title>\n{}\n<main>\n<h1>{title}</h1>\n<p>{} engines played {}{}. Rules: {}. Seed: {}. {verdict}</p>\n{}{}{}{sections}</main>\n</html>\n",
        definitions(plan.rules.variant()),
        standings.len(),
        counted(findings.games, "game"),
        if was_interrupted() { ", and were then interrupted" } else { "" },
        plan.rules,
        plan.seed,
        ranking(findings),
        cross_table(findings),
        skipped(findings),
    )
}

fn link(standing: &Standing) -> String {
    format!("<a href=\"#engine-{}\">{}</a>", standing.index, text(&standing.entrant.name))
}

fn ranking(findings: &Findings) -> String {
    let ratings = || findings.standings.iter().filter_map(|standing| standing.rating);
    let low = ratings().map(|rating| rating.elo - rating.error).fold(f64::MAX, f64::min) - 1.0;
    let high = ratings().map(|rating| rating.elo + rating.error).fold(f64::MIN, f64::max) + 1.0;
    let bar = |Rating { elo, error }| {
        let [from, at, to] =
            [elo - error, elo, elo + error].map(|elo| 4.0 + 92.0 * (elo - low) / (high - low));
        format!(
            "<td>{:.0}<small> ±&nbsp;{error:.0}</small><td class=\"bar\"><svg aria-hidden=\"true\"><line x1=\"{from:.1}%\" x2=\"{to:.1}%\" y1=\"50%\" y2=\"50%\"/><circle cx=\"{at:.1}%\" cy=\"50%\" r=\"4\"/></svg>",
            elo.round() + 0.0
        )
    };
    let rows = findings.standings.iter().map(|standing| {
        format!(
            "<tr><td>{}<th scope=\"row\">{}{}<td>{}<td class=\"more\">{} / {}<td class=\"more\">{}<td class=\"more\">{}\n",
            standing.rank,
            link(standing),
            standing.rating.map_or("<td>-<td>".into(), bar),
            percent(standing.share()),
            standing.points,
            standing.games,
            standing.conduct.fault_count(),
            standing.conduct.overruns,
        )
    });
    format!(
        "<h2>Ranking</h2>\n<table class=\"ranking\"><thead><tr><th>#<th>Engine<th>Rating<th>Likely range<th>Score<th class=\"more\">Points<th class=\"more\">Faults<th class=\"more\">Overruns<tbody>\n{}</table>\n<p class=\"note\">{} Engines whose bars overlap may well be equal. {}</p>\n",
        rows.collect::<String>(),
        text(&findings.scale()),
        findings.repeats().as_deref().map(text).unwrap_or_default(),
    )
}

fn cross_table(findings: &Findings) -> String {
    let standings = &findings.standings;
    let columns: String = (1..=standings.len()).map(|place| format!("<th>{place}")).collect();
    let cell = |own: &Standing, other: &Standing| match findings.score(own, other) {
        None => "<td class=\"none\">".into(),
        Some((points, games)) => {
            let shade = ["behind", "level", "ahead"]
                [((2.0 * points).total_cmp(&(games as f64)) as i8 + 1) as usize];
            format!("<td class=\"{shade}\" title=\"of {games}\">{points}")
        }
    };
    let rows = (1..).zip(standings).map(|(place, own)| {
        let cells: String = standings.iter().map(|other| cell(own, other)).collect();
        format!("<tr><th scope=\"row\">{place}. {}{cells}\n", link(own))
    });
    format!(
        "<div class=\"case\"><h2>Cross table</h2>\n<div class=\"scrolls\" tabindex=\"0\"><table class=\"cross\" style=\"--columns: {}\"><thead><tr><th>Points of{columns}<tbody>\n{}</table></div>\n<p class=\"note\">Each row has an engine’s points against the engine of each number. Bold is more than half.<span class=\"narrow\"> A wide table scrolls sideways.</span></p></div>\n",
        standings.len(),
        rows.collect::<String>(),
    )
}

fn skipped(findings: &Findings) -> String {
    let items = findings.skipped.iter().map(|(entrant, cause)| {
        format!(
            "<li><b>{}</b> ({}): {}\n",
            text(&entrant.name),
            text(&entrant.whereabouts()),
            text(cause)
        )
    });
    match items.collect::<String>() {
        items if items.is_empty() => items,
        items => format!("<h2>Left out</h2>\n<ul>{items}</ul>\n"),
    }
}
