//! An output replaces only what is empty, or what we wrote as that same kind of output.

use std::fs;

use crate::arena::*;
use crate::common::*;

/// A command for each kind of output, with the name that it has in `tests/data/outputs-0.2/`.
const OUTPUTS: [(&str, &str); 14] = [
    ("$M --pgn", "match.pgn"),
    ("$M --json", "match.json"),
    ("$M --html", "match.html"),
    ("$M --csv", "match.csv"),
    ("$M --log", "match.log"),
    ("$EXAM --json", "exam.json"),
    ("$EXAM --html", "exam.html"),
    ("$EXAM --csv", "exam.csv"),
    ("$EXAM --save-wrong", "exam.epd"),
    ("$REFUTE --pgn", "refute.pgn"),
    ("$REFUTE --json", "refute.json"),
    ("$E puzzle --count 1 --seed 1 --html", "puzzles.html"),
    ("$E plan --lang fr --html", "plan.html"),
    ("$M --state", "match.state"),
];

fn run_line(arena: &Arena, line: &str) -> Outcome {
    let mut shell = arena.shell(line);
    shell.env("E", ENGINE);
    shell.env("EXAM", format!("{MATCH} exam {ENGINE} --depth 1 --positions 4 --no-endings"));
    run_command(shell.env("REFUTE", format!("{MATCH} refute {ENGINE} --depth 1")), "")
}

fn released(name: &str) -> Vec<u8> {
    fs::read(repository("tests/data/outputs-0.2").join(name)).unwrap()
}

#[test]
fn each_output_replaces_its_own_kind_from_any_release_and_no_other() {
    let arena = Arena::new();
    for (command, own) in OUTPUTS {
        let line = format!("{command} file");
        let others =
            OUTPUTS.iter().filter(|(_, name)| *name != own).map(|(_, name)| released(name));
        let foreign: [&[u8]; 3] =
            [b"PK\x03\x04\0thesis", b"{\"version\":1}", b"<title>Puzzles </title>"];
        for content in others.chain(foreign.map(Vec::from)) {
            arena.write("file", &content);
            run_line(&arena, &line).fails(1, "Add --overwrite to replace it");
            assert!(arena.files() == [(arena.path("file"), content)], "{line}");
        }
        run_line(&arena, &format!("{line} --overwrite")).success();
        if own != "match.state" {
            run_line(&arena, &line).success();
            arena.write("file", released(own));
            run_line(&arena, &line).success();
        }
        arena.write("file", "\r\n");
        run_line(&arena, &line).success();
        assert!(arena.read("file").len() > 40, "{line}");
    }
}

#[test]
fn an_output_that_the_user_has_added_to_is_theirs() {
    let arena = Arena::new();
    let text = |name| String::from_utf8(released(name)).unwrap();
    let pgn = text("match.pgn");
    for (command, content) in [
        ("$M --pgn", format!("{pgn}[Event \"Club\"]\n\n1. R@a1 *\n")),
        ("$M --pgn", format!("{pgn}1. R@a1 *\n")),
        ("$M --pgn", pgn.replacen("{book}", "{book} {My favourite}", 1)),
        ("$M --pgn", run(&["review", "--pgn", "-"], &pgn).success()),
        ("$M --json", text("match.json").repeat(2)),
        ("$M --csv", text("match.csv").replacen("name,", "name,grade,", 1)),
        ("$M --log", text("match.log") + "Ask Zoé about this\n"),
        ("$EXAM --save-wrong", text("exam.epd") + "r3/4/4/Q3 w - - id \"mine\";\n"),
    ] {
        arena.write("file", &content);
        run_line(&arena, &format!("{command} file")).fails(1, "--overwrite");
        assert_eq!(arena.read("file"), content);
    }
    arena.write("file", format!("\u{feff}{}", pgn.replace('\n', "\r\n")));
    run_line(&arena, "$M --pgn file").success();
    arena.write("file", format!("\u{feff}{}", text("match.json").replace('\n', "\r\n")));
    run_line(&arena, "$M --json file").success();
}

