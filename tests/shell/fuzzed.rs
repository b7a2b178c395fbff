//! Replays the fuzzers' seeds, and each input that once failed, through the built programs.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::common::*;

fn inputs(target: &str) -> Vec<(PathBuf, Vec<u8>)> {
    let paths = std::fs::read_dir(repository("tests/data/fuzz").join(target))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let inputs: Vec<_> = paths.map(|path| (path.clone(), std::fs::read(path).unwrap())).collect();
    assert!(!inputs.is_empty());
    inputs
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
            assert_no_crash(&run(&[], [before.as_bytes(), &bytes, b"\nstop\n"].concat()), &path);
        }
    }
    for (path, bytes) in inputs("moves") {
        assert_no_crash(&run(&["analyse", "--brief", "--batch", "-"], bytes), &path);
    }
    for (path, _) in inputs("book") {
        assert_no_crash(&run(&["analyse", "--book", path.to_str().unwrap()], ""), &path);
    }
}

#[test]
fn any_pgn_that_is_read_is_written_so_that_it_reads_again() {
    for (path, bytes) in inputs("pgn") {
        let annotated = run(&["review", "--pgn", "-"], bytes);
        assert_no_crash(&annotated, &path);
        let games = annotated.stdout.lines().filter(|line| line.starts_with("[Event ")).count();
        if games == 0 {
            continue;
        }
        assert_eq!(
            run(&["review", "--json", "-"], &annotated.stdout).success().lines().count(),
            games,
            "{path:?}"
        );
    }
}

#[test]
fn no_file_crashes_a_match() {
    for (target, flags) in [("openings", &["--openings"][..]), ("state", &["--resume", "--state"])]
    {
        for (path, bytes) in inputs(target) {
            let copy = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&copy, bytes).unwrap();
            let mut command = Command::new(env!("CARGO_BIN_EXE_chessquito-match"));
            command
                .args([ENGINE, ENGINE, "--games", "2", "--depth", "1"])
                .args(flags)
                .arg(copy.path());
            assert_no_crash(&run_command(&mut command, ""), &path);
        }
    }
}
