//! An engine that cannot play as it is asked to is refused, by every command.

use serde_json::json;

use crate::arena::*;
use crate::common::*;

/// The words before the engine, for a match, an exam and `refute`.
const COMMANDS: [(&[&str], &str); 3] = [
    (&[ENGINE], "--games 2"),
    (&["exam"], "--positions 2 --no-endings"),
    (&["refute"], "--questions 2"),
];

#[test]
fn every_command_refuses_a_mismatch_unless_it_is_allowed() {
    let arena = Arena::new();
    let ours = format!("cmd={ENGINE}");
    let [minimal, declares, refuses] =
        ["none", "declares", "refuses-options"].map(|misdeed| format!("cmd={}", mock(misdeed)));
    let cases: [(&[&str], &str, &str); 7] = [
        (&[&ours, "option.SkillLevel=5"], "", "\"SkillLevel\" (did you mean \"Skill Level\"?)"),
        (&[&ours, "option.zzz=5"], "", "lists no option \"zzz\". Add --allow-mismatch"),
        (&[&ours, "option.Skill Level=21"], "", "from 0 up to 20, and is given \"21\""),
        (&[&ours, "option.BookFile=missing"], "", "reports an error: "),
        (&[&refuses, "option.Hash=8"], "", "reports an error: \"No such option: Hash\""),
        (&[&declares, "option.Dept=3"], "", "did you mean \"Depth\"?"),
        (&[&minimal], "--variant king --king-placement first", "lists no option KingPlacement"),
    ];
    for (settings, rules, cause) in cases {
        for (start, size) in COMMANDS {
            let words = [start, &["--engine"], settings].concat();
            let flags = format!("{size} {rules} --depth 1 --json out.json --overwrite");
            // The other commands would first solve those rules.
            if !rules.is_empty() && start != [ENGINE] {
                arena.run(&words, &flags).fails(1, cause);
                continue;
            }
            let before = arena.files();
            assert_eq!(arena.run(&words, &flags).fails(1, cause).stdout, "");
            assert!(arena.files() == before);
            let allowed = arena.run(&words, &format!("{flags} --allow-mismatch"));
            assert_has(&allowed.stderr, "warning: the engine ");
            allowed.success();
        }
    }
}

#[test]
fn an_engine_that_lacks_the_variant_is_refused_or_left_out() {
    let (arena, picky) = (Arena::new(), mock("only-kings"));
    let cause = "it does not list the variant chessquito-pawn";
    let flags = "--variant pawn --games 2 --depth 1";
    arena.run(&[ENGINE, ENGINE, &picky], flags).fails(1, cause);
    let (json, report) = arena.play(&[ENGINE, ENGINE, &picky], &format!("{flags} --skip-broken"));
    assert_has(json["skipped"][0]["error"].as_str().unwrap(), cause);
    assert_has(&report, cause);
    assert_eq!(games(&json).len(), 2);
}

#[cfg(unix)]
#[test]
fn the_command_that_shows_an_answer_again_allows_the_same_mismatch() {
    let (arena, ours) = (Arena::new(), format!("cmd={ENGINE}"));
    let flags = "--allow-mismatch --depth 1 --positions 4 --no-endings";
    let (_, report) = exam(&arena, &["--engine", &ours, "option.Mood=calm"], flags);
    let again = report.lines().find_map(|line| line.strip_prefix("To see it again: ")).unwrap();
    assert_has(&run_command(&mut arena.shell(again), "").success(), "It played");
}

#[test]
fn an_engine_that_starts_no_game_is_refused() {
    let outcome = Arena::new().run(&[ENGINE, &mock("no-newgame")], "--allow-mismatch");
    outcome.fails(1, "it does not answer \"isready\"");
}

#[test]
fn every_report_has_every_warning() {
    let arena = Arena::new();
    let crashes = format!("cmd={}", mock("crash"));
    let engines = [ENGINE, "./missing", "--engine", &crashes, "name=bot", "option.Mood=calm"];
    let flags = "--games 2 --depth 1 --skip-broken --anchor missing=1 --html out.html --log talk";
    let (json, report) = arena.play(&engines, flags);
    assert_has(&arena.read("talk"), "> setoption name Mood value calm");
    let warnings = json["warnings"].as_array().unwrap();
    let starts = [
        "The engine \"bot\" lists no option \"Mood\"",
        "The anchor \"missing\" is left out",
        "Left out: missing",
        "Games that bot lost by crash: 2",
    ];
    assert_eq!(warnings.len(), starts.len(), "{warnings:?}");
    for (warning, start) in warnings.iter().map(|warning| warning.as_str().unwrap()).zip(starts) {
        assert!(warning.starts_with(start), "{warning}");
        assert_has(&report, &format!("\nWarning: {warning}"));
        assert_has(&arena.read("out.html"), &warning.replace('"', "&quot;"));
    }
    assert_eq!(arena.play(&[ENGINE, ENGINE], "--games 4 --depth 1").0["warnings"], json!([]));
}
