//! What `chessquito-match refute` needs to beat each level, and to try every defence.

use std::process::Command;

use chessquito::{Engine, Position, Rules, Variant};
use serde_json::Value as Json;

use crate::measure::*;
use chessquito_test_support::*;

const SEEDS: u32 = 5;

/// The JSON of a search against our engine, and its seconds.
fn refute(variant: Variant, words: &[&str]) -> (Json, f64) {
    let file = tempfile::NamedTempFile::new().unwrap();
    let mut command = Command::new(MATCH);
    command.args(["refute", ENGINE]).args(words).args(["--variant", variant.name()]);
    // With no time limit, the questions are the same on any machine.
    command.args(["--depth", "12", "--json"]).arg(file.path());
    let (seconds, _) = timed(|| run_command(&mut command, "").success());
    (serde_json::from_slice(&std::fs::read(&file).unwrap()).unwrap(), seconds)
}

pub fn levels() {
    println!(
        "  questions and seconds from the empty board: the median and the worst of {SEEDS} seeds"
    );
    for level in 0..20 {
        let cells = Variant::ALL.map(|variant| beat(variant, level));
        println!("  level {level}: {}", cells.join("; "));
    }
    println!("  level 20, from the set-up of perfect play");
    for variant in Variant::ALL {
        let line = Engine::new().analyse(&Position::new(Rules::new(variant))).pv;
        let drops: Vec<String> = line[..8].iter().map(ToString::to_string).collect();
        let (found, seconds) = refute(variant, &["--moves", &drops.join(" ")]);
        assert_eq!(found["complete"], true);
        println!("  {variant}: every defence in {} questions, {seconds:.2} s", found["questions"]);
    }
}

fn beat(variant: Variant, level: u8) -> String {
    let skill = format!("option.Skill Level={level}");
    let (mut questions, mut times) = (Vec::new(), Vec::new());
    for seed in 0..SEEDS {
        let (found, seconds) = refute(variant, &[&skill, "--seed", &seed.to_string()]);
        assert_eq!(found["result"], "0-1", "{variant}, level {level}, seed {seed}");
        questions.push(found["questions"].as_f64().unwrap());
        times.push(seconds);
    }
    let [median, worst] = [50, 100].map(|percent| percentile(&questions, percent));
    let [median_time, worst_time] = [50, 100].map(|percent| percentile(&times, percent));
    format!("{variant} {median} / {worst}, {median_time:.1} / {worst_time:.1} s")
}
