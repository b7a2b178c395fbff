//! The solver and matches, on two threads.

use std::path::Path;
use std::process::{Command, Stdio};

use chessquito::Variant;

use crate::measure::*;
use crate::released;

pub fn solve() {
    println!("  the median of 3 runs, taken in turns");
    for variant in Variant::ALL {
        let solve = |threads| {
            cost(Command::new(ENGINE).args([
                "solve",
                "--variant",
                variant.name(),
                "--threads",
                threads,
            ]))
        };
        let runs = [(); 3].map(|()| [solve("1"), solve("2")]);
        let [one, two] = [0, 1].map(|which| percentile(&runs.map(|run| run[which].0), 50));
        let peak = runs[0][1].1;
        println!(
            "  {variant}: {two:.2} s on two threads, {:.2} times as fast as one; peak {peak:.0} MB",
            one / two
        );
    }
}

pub fn matches() {
    let play = |program: &Path, games: u32| {
        let folder = tempfile::tempdir().unwrap();
        let flags = format!(
            "--games {games} --depth 1 --concurrency 2 --pgn games.pgn --state state --json games.json"
        );
        let mut command = Command::new(program);
        cost(
            command
                .args([ENGINE, ENGINE])
                .args(flags.split(' '))
                .current_dir(&folder)
                .stderr(Stdio::null()),
        )
    };
    for games in [10_000, 100_000] {
        let (seconds, peak) = play(Path::new(MATCH), games);
        println!(
            "  {games} games at depth 1: {seconds:.1} s, {:.0} a second; peak {peak:.1} MB",
            f64::from(games) / seconds
        );
    }
    let programs = [MATCH.into(), released::program("chessquito-match")];
    released::compare("10000 games, beside the release", 5, programs, |program| {
        play(program, 10_000).0
    });
}
