//! The report for programs.

use std::io::{self, Write};

use serde_json::{Value as Json, json};

use crate::accuracy::{Accuracy, Grades, PHASES};
use crate::record::Spool;
use crate::report::Findings;
use crate::statistics::{Sprt, estimate};
use crate::stop;

const VERSION: u32 = 1;

/// Writes one object. The games are copied a line at a time, since there may be millions.
pub fn write(out: &mut dyn Write, findings: &Findings, games: &mut Spool) -> io::Result<()> {
    writeln!(out, "{{")?;
    for (key, value) in summary(findings).as_object().into_iter().flatten() {
        writeln!(out, "\"{key}\": {value},")?;
    }
    write!(out, "\"games\": [")?;
    for (index, line) in games.lines()?.enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, line?)?;
    }
    writeln!(out, "\n]}}")
}

fn summary(findings: &Findings) -> Json {
    let pairings = findings.pairings().map(|([first, second], tally)| {
        let estimate = estimate(&tally.pairs);
        let sprt = findings.sprt.map(|sprt| {
            let [elo0, elo1] = sprt.bounds;
            let (llr, verdict) = (sprt.ratio(&tally.pairs), sprt.verdict(&tally.pairs));
            json!({"elo0": elo0, "elo1": elo1, "llr": llr, "bound": Sprt::threshold(), "accepted": verdict})
        });
        json!({
            "first": first,
            "second": second,
            "wins": tally.wins,
            "draws": tally.draws,
            "losses": tally.losses,
            "pairs": tally.pairs,
            "distinct_games": tally.distinct_games(),
            "elo": estimate.elo,
            "elo_error": estimate.error,
            "los": estimate.superiority,
            "sprt": sprt,
        })
    });
    let accuracies = findings.accuracies.as_ref().map(|accuracies| {
        let named = |(entrant, accuracy): (usize, &Accuracy)| {
            let mut entry = grades(accuracy.total());
            entry["name"] = findings.name(entrant).into();
            entry["ms_per_move"] =
                findings.paces[entrant].map(|pace| 1000.0 * pace.as_secs_f64()).into();
            PHASES.iter().zip(accuracy.0).for_each(|(phase, counts)| entry[phase] = grades(counts));
            entry
        };
        accuracies.iter().enumerate().map(named).collect::<Json>()
    });
    let plan = findings.plan;
    json!({
        "version": VERSION,
        "variant": plan.rules.variant().name(),
        "house_rules": plan.house_rules(),
        "seed": plan.seed,
        "interrupted": stop::was_interrupted(),
        "pairings": pairings.collect::<Json>(),
        "accuracy": accuracies,
    })
}

fn grades(grades: Grades) -> Json {
    let [best, slower, mistakes, blunders] = grades.0;
    let (moves, accuracy) = (grades.moves(), grades.accuracy());
    json!({"moves": moves, "accuracy": accuracy, "best": best, "slower": slower, "mistakes": mistakes, "blunders": blunders})
}
