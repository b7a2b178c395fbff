//! `chessquito bench`: a fixed set of searches on one thread. Any change to the search shows in
//! the node count.

use std::time::Instant;

use anyhow::Result;
use chessquito_core::{Engine, Limits, Position, RandomGames, Rules, StopHandle, Variant};
use chessquito_host::{say, to_json};
use serde::Serialize;

const POSITIONS: usize = 101;
const PLIES_PLAYED: usize = 6;
const DEPTH: u32 = 8;

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Row {
    variant: &'static str,
    search: &'static str,
    median_nodes: u64,
    nodes: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct Totals {
    nodes: u64,
    nodes_per_second: u64,
    searches: Vec<Row>,
}

/// A search, which returns its node count.
type Search = fn(&mut Engine, &Position) -> u64;

const SEARCHES: [(&str, Search); 3] = [
    ("exact, no book", |engine, position| exact(engine, position, false)),
    ("exact, book", |engine, position| exact(engine, position, true)),
    ("depth 8", |engine, position| {
        engine.set_uses_books(false);
        let mut limits = Limits::default();
        limits.depth = Some(DEPTH);
        engine
            .search(position, &limits, &StopHandle::new(), |_| ())
            .map_or(0, |report| report.nodes)
    }),
];

fn exact(engine: &mut Engine, position: &Position, uses_books: bool) -> u64 {
    engine.set_uses_books(uses_books);
    engine.clear();
    engine.counted_value(position).1
}

pub(super) fn run(args: Args) -> Result<()> {
    let mut engine = Engine::new();
    engine.set_tablebases(None);
    let mut rows = Vec::new();
    for variant in Variant::ALL {
        let games = RandomGames::new(Rules::new(variant), 1).up_to(PLIES_PLAYED);
        let positions: Vec<Position> = games.take(POSITIONS).map(|game| *game.position()).collect();
        for (search, run) in SEARCHES {
            let clock = Instant::now();
            let mut counts: Vec<u64> =
                positions.iter().map(|position| run(&mut engine, position)).collect();
            let seconds = clock.elapsed().as_secs_f64();
            counts.sort_unstable();
            let (median_nodes, nodes) = (counts[POSITIONS / 2], counts.iter().sum());
            rows.push(Row { variant: variant.name(), search, median_nodes, nodes, seconds });
        }
    }

    let nodes: u64 = rows.iter().map(|row| row.nodes).sum();
    let speed = (nodes as f64 / rows.iter().map(|row| row.seconds).sum::<f64>()) as u64;
    if args.json {
        return Ok(say(to_json(&Totals { nodes, nodes_per_second: speed, searches: rows }))?);
    }
    say(format_args!(
        "{POSITIONS} random positions after ply {PLIES_PLAYED} in each variant, on one thread"
    ))?;
    say("variant  search          median nodes  total nodes  seconds  M nodes/s")?;
    for Row { variant, search, median_nodes, nodes, seconds } in rows {
        let millions = nodes as f64 / seconds / 1e6;
        say(format_args!(
            "{variant:<8} {search:<15} {median_nodes:>12} {nodes:>12} {seconds:>8.3} {millions:>10.1}"
        ))?;
    }
    Ok(say(format_args!("Nodes searched: {nodes}\nNodes/second: {speed}"))?)
}
