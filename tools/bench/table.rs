//! The whole table, beside that of the released commit.

use std::collections::BTreeSet;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};

use chessquito::{RandomGames, Variant};
use tempfile::NamedTempFile;

use crate::measure::*;
use crate::released;
use chessquito_test_support::*;

fn batch(program: impl AsRef<Path>, input: &Path, flags: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .args(["analyse", "--threads", "2", "--batch"])
        .arg(input)
        .args(flags.split_whitespace());
    command
}

fn positions(variant: Variant, ply: u8, count: usize) -> NamedTempFile {
    let (file, flags) =
        (NamedTempFile::new().unwrap(), format!("--variant {variant} --ply {ply} --count {count}"));
    let mut command = Command::new(ENGINE);
    command.args(["positions", "--seed", "1"]).args(flags.split(' '));
    assert!(command.stdout(File::create(&file).unwrap()).status().unwrap().success());
    file
}

/// The lines a second from the first answer to the last, the seconds before that, and the peak in MB.
fn rate(mut command: Command) -> (f64, f64, f64) {
    let mut child = off_the_users_cache(&mut command).stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::with_capacity(1 << 20, child.stdout.take().unwrap());
    let (solve, _) = timed(|| output.fill_buf().unwrap().len());
    let mut peak = f64::NAN;
    let (seconds, lines) = timed(|| {
        let mut lines = 0;
        while output.skip_until(b'\n').unwrap() > 0 {
            if lines % 20_000 == 0 {
                peak = peak_megabytes(child.id()).unwrap_or(peak);
            }
            lines += 1;
        }
        lines
    });
    assert!(child.wait().unwrap().success());
    (f64::from(lines) / seconds, solve, peak)
}

pub fn speed() {
    let old = released::program("chessquito");
    println!(
        "  lines a second with every move, after plies 8 and 11, and with --brief after ply 8"
    );
    for variant in Variant::ALL {
        let large = if variant == Variant::Pawn { 4000 } else { 2000 };
        let inputs = [(8, 400_000, ""), (11, 400_000, ""), (8, 2_000_000, "--brief")]
            .map(|(ply, count, flag)| (positions(variant, ply, count), flag));
        let programs = [
            ("released", old.as_path(), String::new()),
            ("default", Path::new(ENGINE), String::new()),
            ("large", Path::new(ENGINE), format!("--table-memory {large}")),
        ];
        for (name, program, memory) in programs {
            let runs = inputs.each_ref().map(|(file, flag)| {
                rate(batch(
                    program,
                    file.path(),
                    &format!("--variant {variant} --table {memory} {flag}"),
                ))
            });
            let (solve, peak) =
                (percentile(&runs.map(|run| run.1), 50), percentile(&runs.map(|run| run.2), 100));
            println!(
                "  {variant}, {name} {memory}: {:.0?}; solved in {solve:.1} s; peak {peak:.0} MB",
                runs.map(|run| run.0)
            );
        }
    }
    for ply in ["5", "8"] {
        let (seconds, peak) = cost(Command::new(ENGINE).args(["positions", "--all", "--ply", ply]));
        println!("  positions --all --ply {ply}: {seconds:.1} s; peak {peak:.1} MB");
    }
}

/// Different positions from every ply of random games, with every move and the best line, at each
/// size of table, against the search with the book alone. Each table also stays within its memory.
pub fn agreement() {
    let cases = [
        ("queen 5 1 free", 100_000),
        ("pawn 5 1 free", 100_000),
        ("king 5 1 free", 100_000),
        ("queen 10 1 free", 2000),
        ("pawn 3 5 free", 5000),
        ("king 7 1 safe", 5000),
    ];
    for (house, count) in cases {
        let (mut fens, mut games) = (BTreeSet::new(), RandomGames::new(rules(house), 1));
        while fens.len() < count {
            let game = games.next().unwrap();
            fens.extend(game.positions().map(|position| format!("{position}\n")));
        }
        let file = file_of(fens.into_iter());
        let flags = rule_flags(rules(house)).join(" ");
        let answers_and_peak = |tables: &str| {
            let mut command = batch(ENGINE, file.path(), &format!("{flags} {tables}"));
            let answers = NamedTempFile::new().unwrap();
            let (_, peak) = cost_of_writing(&mut command, answers.reopen().unwrap().into());
            (std::fs::read(answers).unwrap(), peak)
        };
        let (from_book, _) = answers_and_peak("--table-memory 0");
        let scale = if house.starts_with("pawn") { 2 } else { 1 };
        let peaks = [600, 900, 1300, 2000].map(|megabytes| {
            let limit = scale * megabytes;
            let (answers, peak) = answers_and_peak(&format!("--table --table-memory {limit}"));
            assert!(answers == from_book, "the answers differ under {house}, in {limit} MB");
            assert!(peak.is_nan() || peak <= f64::from(limit), "{peak} MB under {house}");
            format!("{peak:.0} of {limit}")
        });
        println!(
            "  {}: {count} positions give the same {} bytes; peak MB {}",
            rules(house),
            from_book.len(),
            peaks.join(", ")
        );
    }
}
