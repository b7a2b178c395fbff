//! Two builds of an engine are never rated as one.

use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

const FLAGS: &str = "--games 4 --depth 2 --state state --resume";

fn script_at_level(level: u8) -> String {
    format!("(echo setoption name Skill Level value {level}; exec cat) | exec '{ENGINE}'")
}

fn games_of(json: &Json, name: &str) -> (Vec<Json>, Vec<Json>) {
    games(json).iter().cloned().partition(|game| game["white"] == name || game["black"] == name)
}

#[test]
fn a_changed_engines_games_are_played_again_and_the_old_ones_stay() {
    let (arena, engines) = (Arena::new(), [ENGINE, ENGINE, "sh bot.sh"]);
    arena.write("bot.sh", script_at_level(0));
    let (old, _) = arena.play(&engines, FLAGS);
    let old_state = arena.read("state");
    arena.write("bot.sh", script_at_level(0));
    assert_eq!(arena.play(&engines, FLAGS).0, old, "only the contents count");

    arena.write("bot.sh", script_at_level(19));
    let (new, report) = arena.play(&engines, FLAGS);
    assert_has(&report, "The engine \"bot.sh\" has changed (the file \"bot.sh\" differs)");
    assert_has(new["warnings"][0].as_str().unwrap(), "keeps 8 games of another build");
    assert_eq!(games_of(&new, "bot.sh").1, games_of(&old, "bot.sh").1, "even their times");
    assert_eq!(
        timeless(new["games"].clone()),
        arena.replay(&engines, "--games 4 --depth 2").0["games"]
    );
    assert!(arena.read("state").starts_with(&old_state));
    assert_eq!(arena.read("state").lines().count(), 1 + 12 + 1 + 8);
    let (again, _) = arena.play(&engines, FLAGS);
    assert_eq!((&again["games"], &again["warnings"]), (&new["games"], &json!([])));

    // Joining writes the file afresh, and loses neither build's games.
    let more = [ENGINE, ENGINE, "sh bot.sh", &mock("none")];
    arena.play(&more, FLAGS);
    arena.write("bot.sh", script_at_level(0));
    let (back, _) = arena.play(&more, FLAGS);
    let kept = |old: &Json| games(&back).iter().any(|game| game["searches"] == old["searches"]);
    assert!(games(&old).iter().all(kept) && games(&back).len() == 24);
}

#[test]
fn an_engine_that_no_longer_starts_keeps_only_the_games_of_its_last_build() {
    let (arena, engines) = (Arena::new(), [ENGINE, "sh bot.sh"]);
    let flags = "--depth 2 --state state --resume --skip-broken --games";
    arena.write("bot.sh", script_at_level(0));
    arena.play(&engines, &format!("{flags} 4"));
    arena.write("bot.sh", script_at_level(19));
    let (last, _) = arena.play(&engines, &format!("{flags} 2"));
    arena.write("bot.sh", "exit");
    assert_eq!(arena.play(&engines, &format!("{flags} 4")).0["games"], last["games"]);
}

#[test]
fn a_mended_entry_loses_its_forfeits() {
    let (arena, engines) = (Arena::new(), [ENGINE, "sh bot.sh"]);
    arena.write("bot.sh", format!("exec {}", mock("crash")));
    assert_eq!(arena.play(&engines, FLAGS).0["standings"][1]["faults"], 4);
    arena.write("bot.sh", format!("exec {}", mock("none")));
    assert!(games(&arena.play(&engines, FLAGS).0).iter().all(|game| game["reason"] != "crash"));
}

