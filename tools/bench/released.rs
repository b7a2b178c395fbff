//! This checkout beside an earlier commit, in turns, so that the machine's noise hits both alike.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use chessquito::{Rules, Variant};

use crate::measure::*;
use chessquito_test_support::*;

const LAST_RELEASE: &str = "491b564";

/// The source of the commit that `RELEASED` names, or else of the last release.
pub static SOURCE: LazyLock<PathBuf> = LazyLock::new(|| {
    let commit = std::env::var("RELEASED").unwrap_or(LAST_RELEASE.into());
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("released-{commit}"));
    if !folder.exists() {
        run_command(Command::new("git").arg("clone").arg(repository("")).arg(&folder), "")
            .success();
    }
    run_command(Command::new("git").args(["checkout", &commit]).current_dir(&folder), "").success();
    folder
});

pub fn build(source: &Path, target: &Path) {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["build", "--release", "--locked", "--target-dir"]).arg(target).current_dir(source);
    run_command(&mut cargo, "").success();
}

/// A program of the released commit, which is built the first time.
pub fn program(name: &str) -> PathBuf {
    static FOLDER: LazyLock<PathBuf> = LazyLock::new(|| {
        build(&SOURCE, &SOURCE.join("target"));
        SOURCE.join("target/release")
    });
    FOLDER.join(name)
}

/// Prints the median seconds of each of two programs, ours first, over `runs` turns.
pub fn compare<T>(title: &str, runs: usize, both: [T; 2], seconds: impl Fn(&T) -> f64) {
    let turns: Vec<[f64; 2]> = (0..runs).map(|_| both.each_ref().map(&seconds)).collect();
    let [ours, theirs] =
        [0, 1].map(|which| percentile(&Vec::from_iter(turns.iter().map(|turn| turn[which])), 50));
    println!("  {title}: {ours:.2} s against {theirs:.2} s, {:.2} of the time", ours / theirs);
}

pub fn core() {
    let engines = || [ENGINE.into(), program("chessquito")];
    compare("bench", 9, engines(), |engine| cost(Command::new(engine).arg("bench")).0);
    for variant in Variant::ALL {
        compare(&format!("solve {variant}"), 7, engines(), |engine| {
            cost(Command::new(engine).args(["solve", "--variant", variant.name()])).0
        });
    }
}

/// The milliseconds of an `info` line.
fn time_of(info: &str) -> f64 {
    let mut words = info.split(' ').skip_while(|&word| word != "time");
    words.nth(1).unwrap().parse().unwrap()
}

/// The limited search, on two positions of each ply from 0 to 8.
pub fn depth() {
    for variant in Variant::ALL {
        let mut sessions = [ENGINE.into(), program("chessquito")]
            .map(|path| Session::start(&mut Command::new(path)));
        let mut millis = [[0.0; 3]; 2];
        for position in
            (0..=8).flat_map(|ply| positions_at(Rules::new(variant), ply).take(ply.min(1) + 1))
        {
            let commands = format!(
                "setoption name OwnBook value false\nnewgame {variant}\nposition fen {position}\ngo depth 11"
            );
            for (session, sums) in sessions.iter_mut().zip(&mut millis) {
                let mut infos = session.ask(&commands, "bestmove");
                infos.pop();
                for (sum, depth) in sums.iter_mut().zip(9..) {
                    *sum += time_of(&infos[infos.len().min(depth) - 1]);
                }
            }
        }
        let cells = [0, 1, 2].map(|at| {
            let [ours, theirs] = millis.map(|sums| sums[at]);
            format!("depth {}: {ours:.0} ms against {theirs:.0}, {:.2}", at + 9, ours / theirs)
        });
        println!("  {variant}: {}", cells.join("; "));
    }
}
