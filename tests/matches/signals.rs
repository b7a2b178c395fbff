//! Signals, to the runner alone and to its engines too.

use std::process::Command;
use std::time::Duration;

use crate::arena::*;
use crate::common::*;

/// Whether the process has taken over SIGTERM, by its mask of caught signals.
fn catches_signals(session: &Session) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{}/status", session.child.id())).unwrap();
    let mask = status.split_once("SigCgt:").unwrap().1.split_whitespace().next().unwrap();
    status.contains("chessquito") && u64::from_str_radix(mask, 16).unwrap() >> 14 & 1 != 0
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_signal_that_was_ignored_stays_ignored() {
    let arena = Arena::new();
    let steady = mock("steady");
    let lines = [
        format!("exec nohup {MATCH} '{steady}' '{steady}' --games 2"),
        format!("exec nohup {ENGINE} solve --variant king --quiet-limit 1"),
        format!("trap '' INT HUP; exec {MATCH} '{steady}' '{steady}' --games 2"),
    ];
    for line in lines {
        let mut session = Session::start(&mut arena.shell(&line));
        eventually("it has started", || catches_signals(&session));
        signal(&session.child, if line.starts_with("trap") { "INT" } else { "HUP" });
        assert_eq!(session.finish().1.code(), Some(0), "{line}");
    }
}

#[test]
fn a_shutdown_that_reaches_the_engines_first_costs_nobody_a_game() {
    let (arena, steady) = (Arena::new(), mock("steady"));
    let flags = "--games 4 --state state --resume";
    let mut session = Session::start(&mut arena.command(&[&steady, &steady], flags));
    eventually("a game is saved", || arena.read("state").lines().count() >= 2);
    let engines = arena.read("pids").lines().skip(2).collect::<Vec<_>>().join(" ");
    let kill = format!("kill {engines}; sleep 0.1; kill {}", session.child.id());
    run_command(Command::new("sh").args(["-c", &kill]), "").success();
    assert_eq!(session.finish().1.code(), Some(130));
    let (json, _) = arena.play(&[&steady, &steady], flags);
    assert!(games(&json).iter().all(|game| game.get("detail").is_none()), "{json}");
}

#[test]
fn nobody_loses_on_time_while_the_runner_is_paused() {
    let (arena, steady) = (Arena::new(), mock("steady"));
    let flags = "--games 2 --concurrency 2 --tc 1.5+0.05 --opening-plies 0 --json out.json";
    let mut session = Session::start(&mut arena.command(&[&steady, &steady], flags));
    eventually("both games are under way", || arena.read("pids").lines().count() == 6);
    std::thread::sleep(Duration::from_millis(100));
    signal(&session.child, "STOP");
    std::thread::sleep(Duration::from_secs(2));
    signal(&session.child, "CONT");
    assert!(session.finish().1.success());
    assert!(games(&arena.json()).iter().all(|game| game.get("detail").is_none()));
}

#[test]
fn a_signal_ends_a_runner_that_waits_for_a_pipe_or_for_a_deaf_engine() {
    let (arena, none) = (Arena::new(), mock("none"));
    run_command(&mut arena.shell("mkfifo pipe"), "").success();
    let runner = format!("exec {MATCH} '{none}' --timeout 300000 --games 100000 --depth 1");
    let lines = [
        format!("{runner} '{none}' --pgn pipe"),
        // The pipe is held open, and never read.
        format!("{runner} '{none}' --pgn pipe 3<> pipe"),
        format!("{runner} '{none}' --log pipe 3<> pipe"),
        format!("{runner} --engine 'cmd={}' option.Notes={}", mock("deaf"), "x".repeat(70_000)),
    ];
    for line in lines {
        let mut session = Session::start(&mut arena.shell(&line));
        eventually("it has started", || catches_signals(&session));
        std::thread::sleep(Duration::from_millis(500));
        signal(&session.child, "TERM");
        assert_eq!(session.finish().1.code(), Some(130));
    }
    arena.assert_no_mock_is_left();
}

#[test]
fn no_signal_that_can_be_caught_leaves_an_engine_behind() {
    for name in ["QUIT", "HUP", "USR1", "ALRM"] {
        let (arena, hangs) = (Arena::new(), mock("hang-with-child"));
        let mut session = Session::start(&mut arena.command(&[ENGINE, &hangs], "--timeout 300000"));
        eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
        signal(&session.child, name);
        assert_eq!(session.finish().1.code(), Some(130), "{name}");
        arena.assert_no_mock_is_left();
    }
}