#[test]
fn an_id_name_a_program_on_the_path_and_an_options_file_tell_builds_apart() {
    let arena = Arena::new();
    let install = |program: &std::path::Path| {
        let _ = std::fs::remove_file(arena.path("bin/bot"));
        std::os::unix::fs::symlink(program, arena.path("bin/bot")).unwrap();
    };
    std::fs::create_dir(arena.path("bin")).unwrap();
    let play = |mood: &str| {
        let engines =
            [ENGINE, "--engine", "cmd=bot tells pids", "option.Net=weights", "--allow-mismatch"];
        let mut command = arena.command(&engines, FLAGS);
        run_command(command.env("PATH", arena.path("bin")).env("MOOD", mood), "").success()
    };
    install(&MOCK);
    arena.write("weights", "1");
    play("calm");
    assert!(!play("calm").contains("has changed"), "it writes to \"pids\", which is no change");
    assert_has(&play("bold"), "(its id name differs)");
    arena.write("weights", "2");
    assert_has(&play("bold"), "(the file \"weights\" differs)");
    install(&SEARCHER);
    assert_has(&play("bold"), "(the file \"bot\" differs)");
}

#[test]
fn a_program_that_changes_during_a_match_is_not_started_again() {
    let arena = Arena::new();
    let script =
        format!("echo >> starts; [ $(wc -l < starts) = 2 ] && echo >> $0; exec {}", mock("crash"));
    arena.write("bot.sh", script);
    let outcome = arena.run(&[ENGINE, "sh bot.sh"], "--games 4 --depth 1 --json out.json");
    outcome.fails(1, "\"bot.sh\" has changed since this run began");
    assert_eq!(arena.json()["warnings"][0], "The match was stopped by an error after 1 game.");
}

#[test]
fn a_state_holds_only_a_digest_of_each_variable() {
    let arena = Arena::new();
    let with = |token: &str| format!("{FLAGS} --each env.TOKEN={token}");
    let (first, _) = arena.play(&[ENGINE, ENGINE], &with("hunter2"));
    assert!(!arena.read("state").contains("hunter2"));
    assert_eq!(arena.play(&[ENGINE, ENGINE], &with("hunter2")).0, first);
    let refused = arena.run(&[ENGINE, ENGINE], &with("hunter3")).fails(1, "has another env.TOKEN");
    assert!(!refused.stderr.contains("hunter"));
}

/// Users keep state files, so these must open in every later release.
#[test]
fn a_state_of_version_1_is_trusted_and_becomes_one_of_version_2() {
    let arena = Arena::new();
    std::os::unix::fs::symlink(ENGINE, arena.path("engine")).unwrap();
    let stored =
        std::fs::read_to_string(repository("tests/data/match-state-v1-env.jsonl")).unwrap();
    assert_has(&stored, "hunter2");
    arena.write("state", &stored);
    let flags = "--depth 2 --state state --resume --each env.TOKEN=hunter2 --games";
    for count in [4, 6, 6] {
        let (json, _) = arena.play(&["./engine", "./engine"], &format!("{flags} {count}"));
        assert_eq!(games(&json)[..4], json_lines(&stored)[1..]);
        let state = arena.read("state");
        assert!(!state.contains("hunter2") && state.lines().count() == 1 + count);
        assert_eq!(json_lines(&state)[0]["version"], 2);
    }
}

#[test]
fn a_state_of_version_2_resumes_with_the_games_of_the_build_that_it_is_given() {
    let stored = std::fs::read_to_string(repository("tests/data/match-state-v2.jsonl")).unwrap();
    let lines = json_lines(&stored);
    for (weights, expected) in [("old", &lines[1..3]), ("new", &lines[4..6])] {
        let arena = Arena::new();
        arena.write("state", &stored);
        arena.write("weights", weights);
        // The same bytes on every machine, which start whatever is built here.
        arena.write("bot", "#!/bin/sh\nexec \"$MOCK\"\n");
        let line = format!(
            "chmod +x bot; {MATCH} ./bot './bot weights' --each env.TOKEN=hunter2 --games 2 --state state --resume --json out.json"
        );
        run_command(arena.shell(&line).env("MOCK", &*MOCK), "").success();
        assert_eq!(games(&arena.json()), expected);
    }
}
