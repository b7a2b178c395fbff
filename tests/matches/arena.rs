//! A folder to play matches in.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use serde_json::Value as Json;

use crate::common::*;

pub const MATCH: &str = env!("CARGO_BIN_EXE_chessquito-match");

/// Built here, since `cargo test --test matches` does not build examples.
pub static MOCK: LazyLock<PathBuf> = LazyLock::new(|| example("mock-engine"));
pub static SEARCHER: LazyLock<PathBuf> = LazyLock::new(|| example("searching-engine"));

fn example(name: &str) -> PathBuf {
    let programs = Path::new(MATCH).parent().unwrap();
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .args(["build", "--example", name])
        .args(programs.ends_with("release").then_some("--release"))
        // Its searches are most of the time of the exam's tests.
        .args(["--config", "profile.dev.package.chessquito.opt-level=2"]);
    run_command(cargo.current_dir(repository("")), "").success();
    programs.join("examples").join(format!("{name}{}", std::env::consts::EXE_SUFFIX))
}

/// The command for the engine that searches three plies, with this bug.
pub fn searcher(bug: &str) -> String {
    format!("\"{}\" {bug}", SEARCHER.display())
}

/// The command for a mock that commits this misdeed, and lists its processes in `pids`.
pub fn mock(misdeed: &str) -> String {
    format!("\"{}\" {misdeed} pids", MOCK.display())
}

pub struct Arena(tempfile::TempDir);

impl Arena {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap_or_default()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    /// `engines` are passed whole, and `flags` is split at its spaces.
    pub fn command(&self, engines: &[&str], flags: &str) -> Command {
        let mut command = Command::new(MATCH);
        command.current_dir(&self.0).args(engines).args(flags.split_whitespace());
        command
    }

    pub fn run(&self, engines: &[&str], flags: &str) -> Outcome {
        run_command(&mut self.command(engines, flags), "")
    }

    /// The JSON and the report of a match that must succeed.
    #[track_caller]
    pub fn play(&self, engines: &[&str], flags: &str) -> (Json, String) {
        let report = self.run(engines, &format!("{flags} --json out.json")).success();
        assert!(!report.contains("NaN") && !report.contains("inf"), "{report}");
        (self.json(), report)
    }

    /// As [`play`](Self::play), without what differs from run to run.
    #[track_caller]
    pub fn replay(&self, engines: &[&str], flags: &str) -> (Json, String) {
        let (json, report) = self.play(engines, flags);
        (timeless(json), report)
    }

    /// The PGN, without its dates and times.
    pub fn timeless_pgn(&self) -> String {
        let lines = self.read("out.pgn");
        let words = lines
            .lines()
            .filter(|line| !line.starts_with("[Date "))
            .flat_map(str::split_whitespace);
        words.filter(|word| !word.ends_with("s}")).collect::<Vec<_>>().join(" ")
    }

    /// The name and the contents of each file, but for the mocks' list of processes.
    pub fn files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        let paths = std::fs::read_dir(&self.0).unwrap().map(|entry| entry.unwrap().path());
        let files = paths.filter(|path| path.is_file() && !path.ends_with("pids"));
        sorted(files.map(|path| (path.clone(), std::fs::read(path).unwrap())))
    }

    /// Runs a line of the shell, in which `$M` is a short match.
    pub fn shell(&self, line: &str) -> Command {
        let mut shell = Command::new("sh");
        shell.current_dir(&self.0).args(["-c", line]);
        shell.env("M", format!("{MATCH} {ENGINE} {ENGINE} --depth 2 --games 4"));
        shell
    }

    pub fn json(&self) -> Json {
        serde_json::from_str(&self.read("out.json")).unwrap()
    }

    #[cfg(target_os = "linux")]
    pub fn assert_no_mock_is_left(&self) {
        let pids = self.read("pids");
        assert!(!pids.is_empty());
        let state = |pid: &str| std::fs::read_to_string(format!("/proc/{pid}/stat"));
        eventually("every mock is dead", || {
            pids.lines().all(|pid| state(pid).map_or(true, |stat| stat.contains(") Z ")))
        });
    }
}

/// JSON without its dates and times.
pub fn timeless(mut json: Json) -> Json {
    match &mut json {
        Json::Array(items) => items.iter_mut().for_each(|item| *item = timeless(item.take())),
        Json::Object(entries) => {
            entries.retain(|key, _| {
                !["ms", "longest_ms", "ms_per_move", "date"].contains(&key.as_str())
            });
            entries.values_mut().for_each(|item| *item = timeless(item.take()));
        }
        _ => {}
    }
    json
}

pub fn games(json: &Json) -> &[Json] {
    json["games"].as_array().unwrap()
}

pub fn moves(game: &Json) -> Vec<&str> {
    game["moves"].as_array().unwrap().iter().map(|mv| mv.as_str().unwrap()).collect()
}

/// `--engine` and its settings, for our engine at a level.
pub fn at_level(level: u8) -> [String; 4] {
    [
        "--engine".into(),
        format!("cmd={ENGINE}"),
        format!("name=L{level}"),
        format!("option.Skill Level={level}"),
    ]
}

pub fn words(engines: &[[String; 4]]) -> Vec<&str> {
    engines.iter().flatten().map(String::as_str).collect()
}

/// Each engine's JSON, and the report, of an exam that must succeed.
#[track_caller]
pub fn exam(arena: &Arena, engines: &[&str], flags: &str) -> (Vec<Json>, String) {
    let (json, report) = arena.play(&[&["exam"], engines].concat(), flags);
    (json["engines"].as_array().unwrap().clone(), report)
}

/// The codes of the bugs that an exam finds in an engine.
pub fn likely_bugs(engine: &Json) -> Vec<&str> {
    let bugs = engine["likely_bugs"].as_array().unwrap();
    bugs.iter().map(|bug| bug["code"].as_str().unwrap()).collect()
}
