//! The report for programs.

use std::io::{self, Write};

use chessquito::internal::to_json;
use chessquito::{Grade, Tally};
use serde::Serialize;

use crate::play::plan::NamedRules;
use crate::play::record::Spool;
use crate::report::accuracy::Accuracy;
use crate::report::statistics::{Sprt, estimate};
use crate::report::text::Findings;
use crate::stop;

const VERSION: u32 = 1;

#[derive(Serialize)]
struct Summary<'a> {
    version: u32,
    #[serde(flatten)]
    rules: NamedRules,
    seed: u64,
    interrupted: bool,
    pairings: Vec<Pairing<'a>>,
    accuracy: Option<Vec<Graded<'a>>>,
}

#[derive(Serialize)]
struct Pairing<'a> {
    first: &'a str,
    second: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    pairs: [u64; 5],
    distinct_games: usize,
    elo: Option<f64>,
    elo_error: Option<f64>,
    los: Option<f64>,
    sprt: Option<SprtState>,
}

#[derive(Serialize)]
struct SprtState {
    elo0: f64,
    elo1: f64,
    llr: f64,
    bound: f64,
    accepted: Option<&'static str>,
}

#[derive(Serialize)]
struct Graded<'a> {
    #[serde(flatten)]
    total: Grades,
    name: &'a str,
    ms_per_move: Option<f64>,
    placement: Grades,
    movement: Grades,
}

#[derive(Serialize)]
struct Grades {
    moves: u64,
    accuracy: Option<f64>,
    best: u64,
    slower: u64,
    mistakes: u64,
    blunders: u64,
}

impl From<Tally> for Grades {
    fn from(tally: Tally) -> Self {
        let [best, slower, mistakes, blunders] = Grade::ALL.map(|grade| tally.count(grade));
        Self { moves: tally.moves(), accuracy: tally.accuracy(), best, slower, mistakes, blunders }
    }
}

/// Writes one object. The games are copied a line at a time, since there may be millions.
pub fn write(out: &mut dyn Write, findings: &Findings, games: &mut Spool) -> io::Result<()> {
    let summary = to_json(&summary(findings));
    write!(out, "{},\n\"games\": [", summary.strip_suffix('}').expect("it is an object"))?;
    for (index, line) in games.lines()?.enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, line?)?;
    }
    writeln!(out, "\n]}}")
}

fn summary<'a>(findings: &'a Findings) -> Summary<'a> {
    let pairings = findings.pairings().map(|([first, second], tally)| {
        let estimate = estimate(&tally.pairs);
        Pairing {
            first,
            second,
            wins: tally.wins,
            draws: tally.draws,
            losses: tally.losses,
            pairs: tally.pairs,
            distinct_games: tally.distinct_games(),
            elo: estimate.elo,
            elo_error: estimate.error,
            los: estimate.superiority,
            sprt: findings.sprt.map(|sprt| SprtState {
                elo0: sprt.bounds[0],
                elo1: sprt.bounds[1],
                llr: sprt.ratio(&tally.pairs),
                bound: Sprt::threshold(),
                accepted: sprt.verdict(&tally.pairs),
            }),
        }
    });
    let graded = |(entrant, accuracy): (usize, &Accuracy)| Graded {
        total: accuracy.total().into(),
        name: findings.name(entrant),
        ms_per_move: findings.paces[entrant].map(|pace| 1000.0 * pace.as_secs_f64()),
        placement: accuracy.0[0].into(),
        movement: accuracy.0[1].into(),
    };
    Summary {
        version: VERSION,
        rules: NamedRules::of(findings.plan.rules),
        seed: findings.plan.seed,
        interrupted: stop::was_interrupted(),
        pairings: pairings.collect(),
        accuracy: findings
            .accuracies
            .as_ref()
            .map(|all| all.iter().enumerate().map(graded).collect()),
    }
}
