//! `chessquito solve`: solves any rules from nothing.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use anyhow::{Result, anyhow};
use chessquito_api as api;
use chessquito_core::platform::cores;
use chessquito_core::{Cache, Census, Engine, Position, Rules, Solution, Value, Vectors};
use chessquito_host::{
    FileArgs, OnSignal, OutputKind, RuleArgs, Signature, catch_signals, say, to_json, with_progress,
};
use serde::Serialize;

use super::words;

const BOOK: OutputKind = OutputKind { name: "a book", signature: Signature::Book };

#[derive(Serialize)]
struct Solved {
    #[serde(flatten)]
    value: Value,
    census: CensusAnswer,
    #[serde(flatten)]
    rules: Rules,
    moves: Option<Vec<api::ValuedMove>>,
}

#[derive(Serialize)]
struct CensusAnswer {
    #[serde(flatten)]
    counts: Census,
    longest_fen: String,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// Write the book to this file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    #[command(flatten)]
    files: FileArgs,
    /// The threads to use [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// portable, avx2 or avx512. All give the same bytes [default: the widest available]
    #[arg(long, value_name = "SET", value_parser = vectors)]
    vectors: Option<Vectors>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    rules: RuleArgs,
}

fn vectors(name: &str) -> Result<Vectors> {
    let available = Vectors::available();
    let names: Vec<String> = available.iter().map(|set| set.name()).collect();
    let found = available.into_iter().find(|set| set.name().eq_ignore_ascii_case(name));
    found.ok_or_else(|| anyhow!("this processor has {}", names.join(", ")))
}

pub(super) fn run(args: Args) -> Result<()> {
    catch_signals(OnSignal::Exit)?;
    let out = args.files.files().report(args.out.as_ref(), "--out", &BOOK)?;

    let rules = args.rules.rules();
    let threads = args.threads.map_or_else(cores, usize::from);
    let vectors = args.vectors.unwrap_or_else(Vectors::widest);
    let clock = Instant::now();
    let Solution { book, census, longest_setup, .. } =
        with_progress(rules, threads, |solver| solver.vectors(vectors).run())?;
    let seconds = clock.elapsed().as_secs_f64();
    if let Some(out) = out {
        out.replace(|file| file.write_all(book.as_bytes()))?;
    }
    Cache::open().keep(&book);

    let mut engine = Engine::new();
    engine.set_book(Some(Arc::new(book)));
    let start = Position::new(rules);
    let analysis = engine.analyse(&start);
    let Census { white, draw, black, longest, .. } = census;
    if args.json {
        let moves = api::Analysis::new(&start, &analysis).moves;
        let census = CensusAnswer { counts: census, longest_fen: longest_setup.fen() };
        return Ok(say(to_json(&Solved { value: analysis.value, census, rules, moves }))?);
    }
    let total = white + draw + black;
    let row = |name, count: u64| {
        format!("  {name:<11}{count:>10} {:>5.1}%", 100.0 * count as f64 / total as f64)
    };
    say(format_args!("Rules: {rules}\n{}.\n", words::verdict(&start, analysis.value)))?;
    say(format_args!("White's first drops:\n{}\n", words::drop_maps(&start, &analysis.moves)))?;
    say(format_args!("Census of the {total} eight-piece set-ups, with White to move:"))?;
    say([row("White wins", white), row("Draws", draw), row("Black wins", black)].join("\n"))?;
    say(format_args!(
        "  The longest forced result takes {}, as from {longest_setup}\n",
        words::plies(longest)
    ))?;
    Ok(say(format_args!(
        "Solved in {seconds:.1} s (threads: {threads}, vectors: {}).",
        vectors.name()
    ))?)
}
