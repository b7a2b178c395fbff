//! Clocks, memory and samples.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use chessquito::{Position, Rules};
use tempfile::NamedTempFile;

use chessquito_test_support::{Session, off_the_users_cache, random_game};

pub const ENGINE: &str = env!("CARGO_BIN_EXE_chessquito");
pub const MATCH: &str = env!("CARGO_BIN_EXE_chessquito-match");

pub fn start_engine() -> Session {
    Session::start(&mut Command::new(ENGINE))
}

/// The seconds that `work` takes, and its result.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let start = Instant::now();
    let result = work();
    (start.elapsed().as_secs_f64(), result)
}

pub fn percentile(samples: &[f64], percent: usize) -> f64 {
    let mut samples = samples.to_vec();
    samples.sort_by(f64::total_cmp);
    samples[(samples.len() * percent).div_ceil(100).max(1) - 1]
}

/// Such as "1.0 / 5.2 / 9.9 ms": the median, the 99th percentile and the worst.
pub fn spread(seconds: &[f64]) -> String {
    let [median, most, worst] = [50, 99, 100].map(|percent| 1000.0 * percentile(seconds, percent));
    format!("{median:.1} / {most:.1} / {worst:.1} ms")
}

/// The most memory that a running process has held, in MB. Only Linux tells.
pub fn peak_megabytes(process: u32) -> Option<f64> {
    let status = std::fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes: f64 = status.split_once("VmHWM:")?.1.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes * 1024.0 / 1e6)
}

/// Runs a program, and gives its seconds and its peak memory in MB.
pub fn cost(command: &mut Command) -> (f64, f64) {
    cost_of_writing(command, Stdio::null())
}

pub fn cost_of_writing(command: &mut Command, output: Stdio) -> (f64, f64) {
    timed(|| {
        let mut child = off_the_users_cache(command).stdout(output).spawn().unwrap();
        let mut peak = f64::NAN;
        while child.try_wait().unwrap().is_none() {
            peak = peak_megabytes(child.id()).unwrap_or(peak);
            std::thread::sleep(Duration::from_millis(10));
        }
        assert!(child.wait().unwrap().success());
        peak
    })
}

pub fn file_of(texts: impl Iterator<Item = impl ToString>) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, texts.map(|text| text.to_string()).collect::<String>()).unwrap();
    file
}

/// Unfinished positions after `ply` random plies.
pub fn positions_at(rules: Rules, ply: usize) -> impl Iterator<Item = Position> {
    let mut random = fastrand::Rng::with_seed(ply as u64);
    let games = std::iter::repeat_with(move || random_game(rules, &mut random));
    games.filter_map(move |game| game.plies().nth(ply).map(|(position, _)| *position))
}
