//! The engine over its protocol, in a new process for every answer.

use std::path::Path;
use std::process::Command;

use chessquito::{Position, Rules, Variant};

use crate::measure::*;
use chessquito_test_support::*;

pub fn start() {
    let seconds: Vec<f64> =
        (0..200).map(|_| timed(|| start_engine().ask("uci", "uciok")).0).collect();
    println!("  from start to uciok: {}", spread(&seconds));
    for hash in [16, 128] {
        let mut session = start_engine();
        let options =
            format!("setoption name Hash value {hash}\nsetoption name OwnBook value false");
        session.ask(&format!("{options}\ngo movetime 10000"), "bestmove");
        let peak = peak_megabytes(session.child.id()).unwrap_or(f64::NAN);
        let (seconds, _) = timed(|| session.ask("newgame\nisready", "readyok"));
        println!(
            "  Hash {hash}, after a 10 s search: peak {peak:.0} MB; newgame takes {:.2} ms",
            1000.0 * seconds
        );
    }
}

/// The seconds from starting the program to an exact `bestmove`.
fn cold_answer(position: &Position, options: &str) -> f64 {
    let commands =
        format!("newgame {}\n{options}\nposition fen {position}\ngo", position.rules().variant());
    let (seconds, (_session, answer)) = timed(|| {
        let mut session = start_engine();
        let answer = session.ask(&commands, "bestmove");
        (session, answer)
    });
    assert!(answer.iter().rev().skip(1).all(|line| line.contains(" wdl ")), "{answer:?}");
    seconds
}

fn report_latency(rules: Rules, options: &str, per_ply: usize) {
    for (what, lines) in [("best move", 1), ("all moves", 64)] {
        let options = format!("{options}\nsetoption name MultiPV value {lines}");
        let at_ply = |ply| {
            positions_at(rules, ply)
                .take(per_ply)
                .map(|position| cold_answer(&position, &options))
                .collect()
        };
        let by_ply: Vec<Vec<f64>> = (0..=12).map(at_ply).collect();
        let slowest = (0..=12)
            .max_by(|&a, &b| percentile(&by_ply[a], 90).total_cmp(&percentile(&by_ply[b], 90)))
            .unwrap();
        println!(
            "  {rules}, {what}: {}; ply {slowest}, the slowest: {}",
            spread(&by_ply.concat()),
            spread(&by_ply[slowest])
        );
    }
}

pub fn latency() {
    println!("  100 random positions at each ply from 0 to 12: median / 99th percentile / worst");
    Variant::ALL.into_iter().for_each(|variant| report_latency(Rules::new(variant), "", 100));
}

pub fn house_rules() {
    let folder = tempfile::tempdir().unwrap();
    let book = folder.path().join("book").display().to_string();
    println!(
        "  10 random positions at each ply from 0 to 12, with a book: median / 99th percentile / worst"
    );
    for limit in ["10", "20"] {
        cost(Command::new(ENGINE).args(["solve", "--quiet-limit", limit, "--out", &book]));
        let options = format!(
            "setoption name QuietLimit value {limit}\nsetoption name BookFile value {book}"
        );
        report_latency(rules(&format!("queen {limit} 1 free")), &options, 10);
    }
}

pub fn auto_book() {
    let ask = |cache: &Path, go: &str| {
        let mut session = Session::start(Command::new(ENGINE).env("CHESSQUITO_CACHE", cache));
        let answer = session.ask(&format!("setoption name QuietLimit value 10\n{go}"), "bestmove");
        (session, answer.join("\n"))
    };
    let cache = tempfile::tempdir().unwrap();
    let [first, second] = [(); 2].map(|()| {
        let (seconds, (session, answer)) = timed(|| ask(cache.path(), "go"));
        assert_has(&answer, "info depth 26 multipv 1 score mate 14");
        (1000.0 * seconds, peak_megabytes(session.child.id()).unwrap_or(f64::NAN))
    });
    println!(
        "  QuietLimit 10: {:.0} ms in {:.0} MB, then {:.1} ms from the cache",
        first.0, first.1, second.0
    );

    let (mut session, _) = ask(Path::new(""), "go movetime 1");
    let seconds: Vec<f64> =
        (0..25).map(|_| timed(|| session.ask("go movetime 50", "bestmove")).0).collect();
    println!("  go movetime 50 during a solve: {}", spread(&seconds));
}

pub fn threads() {
    let seconds = [1, 2].map(|threads| {
        let solve = |position: Position| {
            let options = format!("setoption name OwnBook value false\nsetoption name Hash value 256\nsetoption name Threads value {threads}");
            timed(|| start_engine().ask(&format!("{options}\nposition fen {position}\ngo movetime 600000"), "bestmove")).0
        };
        positions_at(Rules::default(), 4).take(20).map(solve).sum::<f64>()
    });
    println!(
        "  20 exact values after ply 4, with no book: {:.1} s on one thread, {:.1} s on two",
        seconds[0], seconds[1]
    );
}
