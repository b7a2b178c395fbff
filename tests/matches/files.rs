//! A match loses no file.

use std::os::unix::fs::{PermissionsExt, symlink};

use chessquito::{Book, Rules};

use crate::arena::*;
use crate::common::*;

#[test]
fn a_mistyped_path_is_refused_and_changes_nothing() {
    let arena = Arena::new();
    arena.run(&[ENGINE, ENGINE], "--games 2 --depth 1 --state other").success();
    arena.write("q.book", Book::embedded(Rules::default()).unwrap().as_bytes());
    for file in ["bot", "helper.py", "weights", "lines"] {
        arena.write(file, "Q@a1");
    }
    std::fs::create_dir(arena.path("sub")).unwrap();
    symlink("lines", arena.path("link")).unwrap();
    symlink("new", arena.path("dangling")).unwrap();
    std::fs::hard_link(arena.path("lines"), arena.path("twin")).unwrap();
    let cases = [
        ("--book q.book --pgn q.book", "two purposes: --book, and --pgn"),
        ("--html q.book", "it is not the page of a match"),
        ("'sh bot' --pgn ./bot", "two purposes: the engine \"bot\""),
        (
            "--engine cmd=x dir=sub option.Net=../weights --csv weights",
            "two purposes: the engine \"x\"",
        ),
        ("--log helper.py", "it is not a log of engines"),
        ("--json other", "it is not the JSON of a match"),
        ("--state sub/../s --json s", "two purposes: --state, and --json"),
        ("--openings lines --pgn link", "two purposes"),
        ("--openings lines --log twin", "two purposes"),
        ("--pgn dangling --json new", "two purposes"),
        ("--pgn sub", "it is a folder"),
        ("--pgn nothing/", "it is a folder"),
        ("--state /dev/stdout", "not a stream"),
    ];
    let before = arena.files();
    for (flags, cause) in cases {
        run_command(&mut arena.shell(&format!("$M {flags}")), "").fails(1, cause);
        assert!(arena.files() == before, "{flags}");
    }
    run(&["solve", "--out", arena.path("other").to_str().unwrap()], "")
        .fails(1, "it is not a book");
}

const OUTPUTS: &str =
    "--pgn old.pgn --json old.json --log old.log --html old.html --csv old.csv --overwrite";

fn arena_with_old_files() -> Arena {
    let arena = Arena::new();
    OUTPUTS.split(' ').skip(1).step_by(2).for_each(|name| arena.write(name, "precious"));
    arena
}

#[test]
fn a_run_that_records_no_game_changes_no_file() {
    let arena = arena_with_old_files();
    let before = arena.files();
    let refusals = [
        (format!("$M ./missing {OUTPUTS} --state state"), "cannot start"),
        (
            format!("TMPDIR=missing $M {OUTPUTS} --state state"),
            "cannot make a temporary file in \"missing\"",
        ),
    ];
    for (line, cause) in refusals {
        run_command(&mut arena.shell(&line), "").fails(1, cause);
        assert!(arena.files() == before, "{line}");
    }

    let flags = format!("{OUTPUTS} --state state --resume --timeout 300000");
    let mut hung = Session::start(&mut arena.command(&[ENGINE, &mock("hang-with-child")], &flags));
    eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
    arena.run(&[ENGINE, ENGINE], &flags).fails(1, "another match is using it");
    signal(&hung.child, "TERM");
    assert_eq!(hung.finish().1.code(), Some(130));
    assert!(arena.files() == before);
}

#[test]
fn a_state_with_no_game_is_in_nobodys_way() {
    let arena = Arena::new();
    let stored = std::fs::read_to_string(repository("tests/data/match-state-v1.jsonl")).unwrap();
    arena.write("state", stored.split_inclusive('\n').next().unwrap());
    run_command(&mut arena.shell("$M --state state"), "").success();
    assert_eq!(arena.read("state").lines().count(), 5);
}

#[test]
fn a_replaced_file_keeps_its_mode_and_its_link() {
    let arena = arena_with_old_files();
    symlink("old.json", arena.path("link")).unwrap();
    let names = OUTPUTS.split(' ').skip(1).step_by(2);
    names.clone().for_each(|name| {
        std::fs::set_permissions(arena.path(name), PermissionsExt::from_mode(0o640)).unwrap()
    });
    run_command(&mut arena.shell(&format!("$M {}", OUTPUTS.replace("old.json", "link"))), "")
        .success();
    for name in names {
        assert!(!arena.read(name).contains("precious"), "{name}");
        assert_eq!(
            arena.path(name).metadata().unwrap().permissions().mode() & 0o777,
            0o640,
            "{name}"
        );
    }
    assert_has(&arena.read("old.log"), "#1 > uci");
}

#[test]
fn a_stream_is_written_in_order_and_loses_nothing() {
    let arena = Arena::new();
    let outputs = "--pgn /dev/stdout --json /dev/stdout --csv /dev/fd/3";
    let lines = [
        format!("echo old > all; $M {outputs} >> all 3>> all"),
        format!("(echo old; $M {outputs} 3>&1) > all"),
        format!("(echo old; $M {outputs} 3>&1) | cat > all"),
    ];
    for line in lines {
        run_command(&mut arena.shell(&line), "").success();
        let all = arena.read("all");
        let places = [
            "old\n",
            "[Round \"1\"]",
            "[Round \"4\"]",
            "{\"version\":1",
            "name,rating",
            "Rules: queen",
        ];
        assert!(places.map(|part| all.find(part).expect(part)).is_sorted(), "{all}");
    }
    run_command(&mut arena.shell("echo old > side; $M --csv /dev/fd/3 3>> side"), "").success();
    assert!(arena.read("side").starts_with("old\nname,"));
}

#[test]
fn a_named_pipe_is_written_to_its_reader_and_is_an_error_with_none() {
    let arena = Arena::new();
    let line = "mkfifo pipe; $M --pgn pipe > /dev/null & cat pipe; wait";
    assert_eq!(run_command(&mut arena.shell(line), "").success().matches("[Event").count(), 4);
    run_command(&mut arena.shell("$M --pgn pipe --timeout 200"), "")
        .fails(1, "no program opened it for reading within 200 ms");
}

#[test]
fn a_file_on_stdin_is_not_overwritten() {
    let arena = Arena::new();
    arena.write("o.pgn", "1. Q@a1 *");
    arena.write("roster", format!("[[engine]]\ncmd = '{ENGINE}'"));
    let before = arena.files();
    for line in [
        "$M --openings - --pgn o.pgn < o.pgn".into(),
        "$M --roster - --json roster < roster".into(),
        format!("{MATCH} exam --roster - --json roster < roster"),
    ] {
        run_command(&mut arena.shell(&line), "").fails(1, "two purposes");
        assert!(arena.files() == before, "{line}");
    }
}

#[test]
fn a_file_that_another_match_is_writing_is_refused() {
    let arena = Arena::new();
    let flags = "--pgn new.pgn --log new.log --timeout 300000";
    let mut hung = Session::start(&mut arena.command(&[ENGINE, &mock("hang-with-child")], flags));
    eventually("the mock hangs", || arena.read("pids").lines().count() == 3);
    for flags in ["--pgn new.pgn", "--log ./new.log", "--json new.pgn", "--state new.log"] {
        arena.run(&[ENGINE, ENGINE], flags).fails(1, "another match is using it");
    }
    assert!(arena.path("new.pgn").exists());
    signal(&hung.child, "TERM");
    hung.finish();
    assert!(arena.files().is_empty());
}
