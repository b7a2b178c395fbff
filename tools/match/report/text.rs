//! The report for people.

use chessquito_core::Grade;
use unicode_width::UnicodeWidthStr;

use super::accuracy::Accuracy;
use super::findings::{Findings, Standing, percent, whole_elo};
use super::pairing::Pairing;

/// With more pairings than five engines have, only neighbours in the ranking get a line.
const MAX_LISTED_PAIRINGS: usize = 10;
/// If the names would make the cross table wider than this, its columns are numbered.
const MAX_WIDTH: usize = 100;

pub fn report(findings: &Findings) -> String {
    let Findings { plan, standings, warnings, .. } = findings;
    let rules = format!("Rules: {}. Seed: {}.", plan.rules, plan.seed);
    let engines = lines(
        standings
            .iter()
            .map(|standing| format!("{}: {}", standing.engine.name, standing.identity())),
    );
    let mut parts = match findings.only_pairing() {
        Some(pairing) => vec![format!("{rules}\n{engines}"), in_full(pairing, findings.repeats())],
        None => {
            let repeats = findings.repeats().unwrap_or_default();
            vec![
                rules,
                ranking(findings),
                cross_table(findings),
                in_brief(findings),
                repeats,
                engines,
            ]
        }
    };
    parts.push(accuracy_table(findings));
    parts.push(lines(standings.iter().flat_map(|standing| claims(standing, standings.len()))));
    parts.push(lines(warnings.iter().map(|warning| format!("Warning: {warning}"))));
    parts.retain(|part| !part.is_empty());
    parts.join("\n\n")
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn ranking(findings: &Findings) -> String {
    let rows = findings.standings.iter().map(|standing| {
        let [rating, error] =
            [standing.rating, standing.rating_error].map(|elo| elo.map_or("-".into(), whole_elo));
        vec![
            format!("{:>4}  {}", standing.rank, standing.engine.name),
            rating,
            error,
            standing.points.to_string(),
            standing.games.to_string(),
            percent(standing.share()),
            standing.conduct.fault_count().to_string(),
            standing.conduct.overruns.to_string(),
        ]
    });
    let heading =
        ["rank  engine", "rating", "+/-", "points", "games", "score", "faults", "overruns"];
    format!("{}\n{}", table(&heading, rows), findings.scale())
}

/// Each row's points against each column.
fn cross_table(findings: &Findings) -> String {
    let standings = &findings.standings;
    let is_wide = standings.iter().map(|standing| standing.engine.name.width() + 4).sum::<usize>()
        > MAX_WIDTH - 20;
    let labels = (1..).zip(standings).map(|(place, standing)| {
        if is_wide { place.to_string() } else { format!("v {}", standing.engine.name) }
    });
    let heading: Vec<String> = ["points of".into()].into_iter().chain(labels).collect();
    let rows = (1..).zip(standings).map(|(place, own)| {
        let label = format!(
            "{}{}",
            if is_wide { format!("{place:>3}  ") } else { String::new() },
            own.engine.name
        );
        let cells = standings.iter().map(|other| {
            findings.score(own, other).map_or("-".into(), |(points, _)| points.to_string())
        });
        [label].into_iter().chain(cells).collect()
    });
    table(&heading, rows)
}

fn in_brief(findings: &Findings) -> String {
    let Findings { standings, pairings, .. } = findings;
    let lists_all = pairings.len() <= MAX_LISTED_PAIRINGS.max(standings.len());
    let are_neighbours = |pairing: &Pairing| {
        standings
            .windows(2)
            .any(|two| two.iter().all(|standing| pairing.engines.contains(&standing.index)))
    };
    let listed = pairings.iter().filter(|pairing| lists_all || are_neighbours(pairing));
    let listed = listed.map(|pairing| {
        format!(
            "{}. {} {}",
            pairing.games_played(),
            pairing.wins_and_losses(),
            pairing.conclusion()
        )
    });
    let title =
        (!lists_all).then(|| "Neighbours in the ranking (--json has every pairing):".into());
    lines(title.into_iter().chain(listed))
}

fn in_full(pairing: &Pairing, repeats: Option<String>) -> String {
    let mut lines = vec![pairing.games_played()];
    lines.extend(pairing.figures());
    lines.extend(repeats);
    lines.extend(pairing.ties().map(String::from));
    lines.push(pairing.conclusion());
    lines.join("\n  ")
}

fn accuracy_table(findings: &Findings) -> String {
    let graded =
        || findings.standings.iter().filter_map(|standing| Some((standing, standing.accuracy?)));
    if graded().next().is_none() {
        return String::new();
    }
    let rows = graded().flat_map(|(standing, accuracy)| {
        accuracy.phases().map(|(phase, tally)| {
            let cells = [
                standing.engine.name.clone(),
                phase.into(),
                tally.moves().to_string(),
                percent(tally.accuracy()),
            ];
            [cells, Grade::ALL.map(|grade| tally.count(grade).to_string())].concat()
        })
    });
    let heading =
        ["engine", "phase", "moves", "accuracy", "best", "slower", "mistakes", "blunders"];
    let paces = graded().filter_map(|(standing, _)| {
        Some(format!(
            "{} took {:.1} ms a move.",
            standing.engine.name,
            standing.conduct.ms_per_move()?
        ))
    });
    lines([table(&heading, rows)].into_iter().chain(paces))
}

/// The counts of what an engine claimed, and in a match of two, its worst claims.
fn claims(standing: &Standing, engines: usize) -> Vec<String> {
    let Some(Accuracy { claims, .. }) = standing.accuracy else { return Vec::new() };
    let Some(summary) = claims.summary() else { return Vec::new() };
    let mut lines = vec![format!("{}: {summary}", standing.engine.name)];
    if engines == 2 {
        lines.extend(claims.errors().map(|wrong| {
            let (title, game) = (wrong.kind.title(), wrong.source.record.number);
            format!("  {title}, in game {game}: {}\n    {}", wrong.position, wrong.text())
        }));
    }
    lines
}

/// Columns of text: the first set left, the others right.
pub fn table(heading: &[impl ToString], rows: impl Iterator<Item = Vec<String>>) -> String {
    let rows: Vec<Vec<String>> =
        [heading.iter().map(ToString::to_string).collect()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..heading.len()).map(width).collect();
    let cell = |(column, text): (usize, &String)| {
        let padding = " ".repeat(widths[column] - text.width());
        if column == 0 { format!("{text}{padding}") } else { format!("  {padding}{text}") }
    };
    lines(
        rows.iter()
            .map(|row| row.iter().enumerate().map(cell).collect::<String>().trim_end().into()),
    )
}
