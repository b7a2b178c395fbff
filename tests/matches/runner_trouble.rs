//! The runner's own trouble is never an engine's loss.

use serde_json::Value as Json;

use crate::arena::*;
use crate::common::*;

/// Runs a match that may have so many files open.
fn run_with_files(arena: &Arena, files: u32, engines: &[&str], flags: &str) -> Outcome {
    let mut command = limited(&format!("-n {files}"), MATCH);
    command.current_dir(arena.path("")).args(engines).args(flags.split(' '));
    run_command(&mut command, "")
}

#[track_caller]
fn assert_64_files_are_enough(flags: &str) {
    let (arena, none) = (Arena::new(), mock("none"));
    let engines = [none.as_str(); 100];
    let flags = format!("--games 2 --depth 1 --skip-broken --pgn out.pgn {flags}");
    let (unlimited, _) = arena.replay(&engines, &flags);
    run_with_files(&arena, 64, &engines, &format!("{flags} --state state --json out.json"))
        .success();
    assert_eq!(timeless(arena.json()), unlimited);
    assert!(games(&unlimited).iter().all(|game| game.get("detail").is_none()));
}

#[test]
fn a_gauntlet_of_100_needs_few_files() {
    assert_64_files_are_enough("--gauntlet --concurrency 16");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_round_robin_of_100_needs_few_files() {
    assert_64_files_are_enough("--concurrency 2");
}

#[test]
fn with_any_number_of_files_a_match_is_sound_or_is_refused() {
    let mut has_played = Vec::new();
    for files in (8..32).step_by(2) {
        let (arena, none) = (Arena::new(), mock("none"));
        let flags = "--games 2 --skip-broken --state state --json out.json";
        let outcome = run_with_files(&arena, files, &[&none, &none, &none], flags);
        has_played.push(outcome.code == Some(0));
        if outcome.code == Some(0) {
            assert_eq!(games(&arena.json()).len(), 6);
            assert!(!arena.read("state").contains("detail"), "{files}");
        } else {
            outcome.fails(1, "ulimit -n");
            assert!(arena.files().is_empty(), "{files}");
        }
    }
    assert!(has_played.is_sorted() && has_played[0] != has_played[11], "{has_played:?}");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn an_entry_whose_program_vanishes_loses_only_the_game_that_it_crashed_in() {
    let arena = Arena::new();
    let hand_in = || {
        std::os::unix::fs::symlink(&*MOCK, arena.path("bot")).unwrap();
    };
    let engines = [ENGINE, ENGINE, "./bot leaves"];
    let flags = "--games 4 --depth 1 --skip-broken --state state --resume";
    let faults = |json: &Json| games(json).iter().filter(|game| game["reason"] == "crash").count();

    hand_in();
    let (json, report) = arena.play(&engines, flags);
    assert_eq!((games(&json).len(), faults(&json)), (5, 1));
    assert_has(&report, "Left out: bot (./bot leaves): cannot start");

    hand_in();
    assert_eq!(faults(&arena.play(&engines, flags).0), 2);

    hand_in();
    arena.run(&["exam", "./bot leaves"], "--positions 6 --depth 1").fails(1, "cannot start");
    hand_in();
    let (exam, _) = arena.play(
        &["exam", ENGINE, "./bot leaves"],
        "--positions 6 --depth 1 --skip-broken --overwrite",
    );
    assert_eq!(exam["engines"].as_array().unwrap().len(), 1);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn nobody_loses_on_time_while_the_log_is_not_read() {
    let line = format!(
        "{MATCH} {ENGINE} {ENGINE} --depth 2 --games 200 --tc 1+0.1 --json out.json --log /dev/stdout | (sleep 4; cat > talk)"
    );
    let arena = Arena::new();
    run_command(&mut arena.shell(&line), "").success();
    assert!(games(&arena.json()).iter().all(|game| game.get("detail").is_none()));
}

/// The release wrote this under `ulimit -n 20`.
#[test]
fn stored_games_that_were_lost_for_lack_of_files_are_played() {
    let arena = Arena::new();
    std::os::unix::fs::symlink(ENGINE, arena.path("engine")).unwrap();
    let stored =
        std::fs::read_to_string(repository("tests/data/match-state-v1-starved.jsonl")).unwrap();
    assert_has(&stored, "Too many open files");
    arena.write("state", &stored);
    let (engines, flags) = (["./engine"; 5], "--games 2 --depth 1 --gauntlet");
    let (resumed, _) = arena.play(&engines, &format!("{flags} --state state --resume"));
    let mut played =
        json_lines(&stored).into_iter().skip(1).filter(|game| game["reason"] != "crash");
    assert!(played.clone().count() > 0 && played.all(|game| games(&resumed).contains(&game)));
    assert_has(resumed["warnings"][0].as_str().unwrap(), "for lack of open files");
    let mut resumed = timeless(resumed);
    resumed["warnings"] = Json::Array(Vec::new());
    assert_eq!(resumed, arena.replay(&engines, flags).0);
    assert_eq!(arena.read("state").lines().count(), 9);
}
