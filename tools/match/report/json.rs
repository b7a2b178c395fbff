//! The report for programs.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use chessquito_host::{Grades, OutputKind, Signature, Spool, to_json, was_interrupted};
use serde::Serialize;

use super::claims::{ClaimCounts, FalseClaimJson};
use super::findings::{self, Findings};
use super::pairing;
use crate::play::identity::NamedRules;
use crate::statistics::{EloModel, Hypothesis};

const VERSION: u32 = 1;
pub const KIND: OutputKind =
    OutputKind { name: "the JSON of a match", signature: Signature::MatchJson };

#[derive(Serialize)]
struct Standing<'a> {
    name: &'a str,
    rating: Option<f64>,
    rating_error: Option<f64>,
    points: f64,
    games: u64,
    faults: u64,
    overruns: u64,
    longest_ms: Option<f64>,
    command: &'a [String],
    dir: Option<&'a str>,
    id_name: Option<&'a str>,
    limits: String,
    options: BTreeMap<&'a str, &'a str>,
}

#[derive(Serialize)]
struct Skipped<'a> {
    name: &'a str,
    command: &'a [String],
    dir: Option<&'a str>,
    error: &'a str,
}

#[derive(Serialize)]
pub struct Pairing<'a> {
    first: &'a str,
    second: &'a str,
    wins: u64,
    draws: u64,
    losses: u64,
    white_wins: u64,
    black_wins: u64,
    pairs: [u64; 5],
    counted_pairs: [u64; 5],
    distinct_games: usize,
    elo: Option<f64>,
    elo_error: Option<f64>,
    los: Option<f64>,
    stronger: Option<&'a str>,
    sprt: Option<SprtState>,
}

#[derive(Serialize)]
struct SprtState {
    elo0: f64,
    elo1: f64,
    model: EloModel,
    alpha: f64,
    beta: f64,
    llr: f64,
    bound: f64,
    lower_bound: f64,
    accepted: Option<Hypothesis>,
    out_of_new_pairs: bool,
}

#[derive(Serialize)]
struct Graded<'a> {
    #[serde(flatten)]
    total: Grades,
    name: &'a str,
    ms_per_move: Option<f64>,
    placement: Grades,
    movement: Grades,
    claims: ClaimCounts,
    wrong_claims: Vec<ClaimInGame<'a>>,
}

#[derive(Serialize)]
struct ClaimInGame<'a> {
    game: usize,
    #[serde(flatten)]
    claim: FalseClaimJson<'a>,
}

/// Writes one object. The games are copied a line at a time, since there may be millions.
pub fn write(out: &mut dyn Write, findings: &Findings, games: &Spool) -> io::Result<()> {
    write!(out, "{{")?;
    for (key, value) in summary(findings) {
        write!(out, "\"{key}\":{value},")?;
    }
    write!(out, "\n\"games\": [")?;
    for (index, line) in games.reader().lines().enumerate() {
        write!(out, "{}\n{}", if index == 0 { "" } else { "," }, line?)?;
    }
    writeln!(out, "\n]}}")
}

/// Each key that comes before the games, with the JSON of its value.
fn summary(findings: &Findings) -> Vec<(&'static str, String)> {
    let mut as_entered: Vec<_> = findings.standings.iter().collect();
    as_entered.sort_by_key(|standing| standing.index);
    let skipped = findings.skipped.iter().map(|(engine, error)| Skipped {
        name: &engine.name,
        command: &engine.command,
        dir: engine.dir.as_deref(),
        error,
    });
    let NamedRules { variant, house_rules } = NamedRules::of(findings.plan.rules);
    let standings: Vec<_> = findings.standings.iter().map(standing).collect();
    let pairings: Vec<_> = findings.pairings.iter().map(pairing).collect();
    let accuracy: Option<Vec<_>> = as_entered.into_iter().map(graded).collect();
    vec![
        ("version", to_json(&VERSION)),
        ("variant", to_json(&variant)),
        ("house_rules", to_json(&house_rules)),
        ("seed", to_json(&findings.plan.seed)),
        ("interrupted", to_json(&was_interrupted())),
        ("warnings", to_json(&findings.warnings)),
        ("standings", to_json(&standings)),
        ("skipped", to_json(&skipped.collect::<Vec<_>>())),
        ("pairings", to_json(&pairings)),
        ("accuracy", to_json(&accuracy)),
    ]
}

fn standing<'a>(found: &'a findings::Standing) -> Standing<'a> {
    Standing {
        name: &found.engine.name,
        rating: found.rating,
        rating_error: found.rating_error,
        points: found.points,
        games: found.games,
        faults: found.conduct.fault_count(),
        overruns: found.conduct.overruns,
        longest_ms: found.conduct.longest.map(|(ms, _)| ms),
        command: &found.engine.command,
        dir: found.engine.dir.as_deref(),
        id_name: found.id_name,
        limits: found.engine.limits.to_string(),
        options: found.engine.options.iter().map(|(name, value)| (&**name, &**value)).collect(),
    }
}

pub fn pairing<'a>(found: &'a pairing::Pairing) -> Pairing<'a> {
    let pairing::Pairing { names: [first, second], results, verdict, .. } = found;
    Pairing {
        first,
        second,
        wins: results.wins,
        draws: results.draws,
        losses: results.losses,
        white_wins: results.wins_by_color[0],
        black_wins: results.wins_by_color[1],
        pairs: results.pairs,
        counted_pairs: *results.filter.evidence().pairs(),
        distinct_games: results.distinct_games(),
        elo: verdict.elo,
        elo_error: verdict.error,
        los: verdict.los,
        stronger: found.stronger(),
        sprt: verdict.sprt().map(|sprt| SprtState {
            elo0: sprt.test.bounds[0],
            elo1: sprt.test.bounds[1],
            model: sprt.test.model,
            alpha: sprt.test.alpha,
            beta: sprt.test.beta,
            llr: sprt.llr,
            bound: sprt.test.llr_bounds()[1],
            lower_bound: sprt.test.llr_bounds()[0],
            accepted: sprt.accepted,
            out_of_new_pairs: sprt.is_out_of_pairs,
        }),
    }
}

fn graded<'a>(found: &'a findings::Standing) -> Option<Graded<'a>> {
    found.accuracy.map(|accuracy| Graded {
        total: accuracy.total().into(),
        name: &found.engine.name,
        ms_per_move: found.conduct.ms_per_move(),
        placement: accuracy.placement.into(),
        movement: accuracy.movement.into(),
        claims: accuracy.claims.counts,
        wrong_claims: accuracy
            .claims
            .examples()
            .map(|wrong| ClaimInGame { game: wrong.source.record.number, claim: wrong.into() })
            .collect(),
    })
}
