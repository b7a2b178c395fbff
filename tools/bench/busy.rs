//! Long runs with default settings, in which a process makes its tablebases, beside the release.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Command;

use chessquito::{Engine, Record, Rules, Tablebases, Variant};
use tempfile::NamedTempFile;

use crate::measure::*;
use crate::released;
use chessquito_test_support::*;

fn programs() -> [PathBuf; 2] {
    [ENGINE.into(), released::program("chessquito")]
}

/// Times both programs on `input`. What `kept` keeps of our output must be the same with no tables.
fn compare(title: &str, arguments: &[&str], input: &NamedTempFile, kept: fn(&str) -> Option<&str>) {
    let run = |program: &Path, flags: &[&str]| {
        let (output, mut command) = (NamedTempFile::new().unwrap(), Command::new(program));
        command.args(arguments).args(flags).stdin(File::open(input).unwrap());
        let (seconds, peak) = cost_of_writing(&mut command, output.reopen().unwrap().into());
        let output = std::fs::read_to_string(output).unwrap();
        (seconds, peak, output.lines().filter_map(kept).collect::<String>())
    };
    let [ours, theirs] = programs().map(|program| run(&program, &[]));
    let from_book = run(Path::new(ENGINE), &["--table-memory", "0"]);
    assert!(!ours.2.is_empty() && ours.2 == from_book.2, "{title}");
    println!(
        "  {title}: {:.2} s against {:.2} s, {:.1} times as fast; peak {:.0} MB against {:.0}",
        ours.0,
        theirs.0,
        theirs.0 / ours.0,
        ours.1,
        theirs.1
    );
    let for_tables = ours.1 - theirs.1;
    assert!(for_tables.is_nan() || for_tables <= Tablebases::DEFAULT_MEGABYTES as f64);
}

fn score_of(line: &str) -> Option<&str> {
    line.split_once(" score ")?.1.split(" nodes ").next()
}

pub fn long_runs() {
    let mut engine = Engine::new();
    for rules in Variant::ALL.map(Rules::new) {
        let mut by_ply: Vec<_> = (0..=12).map(|ply| positions_at(rules, ply)).collect();
        let go = |index: usize| {
            let position = by_ply[index % 13].next().unwrap();
            format!("position fen {position}\ngo\n")
        };
        let variant = ["--variant", rules.variant().name()];
        compare(&format!("{rules}, 10000 go"), &variant, &file_of((0..10_000).map(go)), score_of);

        let setups = positions_at(rules, 8).take(200_000).map(|position| format!("{position}\n"));
        let batch = ["analyse", "--brief", "--batch", "-"];
        compare(&format!("{rules}, 200000 set-ups"), &batch, &file_of(setups), |line| Some(line));

        let games = (0..4000).map(|seed| Record::new(beginners_game(&mut engine, rules, seed)));
        let review = ["review", "--json", "-"];
        compare(&format!("{rules}, 4000 games"), &review, &file_of(games), |line| Some(line));
    }
}

/// From the start of a process to `bestmove`, on 40 positions of each ply from 0 to 12.
pub fn first_answer() {
    for rules in Variant::ALL.map(Rules::new) {
        let mut seconds = [Vec::new(), Vec::new()];
        for position in (0..=12).flat_map(|ply| positions_at(rules, ply).take(40)) {
            let commands = format!("newgame {rules}\nposition fen {position}\ngo");
            for (program, seconds) in programs().iter().zip(&mut seconds) {
                let answer = || {
                    let mut session = Session::start(&mut Command::new(program));
                    session.ask(&commands, "bestmove");
                    session
                };
                seconds.push(timed(answer).0);
            }
        }
        let [ours, theirs] = seconds.each_ref().map(|own| own.iter().sum::<f64>());
        println!(
            "  {rules}: {} against {}; in all, {:.2} of the time",
            spread(&seconds[0]),
            spread(&seconds[1]),
            ours / theirs
        );
    }
}

/// The time and the memory of all that fits the default limit, on one thread.
pub fn making() {
    for rules in Variant::ALL.map(Rules::new) {
        let tablebases = Tablebases::new(Tablebases::DEFAULT_MEGABYTES);
        let (seconds, ()) = timed(|| tablebases.make(rules));
        println!("  {rules}: {} MB in {seconds:.1} s", tablebases.megabytes());
    }
}
