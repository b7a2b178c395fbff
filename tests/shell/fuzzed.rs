//! Replays the fuzzers' seeds, and each input that once failed, through the built programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::*;
use chessquito_test_support::fuzzed_book::{BOOK_POSITIONS, book_around};

fn inputs(target: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(repository("tests/data/fuzz").join(target))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    assert!(!inputs.is_empty());
    inputs
}

/// A seed is sound input. The others are what a fuzzer made of one.
fn is_seed(path: &Path) -> bool {
    path.file_name().unwrap().to_string_lossy().starts_with("seed")
}

#[track_caller]
fn assert_no_crash(outcome: &Outcome, path: &Path) {
    assert!(
        matches!(outcome.code, Some(0 | 1)) && !outcome.stderr.contains("panicked"),
        "{path:?}: {}",
        outcome.stderr
    );
}

#[test]
fn no_input_crashes_the_engine() {
    for (target, before) in [("uci", "\n"), ("xboard", "xboard\n"), ("fen", "position fen ")] {
        for (path, bytes) in inputs(target) {
            let outcome = run(&[], [before.as_bytes(), &bytes, b"\nstop\n"].concat());
            assert_no_crash(&outcome, &path);
            if is_seed(&path) && target != "fen" {
                assert_has(&outcome.success(), "move ");
            }
        }
    }
    for (path, bytes) in inputs("moves") {
        let outcome = run(&["analyse", "--brief", "--batch", "-"], bytes);
        assert_no_crash(&outcome, &path);
        if path.ends_with("seed") {
            assert_has(&outcome.success(), "\"outcome\"");
        }
    }
}

/// The fuzzer's inputs are the inside of a book, and get a sound header here as they do there.
#[test]
fn a_book_with_rubbish_behind_its_header_is_looked_up_without_a_crash() {
    let mut steered = 0;
    for (path, bytes) in inputs("book") {
        let book = tempfile::NamedTempFile::new().unwrap();
        let analyse = |contents: &[u8]| {
            std::fs::write(&book, book_around(contents)).unwrap();
            let flags = [
                "analyse",
                "--quiet-limit",
                "2",
                "--book",
                book.path().to_str().unwrap(),
                "--batch",
                "-",
            ];
            let outcome = run(&flags, BOOK_POSITIONS.join("\n"));
            assert_eq!(outcome.code, Some(0), "{path:?}: {}", outcome.stderr);
            outcome.stdout
        };
        steered += usize::from(analyse(&bytes) != analyse(&[]));
    }
    assert!(steered > 0, "no input changes an answer, so none reaches a look-up");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn any_pgn_that_is_read_is_written_so_that_it_reads_again() {
    let mut read_back = 0;
    for (path, bytes) in inputs("pgn") {
        let annotated = run(&["review", "--pgn", "-"], bytes);
        assert_no_crash(&annotated, &path);
        let games = annotated.stdout.lines().filter(|line| line.starts_with("[Event ")).count();
        if is_seed(&path) {
            assert!(annotated.code == Some(0) && games > 0, "{path:?}: {}", annotated.stderr);
        }
        if games == 0 {
            continue;
        }
        read_back += usize::from(!is_seed(&path));
        assert_eq!(
            run(&["review", "--json", "-"], &annotated.stdout).success().lines().count(),
            games,
            "{path:?}"
        );
    }
    assert!(read_back > 0, "every input that once failed is refused, so none is written");
}

fn play_with(flags: &str, file: &[u8]) -> Outcome {
    let folder = tempfile::tempdir().unwrap();
    // The seeds' states name the engine by this path.
    let engine = folder.path().join("engine");
    std::fs::hard_link(ENGINE, &engine)
        .or_else(|_| std::fs::copy(ENGINE, &engine).map(drop))
        .unwrap();
    std::fs::write(folder.path().join("file"), file).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-match"));
    command.current_dir(&folder).args(["./engine", "./engine"]).args(flags.split(' ')).arg("file");
    run_command(&mut command, "")
}

#[cfg(unix)]
#[test]
fn no_openings_or_roster_crash_a_match_and_the_seeds_are_played() {
    for target in ["openings", "roster"] {
        for (path, bytes) in inputs(target) {
            let outcome = play_with(&format!("--games 2 --depth 1 --{target}"), &bytes);
            assert_no_crash(&outcome, &path);
            if is_seed(&path) {
                assert_has(&outcome.success(), "2 games");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn no_state_crashes_a_match_and_the_games_behind_its_header_are_read() {
    let resume =
        |state: &[u8]| play_with("--games 4 --depth 2 --tc 60+0.5 --resume --state", state);
    for (path, bytes) in inputs("state") {
        assert_no_crash(&resume(&bytes), &path);
        if is_seed(&path) {
            let text = String::from_utf8(bytes).unwrap();
            // Equal engines would tie every pair, so only the stored games can give this.
            assert_has(&resume(text.replacen("1-0", "1/2-1/2", 1).as_bytes()).success(), "1 draws");
            resume(text.replacen("N@d1", "N@d9", 1).as_bytes()).fails(1, "line 2: move 1");
        }
    }
}
