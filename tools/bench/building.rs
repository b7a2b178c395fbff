//! How long a developer waits for Cargo, beside the released commit.

use std::path::Path;
use std::process::Command;

use chessquito_test_support::*;

use crate::measure::*;
use crate::released::{SOURCE, build, compare};

/// Each is a file, and a constant in it whose value can gain a leading 1.
const EDITS: [(&str, &str); 2] = [
    ("tools/match/play/openings.rs", "const MAX_TRIES: usize = "),
    ("src/search/searcher.rs", "const POLL_INTERVAL: u64 = "),
];

pub fn release() {
    compare("a cold release build", 1, [repository(""), SOURCE.clone()], |source| {
        let target = tempfile::tempdir().unwrap();
        timed(|| build(source, target.path())).0
    });
}

/// It works on clones, so it sees only what is committed.
pub fn tests() {
    let [ours, theirs] = [repository(""), SOURCE.clone()].map(|source| test_times(&source));
    for ((title, ours), (_, theirs)) in ours.into_iter().zip(theirs) {
        println!("  {title}: {ours:.1} s against {theirs:.1} s, {:.2} of the time", ours / theirs);
    }
}

fn test_times(source: &Path) -> Vec<(String, f64)> {
    let clone = tempfile::tempdir().unwrap();
    run_command(Command::new("git").arg("clone").arg(source).arg(clone.path()), "").success();
    let cargo_test = |flags: &[&str]| {
        let mut cargo = Command::new(env!("CARGO"));
        cargo.arg("test").args(flags).current_dir(&clone).env_remove("CARGO_TARGET_DIR");
        timed(|| run_command(&mut cargo, "").success()).0
    };
    let building = cargo_test(&["--no-run"]);
    let mut times = vec![
        ("a clean build of the tests".into(), building),
        ("that, and running them".into(), building + cargo_test(&[])),
    ];
    for (file, constant) in EDITS {
        let path = clone.path().join(file);
        let text = std::fs::read_to_string(&path).unwrap();
        assert_has(&text, constant);
        std::fs::write(path, text.replace(constant, &format!("{constant}1"))).unwrap();
        times.push((format!("building them after an edit to {file}"), cargo_test(&["--no-run"])));
    }
    times
}
