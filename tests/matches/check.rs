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
