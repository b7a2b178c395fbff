//! Engines that misbehave.

use serde_json::json;

use crate::arena::*;
use crate::common::*;

#[test]
fn an_engine_that_cannot_play_is_an_error_before_the_match() {
    let arena = Arena::new();
    arena.write("old.pgn", "precious");
    arena
        .run(&[ENGINE, "./missing"], "--pgn old.pgn --overwrite")
        .fails(1, "cannot start the engine \"./missing\"");
    let outcome = arena
        .run(&[ENGINE, &mock("mute")], "--timeout 100 --pgn old.pgn --json out.json --overwrite");
    assert_eq!(outcome.fails(1, "does not answer \"uci\"").stdout, "");
    assert_eq!((arena.read("old.pgn"), arena.read("out.json")), ("precious".into(), "".into()));
}

#[test]
fn a_program_that_cannot_start_is_named_whole_and_its_arguments_are_cut() {
    let (path, argument) = (format!("./{}missing", "folder/".repeat(20)), "a".repeat(80));
    let message = format!("cannot start the engine \"{path} {argument}…\"");
    Arena::new().run(&[ENGINE, &format!("{path} {argument} b")], "").fails(1, &message);
}

/// Each new process behaves for one move, so the second game shows that it was restarted.
#[track_caller]
fn loses_both_games(misdeed: &str, flags: &str, reason: &str, detail: &str) {
    let arena = Arena::new();
    let (json, report) = arena.play(&[ENGINE, &mock(misdeed)], &format!("--games 2 {flags}"));
    for (game, (result, length)) in games(&json).iter().zip([("1-0", 7), ("0-1", 6)]) {
        assert_eq!(
            (&game["reason"], &game["result"], moves(game).len()),
            (&json!(reason), &json!(result), length),
            "{game}"
        );
        assert_has(game["detail"].as_str().unwrap(), detail);
    }
    assert_eq!(
        (&json["pairings"][0]["wins"], &json["pairings"][0]["elo"]),
        (&json!(2), &json!(null))
    );
    assert_has(&report, &format!("lost by {reason}: 2"));
    #[cfg(target_os = "linux")]
    arena.assert_no_mock_is_left();
}

#[test]
fn a_crash_loses_the_game() {
    loses_both_games("crash", "--depth 1", "crash", "out of cheese");
    loses_both_games("crash-with-child", "--depth 1", "crash", "it ended");
}

#[test]
fn an_illegal_move_loses_the_game() {
    loses_both_games(
        "illegal",
        "--depth 1",
        "illegal-move",
        "no piece moves until all eight are placed",
    );
    loses_both_games("resign", "--depth 1", "illegal-move", "\"(none)\"");
}

#[test]
fn a_hang_loses_the_game_under_any_limit() {
    for limit in [
        "--depth 1 --timeout 700",
        "--nodes 9 --timeout 700",
        "--movetime 1 --timeout 700",
        "--depth 1 --tc 0.7+0",
    ] {
        loses_both_games("hang-with-child", limit, "time-forfeit", "no \"bestmove\" came");
    }
}

