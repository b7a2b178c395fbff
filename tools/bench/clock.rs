//! Play on a clock that leaves little to spare.

use std::process::Command;

use chessquito::{Rules, Variant};
use serde_json::Value as Json;

use crate::measure::*;
use chessquito_test_support::*;

pub fn play() {
    for variant in Variant::ALL {
        for (overhead, clock) in [(1000, "8"), (5000, "6")] {
            against_itself(variant, overhead, clock);
        }
    }
    let right = (0..100).filter(|_| {
        let commands = "position fen BNq1/2n1/3r/3Q[Rb] w - - 0 4\ngo wtime 80 btime 80";
        start_engine().ask(commands, "bestmove").pop().unwrap() == "bestmove R@d4"
    });
    println!("  with 80 ms on its clock, {} new processes of 100 find the only win", right.count());
    while_tables_are_made();
}

fn against_itself(variant: Variant, overhead: u32, clock: &str) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = Command::new(MATCH);
    command.args([ENGINE, ENGINE, "--variant", variant.name(), "--games", "200", "--tc", clock]);
    command.args(["--json", "out.json", "--each", &format!("option.Move Overhead={overhead}")]);
    run_command(command.current_dir(&folder), "").success();
    let json: Json =
        serde_json::from_slice(&std::fs::read(folder.path().join("out.json")).unwrap()).unwrap();
    let games = json["games"].as_array().unwrap();
    let tied = games.chunks(2).filter(|pair| pair[0]["result"] == pair[1]["result"]).count();
    let forfeits = games.iter().filter(|game| game["reason"] == "time-forfeit").count();
    println!(
        "  {variant}, Move Overhead {overhead}, --tc {clock}: {tied} of {} pairs tied, {forfeits} games lost on time",
        games.len() / 2
    );
}

/// Two engines take turns, so the thread of the one that makes tables has a core to itself.
fn while_tables_are_made() {
    let mut sessions = [200, 0].map(|megabytes| {
        let mut session = start_engine();
        session.ask(&format!("setoption name TableMemory value {megabytes}\nisready"), "readyok");
        session
    });
    let mut seconds = [Vec::new(), Vec::new()];
    for position in positions_at(Rules::default(), 5).take(500) {
        let commands = format!("position fen {position}\ngo wtime 1000 btime 1000");
        for (session, seconds) in sessions.iter_mut().zip(&mut seconds) {
            seconds.push(timed(|| session.ask(&commands, "bestmove")).0);
        }
    }
    println!(
        "  the first 500 moves after ply 5: {} as it makes its tables, {} with none",
        spread(&seconds[0]),
        spread(&seconds[1])
    );
}
