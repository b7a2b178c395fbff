use crate::arena::*;
use crate::common::*;

#[test]
fn our_engine_passes_every_test() {
    let report =
        Arena::new().run(&["check", ENGINE], "--quiet-limit 3 --king-placement safe").success();
    assert_eq!(report.lines().filter(|line| line.starts_with("ok ")).count(), 20, "{report}");
}

#[test]
fn a_minimal_engine_passes_too() {
    let report = Arena::new().run(&["check", &mock("none")], "").success();
    assert_has(&report, "skip  pawn: lists the legal moves");
    assert_has(&report, "ready for matches");
}

#[test]
fn a_failure_is_explained_with_the_lines_sent_and_received() {
    let cases = [
        ("illegal", ["FAIL  queen: moves legally", "> position placement ", "< bestmove a1a1"]),
        ("crash", ["crash: no \"bestmove\" came", "> go depth 1", "! out of cheese"]),
        ("twice", ["a second \"bestmove\"", "> go movetime 100", "< bestmove Q@a1"]),
        ("forgets-a-move", ["it leaves out ", "> legal", "< legal "]),
        ("mute", ["FAIL  answers \"uci\"", "no \"uciok\" came", "> uci"]),
    ];
    for (misdeed, parts) in cases {
        let report = Arena::new()
            .run(&["check", &mock(misdeed)], "--variant queen --timeout 3000")
            .fails(1, "error")
            .stdout;
        parts.iter().for_each(|part| assert_has(&report, part));
    }
}

#[test]
fn an_engine_is_tested_under_its_own_limits() {
    let report =
        Arena::new().run(&["check", &mock("depth-2-only"), "depth=2"], "--variant pawn").success();
    assert_has(&report, "ok    answers \"go depth 2\" in time");
}

#[test]
fn the_likely_cause_of_a_failure_is_named() {
    let check = |misdeed, flags| {
        Arena::new().run(&["check", &mock(misdeed)], flags).fails(1, "error").stdout
    };
    let report = check("never-flushes", "--timeout 100");
    assert_has(&report, "probably does not flush its output");
    assert_eq!(report.matches("FAIL").count(), 1);
    assert_has(&check("king-first", "--variant king"), "it knows only KingPlacement first");
    assert_has(
        &check("none", "--variant king --king-placement safe"),
        "It lists no option KingPlacement",
    );
}

#[test]
fn an_engine_with_a_clock_plays_whole_games() {
    let report = Arena::new().run(&["check", &mock("none"), "tc=60"], "--variant queen").success();
    assert_has(&report, "ok    queen: plays whole games on the clock 60");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn an_engine_that_is_slow_only_after_placement_fails_on_its_clock() {
    let outcome =
        Arena::new().run(&["check", &mock("slow-moves"), "tc=0.5+0.02"], "--variant queen");
    let report = outcome.fails(1, "tests failed: 1").stdout;
    assert_has(&report, "FAIL  queen: plays whole games on the clock 0.5+0.02\n      time-forfeit");
}

#[test]
fn perft_tests_the_rules_of_an_engine_that_has_no_other_command() {
    let check = |bug: &str| {
        Arena::new().run(
            &["check", &searcher(&format!("{bug} perft plies=1")), "depth=1"],
            "--variant queen",
        )
    };
    let report = check("none").success();
    assert_has(&report, "ok    queen: lists the legal moves, by perft");
    assert_has(&report, "ok    queen: knows when games end, by perft");
    for (bug, cause) in [
        ("no-long-moves", "it leaves out "),
        ("count-late", ", but the game is over"),
        ("no-restart-in-search", "It is right when \"position\" lists that move"),
    ] {
        let report = check(bug).fails(1, "tests failed").stdout;
        assert_has(&report, ", by perft\n      in ");
        assert_has(&report, cause);
    }
}