#[test]
fn a_pgn_or_a_log_that_was_torn_is_still_ours() {
    let (arena, pgn, log) = (Arena::new(), released("match.pgn"), released("match.log"));
    let second_game = String::from_utf8_lossy(&pgn).rfind("[Event").unwrap();
    for cut in 0..30 {
        arena.write("pgn", &pgn[..second_game - 5 + cut * cut / 2]);
        arena.write("log", &log[..500 + 3 * cut]);
        run_line(&arena, "$M --pgn pgn --log log").success();
    }
}

#[test]
fn the_pgn_of_a_match_with_faults_and_odd_names_is_still_ours() {
    let arena = Arena::new();
    for misdeed in ["python-trace", "illegal", "colours", "none"] {
        let engines =
            [&mock(misdeed), "--engine", &format!("cmd={ENGINE}"), "name={x} #1 [Event \"?"];
        arena.play(&engines, "--games 2 --depth 1 --pgn out.pgn --log talk");
    }
}

#[test]
fn overwrite_never_lets_an_input_or_a_state_with_games_go() {
    let arena = Arena::new();
    arena.write("list", "R@a1");
    run_line(&arena, "$M --state state").success();
    let before = arena.files();
    run_line(&arena, "$M --openings list --pgn list --overwrite").fails(1, "two purposes");
    run_line(&arena, "$M --state state --overwrite").fails(1, "add --resume");
    run_line(&arena, "$E solve --out list").fails(1, "it is not a book");
    assert!(arena.files() == before);
}

#[test]
fn a_second_run_is_refused_any_file_of_the_first_and_a_killed_one_is_in_nobodys_way() {
    let arena = Arena::new();
    let flags = "--json a --html b --csv c --feedback class --timeout 300000";
    let hung = Session::start(&mut arena.command(&[ENGINE, &mock("mute")], flags));
    eventually("the mock hangs", || !arena.read("pids").is_empty());
    for line in
        ["$M --json a", "$M --pgn ./b", "$EXAM --csv c", "$M --feedback class", "$E plan --html a"]
    {
        run_line(&arena, &format!("{line} --overwrite")).fails(1, "another match is using it");
    }
    assert!(!arena.path("a").exists());
    drop(hung);
    run_command(&mut arena.shell("kill $(cat pids)"), "").success();
    run_line(&arena, "$M --json a --html b --csv c").success();
    assert_eq!(arena.files().len(), 3);
}

#[test]
fn a_file_that_is_saved_there_during_the_run_is_not_replaced() {
    let arena = Arena::new();
    arena.write("bot.sh", format!("echo mine > out.csv; exec '{ENGINE}'"));
    run_line(&arena, "$M 'sh bot.sh' --csv out.csv").fails(1, "--overwrite");
    assert_eq!(arena.read("out.csv"), "mine\n");
}

#[test]
fn every_file_that_cannot_be_written_is_named_and_no_draft_is_left() {
    for (line, names) in [
        ("$M --pgn a --json b --html c --csv d --state e", "abcde"),
        ("$EXAM --json a --html b --csv c --save-wrong d", "abcd"),
        ("$REFUTE --pgn a --json b --log c", "abc"),
        ("$E plan --html a", "a"),
    ] {
        let arena = Arena::new();
        let outcome = run_line(&arena, &format!("ulimit -f 0; {line}")).fails(1, "too large");
        for name in names.chars() {
            assert_has(&outcome.stderr, &format!("error: cannot write \"{name}\""));
        }
        assert!(arena.files().is_empty(), "{line}");
    }
}

#[test]
fn an_exam_with_nothing_wrong_keeps_a_suite_and_its_own_can_be_set() {
    let arena = Arena::new();
    let sound = "--depth 6 --positions 4 --no-endings --save-wrong wrong.epd";
    for _ in 0..2 {
        exam(&arena, &[ENGINE], sound);
        let (engines, _) =
            exam(&arena, &[ENGINE], "--suite wrong.epd --html out.html --csv out.csv");
        assert_eq!(engines[0]["positions"], 0);
    }
    run_line(&arena, "$EXAM --save-wrong wrong.epd").success();
    let suite = arena.read("wrong.epd");
    exam(&arena, &[ENGINE], sound);
    assert!(suite.contains(" bm ") && arena.read("wrong.epd") == suite);
}