#[test]
fn a_late_move_is_never_read_in_the_next_game() {
    loses_both_games("late", "--depth 1 --timeout 700", "time-forfeit", "within 700 ms");
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_flood_takes_no_memory() {
    for (misdeed, timeout, is_forfeit) in [
        ("flood-forever", 2000, true),
        ("endless-line", 2000, true),
        ("flood-stderr", 100_000, false),
    ] {
        let arena = Arena::new();
        let mut command = limited("-d 80000", MATCH);
        command.current_dir(arena.path("")).args([
            ENGINE,
            &mock(misdeed),
            "--timeout",
            &timeout.to_string(),
        ]);
        run_command(command.args(["--games", "2", "--depth", "1", "--json", "out.json"]), "")
            .success();
        assert!(
            games(&arena.json())
                .iter()
                .all(|game| (game["reason"] == "time-forfeit") == is_forfeit),
            "{misdeed}"
        );
    }
}

#[test]
fn stderr_is_never_read_as_protocol() {
    let (json, _) = Arena::new().play(&[&mock("stderr-move"), &mock("none")], "--games 4");
    assert!(games(&json).iter().all(|game| game.get("detail").is_none()));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_saves_the_results_and_leaves_no_process() {
    let arena = Arena::new();
    let engines = [ENGINE, ENGINE, &mock("hang-with-child")];
    let mut session = Session::start(&mut arena.command(
        &engines,
        "--depth 1 --timeout 300000 --json out.json --pgn out.pgn --state state",
    ));
    // Its admission, the game, and the child.
    eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
    signal(&session.child, "INT");
    let (report, status) = session.finish();
    assert_eq!(status.code(), Some(130));
    assert_has(&report.join("\n"), "0 games, 0 distinct");
    assert_eq!((games(&arena.json()).len(), &arena.json()["interrupted"]), (2, &json!(true)));
    assert_eq!(
        (arena.read("out.pgn").matches("[Event").count(), arena.read("state").lines().count()),
        (2, 3)
    );
    assert_eq!(arena.json()["pairings"][1]["elo"], json!(null));
    arena.assert_no_mock_is_left();
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_keeps_the_games_that_ended_after_one_that_hangs() {
    let arena = Arena::new();
    let flags =
        "--depth 1 --games 2 --concurrency 3 --timeout 300000 --json out.json --state state";
    let (hangs, behaves) = (mock("hang"), mock("none"));
    let mut session = Session::start(&mut arena.command(&[ENGINE, &hangs, &behaves], flags));
    eventually("the second pairing has played", || arena.read("state").lines().count() == 3);
    signal(&session.child, "INT");
    session.finish();
    assert_eq!(games(&arena.json()).iter().map(|game| &game["number"]).collect::<Vec<_>>(), [3, 4]);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn an_engine_that_reads_nothing_cannot_block_the_runner() {
    let option = format!("option.Notes={}", "x".repeat(70_000));
    let engines = [ENGINE, "--engine", &format!("cmd={}", mock("deaf")), &option];
    let (json, _) = Arena::new().play(&engines, "--games 2 --timeout 100 --concurrency 2");
    assert!(games(&json).iter().all(|game| game["reason"] == "time-forfeit"));
}

#[test]
fn overruns_are_counted_and_the_flag_that_is_named_forfeits_them() {
    let (arena, engines) = (
        Arena::new(),
        [
            "--engine",
            &format!("cmd={}", mock("slow")),
            "movetime=50",
            "--engine",
            &format!("cmd={ENGINE}"),
        ],
    );
    let (json, report) = arena.play(&engines, "--games 2 --depth 1 --time-margin 250");
    let slow = json["standings"]
        .as_array()
        .unwrap()
        .iter()
        .find(|standing| standing["name"] == "mock-engine")
        .unwrap();
    assert!(
        slow["overruns"] == 1 && slow["faults"] == 0 && slow["longest_ms"].as_f64() > Some(300.0),
        "{slow}"
    );
    assert_has(&report, "mock-engine overran its 50 ms in 1 move. The longest took ");
    assert_has(&report, "--timeout 250 forfeits");
    assert_eq!(
        games(&arena.play(&engines, "--games 2 --depth 1 --timeout 250").0)[0]["reason"],
        "time-forfeit"
    );
}

#[test]
fn colour_codes_and_a_pawn_drop_with_no_letter_are_read_as_meant() {
    let arena = Arena::new();
    let (json, _) = arena.replay(
        &[&mock("colours"), ENGINE],
        "--games 2 --depth 1 --variant pawn --opening-plies 0 --pgn out.pgn",
    );
    assert!(games(&json).iter().all(|game| game.get("detail").is_none()));
    assert_eq!(
        (moves(&games(&json)[0])[0], &games(&json)[0]["searches"][0]),
        ("P@a1", &json!({"depth": 7, "mate": -2}))
    );
    assert_has(&arena.read("out.pgn"), "1. P@a1 {-M4/7 0.");
}

#[test]
fn an_option_that_contradicts_the_rules_is_an_error_with_the_flag_to_use() {
    let arena = Arena::new();
    for (option, advice) in [
        ("UCI_Variant=king", "use --variant king"),
        ("quietlimit=10", "use --quiet-limit 10"),
        ("UCI_Variant=chess", "set by --variant"),
    ] {
        arena.run(&[ENGINE, ENGINE], &format!("--each option.{option}")).fails(1, advice);
    }
    arena.play(
        &[ENGINE, ENGINE],
        "--each option.QuietLimit=3 option.PawnValue=4 --quiet-limit 3 --games 2 --depth 1",
    );
}

#[test]
fn the_exception_of_a_stack_trace_is_quoted() {
    let python = r#""moves[9]", "IndexError: out of range", "A note." on stderr"#;
    loses_both_games("python-trace", "--depth 1", "crash", python);
    let java = r#"printing "java.lang.NullPointerException", "at Bot.eval(Bot.java:3)", "#;
    loses_both_games("java-trace", "--depth 1 --timeout 700", "time-forfeit", java);
}

#[test]
fn a_repeated_bestmove_or_a_stray_nul_costs_no_game() {
    let play = |misdeed| {
        let (json, _) = Arena::new().replay(&[ENGINE, &mock(misdeed)], "--games 4 --depth 1");
        json["games"].clone()
    };
    let sound = play("none");
    assert_eq!([play("again"), play("nul")], [sound.clone(), sound]);
}

#[test]
fn an_engine_that_gives_the_same_answer_to_every_go_loses_at_once() {
    let flags = "--games 2 --depth 1 --opening-plies 0 --timeout 300000";
    let (json, _) = Arena::new().play(&[&mock("stuck"), ENGINE], flags);
    assert_eq!(games(&json)[0]["reason"], "illegal-move");
    assert_has(games(&json)[0]["detail"].as_str().unwrap(), "it gave that answer earlier too");
}

#[test]
fn a_bound_is_not_a_score() {
    let arena = Arena::new();
    arena.play(&[&mock("bound"), &mock("bound")], "--games 2 --depth 1 --pgn out.pgn");
    assert!(arena.read("out.pgn").contains("{+0.20/3") && !arena.read("out.pgn").contains("+M"));
}

#[test]
fn options_are_checked_against_their_declarations_and_sent_as_declared() {
    let (arena, declares) = (Arena::new(), format!("cmd={}", mock("declares")));
    for button in ["option.Clear Hash=", "option.clear hash=true", "option.Clear Hash"] {
        let engines = [ENGINE, "--engine", &declares, "option.depth=99", button];
        let outcome =
            arena.run(&engines, "--games 2 --depth 1 --quiet-limit 6 --log talk --allow-mismatch");
        assert_has(
            &outcome.stderr,
            "\"depth\" is a whole number from 1 up to 8, and is given \"99\"",
        );
        assert_has(&outcome.stderr, "\"QuietLimit\" is a whole number from 1 up to 5");
        assert_eq!(outcome.stderr.lines().count(), 2);
        assert_has(&outcome.success(), "(id name: Spaced)");
        assert_has(&arena.read("talk"), "> setoption name Depth value 99\n");
        assert_has(&arena.read("talk"), "> setoption name Clear Hash\n");
    }
}
