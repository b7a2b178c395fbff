//! The tablebases that a busy engine makes, and the option `TableMemory`.

use std::process::Command;

use chessquito::{Rules, Variant};

use crate::common::*;
use crate::info::*;

/// What the engine says about many positions, without the nodes, and whether it made any table.
fn busy(command: &mut Command, options: &str, go: &str) -> (Vec<(String, Vec<String>)>, bool) {
    let positions = random_positions(Rules::new(Variant::King), 150, 3);
    let goes: String = positions.iter().map(|own| format!("position fen {own}\n{go}\n")).collect();
    let outcome = run_command(log_tables(command), format!("newgame king\n{options}\n{goes}"));
    let made_tables = outcome.stderr.contains("made tables");
    let infos = Vec::from_iter(outcome.success().lines().filter_map(Info::parse));
    assert!(infos.len() == positions.len() && infos.iter().all(Info::is_exact));
    (infos.into_iter().map(|info| (info.score, info.pv)).collect(), made_tables)
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_busy_engine_makes_them_unless_it_is_forbidden_and_says_the_same() {
    let engine = || Command::new(ENGINE);
    let (expected, made_tables) = busy(&mut engine(), "setoption name TableMemory value 0", "go");
    assert!(!made_tables);
    assert!(busy(&mut engine(), "", "go") == (expected.clone(), true));
    assert!(busy(&mut engine(), "", "go wtime 9000000 btime 9000000") == (expected.clone(), true));
    assert!(busy(engine().args(["--table-memory", "0"]), "", "go") == (expected.clone(), false));
    #[cfg(target_os = "linux")]
    for cap in ["-v 200000", "-d 60000"] {
        assert!(busy(&mut limited(cap, ENGINE), "", "go") == (expected.clone(), false), "{cap}");
    }
}

#[test]
fn the_flag_gives_the_option_its_starting_value_and_bad_values_are_refused() {
    let handshake = run(&["--table-memory", "64"], "uci\n").success();
    assert_has(&handshake, "option name TableMemory type spin default 64 min 0 max 16384");
    assert_has(&script("setoption name tablememory value -1\n"), "from 0 to 16384, not \"-1\"");
    run(&["--table-memory", "lots"], "").fails(2, "--table-memory");
}
