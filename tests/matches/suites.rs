//! `exam --suite` and `--save-wrong`.

use crate::arena::*;
use crate::common::*;

#[test]
fn saved_positions_show_a_bug_until_it_is_mended() {
    let arena = Arena::new();
    // This engine knows no FEN, and its bug is in how it reads the moves.
    let (buggy, mended) = (searcher("no-restart"), searcher("none"));
    let (engines, _) =
        exam(&arena, &[&buggy], "--variant pawn --positions 6 --save-wrong wrong.epd");
    let parts = [&engines[0], &engines[0]["endings"], &engines[0]["tactics"]];
    let [main, endings, tactics] =
        parts.map(|part| part["positions"].as_u64().unwrap() - part["kept"].as_u64().unwrap());
    assert!(endings > 0);
    assert_eq!(arena.read("wrong.epd").lines().count() as u64, main + endings + tactics);

    // The first position has no pawn left to tell the variant by.
    let mut lines: Vec<String> = arena.read("wrong.epd").lines().map(String::from).collect();
    lines.sort_by_key(|line| line.split(' ').next().unwrap().contains(['P', 'p']));
    arena.write("suite.epd", format!("\u{feff}{}\r\n", lines.join("\r\n\r\n")));
    let (engines, report) =
        exam(&arena, &[&buggy, &mended], "--suite suite.epd --save-wrong again.epd");
    assert_has(&report, "Exam in pawn");
    assert_eq!(engines[0]["positions"], main + endings + tactics);
    assert_eq!((&engines[0]["kept"], &engines[0]["faults"]), (&0.into(), &0.into()));
    assert!(engines[1]["kept"].as_u64() >= Some(endings));
    assert_eq!(engines[1]["endings"]["positions"], 0);
    assert_eq!(arena.read("again.epd"), lines.join("\n") + "\n");
}

#[test]
fn a_suite_may_be_in_any_form() {
    let arena = Arena::new();
    let suite = "# A comment\nr3/4/4/Q3 w\nQ@a1 R@d4 R@b2 N@c3 N@a4 B@b1\nr3/4/4/1Q2 b - - id \"R@a1\";\n\n[White \"Zoé\"]\n1. R@a1 Q@b2 2. Q@c3 R@d4 3. N@a2 *\n";
    arena.write("suite.txt", suite);
    let (engines, _) = exam(
        &arena,
        &[ENGINE, &mock("none")],
        "--suite suite.txt --depth 40 --save-wrong wrong.epd",
    );
    assert_eq!((&engines[0]["positions"], &engines[0]["kept"]), (&4.into(), &4.into()));
    assert_eq!(engines[1]["faults"], 0);

    arena.write("french.txt", "T@a1 D@b2 C@c3 F@d4");
    assert_eq!(exam(&arena, &[ENGINE], "--suite french.txt --lang fr").0[0]["positions"], 1);
}

#[test]
fn a_bad_suite_is_refused_and_changes_no_file() {
    let arena = Arena::new();
    exam(&arena, &[ENGINE], "--positions 1 --no-endings");
    let too_many = "r3/4/4/Q3 w\n".repeat(10_001);
    for (suite, cause) in [
        ("", "holds no position"),
        ("r3/4/4/Q3 w\nQ@a1 Q@a1\n", "line 2"),
        ("r3/4/4/Q3 w\n4/4/4/q3 w\n", "line 2: the game is already over"),
        ("Q@a1\n[QuietLimit \"7\"]\n1. Q@a1 *\n", "the first is for queen"),
        (&too_many, "more than 10000 positions"),
    ] {
        arena.write("suite.txt", suite);
        let before = arena.files();
        arena
            .run(&["exam", ENGINE], "--suite suite.txt --json out.json --save-wrong w.epd")
            .fails(1, cause);
        assert_eq!(arena.files(), before);
    }
    arena.write("suite.txt", "r3/4/4/Q3 w");
    arena
        .run(&["exam", ENGINE], "--suite suite.txt --save-wrong ./suite.txt")
        .fails(1, "two purposes");
    arena.run(&["exam", ENGINE], "--suite missing.txt").fails(1, "missing.txt");
    arena.run(&["exam", ENGINE], "--suite suite.txt --positions 5").fails(2, "--positions");
    arena.run(&["exam", ENGINE, "--fen", "4/4/4/q3 w"], "").fails(1, "already over");
}

#[test]
fn a_saved_suite_carries_its_rules() {
    let arena = Arena::new();
    let flags = "--variant king --quiet-limit 3 --king-placement safe --depth 1";
    exam(&arena, &[ENGINE], &format!("{flags} --positions 20 --no-endings --save-wrong w.epd"));
    let suite = arena.read("w.epd");
    assert_has(&suite, r#"; Variant "chessquito-king"; QuietLimit 3; KingPlacement "safe"; id ""#);

    // The second run replaces what the first wrote.
    for _ in 0..2 {
        let (engines, _) =
            exam(&arena, &[ENGINE], "--suite w.epd --depth 1 --save-wrong again.epd");
        assert_eq!([&engines[0]["positions"], &engines[0]["kept"]], [suite.lines().count(), 0]);
        assert_eq!(arena.read("again.epd"), suite);
    }
    arena.run(&["exam", ENGINE], "--suite w.epd --variant pawn").fails(1, "it is for king");
    let (json, _) =
        arena.play(&[ENGINE, ENGINE], "--openings w.epd --games 2 --depth 1 --overwrite");
    assert_eq!(json["house_rules"]["QuietLimit"], "3");
}
