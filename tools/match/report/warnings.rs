//! Each doubt about a match, in a sentence or two. Every report has this one list.

use std::sync::atomic::Ordering::Relaxed;

use chessquito_core::text::{counted, printable};

use super::findings::{Findings, Standing};
use super::pairing::Pairing;
use super::scoreboard::Conduct;
use crate::play::plan::Plan;

const MORE_OPENINGS: &str = "Many pairs repeated an earlier game. For new games, give more openings: a larger --opening-plies, or a longer --openings file.";

/// `earlier` are those that came up before the report, as they were told on stderr.
pub fn collect(findings: &Findings, earlier: &[String]) -> Vec<String> {
    let mut warnings: Vec<String> = earlier.iter().map(|warning| as_sentence(warning)).collect();
    for (engine, cause) in &findings.skipped {
        warnings.push(format!("Left out: {} ({}): {cause}", engine.name, engine.whereabouts()));
    }
    for standing in &findings.standings {
        let name = &standing.engine.name;
        for (kind, (count, game)) in &standing.conduct.faults {
            let (kind, detail) = (kind.name(), game.detail.as_deref().unwrap_or_default());
            warnings.push(format!(
                "Games that {name} lost by {kind}: {count}. The first: game {}, {detail}",
                game.number
            ));
        }
        warnings.extend(overruns(findings.plan, standing));
        if standing.engine.talks_out_of_turn.load(Relaxed) {
            warnings.push(format!(
                "{name} printed search output or a second move after it had moved. From then on, it got \"isready\" before each \"go\"."
            ));
        }
    }
    if findings.pairings.iter().any(Pairing::is_held_back) {
        warnings.push(MORE_OPENINGS.into());
    }
    warnings.iter().map(|warning| printable(warning)).collect()
}

/// How often an engine took longer than its `movetime`, and what to do about it.
pub fn overruns(plan: &Plan, standing: &Standing) -> Option<String> {
    let Conduct { overruns, longest, .. } = *standing.conduct;
    let ((longest, game), limits) = (longest.filter(|_| overruns > 0)?, standing.engine.limits);
    let (movetime, time_margin) = (limits.movetime?, limits.margin(plan.margins).as_millis());
    let moves = counted(overruns, "move");
    Some(format!(
        "{} overran its {movetime} ms in {moves}. The longest took {longest:.0} ms, in game {game}. {}--timeout {} forfeits such games.",
        standing.engine.name,
        if limits.tc.is_some() { "With no clock, " } else { "" },
        time_margin.max(1)
    ))
}

fn as_sentence(clause: &str) -> String {
    let mut letters = clause.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}
