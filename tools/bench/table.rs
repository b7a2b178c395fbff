//! The whole table, beside the book of the released commit.

use std::collections::BTreeSet;
use std::fs::File;
use std::path::Path;
use std::process::{Command, Stdio};

use chessquito::{RandomGames, Variant};
use tempfile::NamedTempFile;

use crate::common::*;
use crate::measure::*;
use crate::released;

fn batch(program: impl AsRef<Path>, input: &Path, flags: &str) -> Command {
    let mut command = Command::new(program.as_ref());
    command
        .args(["analyse", "--threads", "2", "--batch"])
        .arg(input)
        .args(flags.split_whitespace());
    command
}

fn set_ups(variant: Variant, count: usize) -> NamedTempFile {
    let (file, flags) =
        (NamedTempFile::new().unwrap(), format!("--variant {variant} --count {count}"));
    let mut command = Command::new(ENGINE);
    command.args(["positions", "--ply", "8", "--seed", "1"]).args(flags.split(' '));
    assert!(command.stdout(File::create(&file).unwrap()).status().unwrap().success());
    file
}

pub fn speed() {
    let old = released::program("chessquito");
    for variant in Variant::ALL {
        let solving =
            [(); 3].map(|()| cost(&mut batch(ENGINE, set_ups(variant, 1).path(), "--table")));
        let solve = percentile(&solving.map(|run| run.0), 50);
        println!("  {variant}: the table is ready in {solve:.1} s; peak {:.0} MB", solving[0].1);
        for (flags, many, few) in [("--brief", 10_000_000, 40_000), ("", 200_000, 4_000)] {
            let (seconds, peak) = cost(&mut batch(
                ENGINE,
                set_ups(variant, many).path(),
                &format!("--table {flags}"),
            ));
            let ours = many as f64 / (seconds - solve);
            let theirs = few as f64 / cost(&mut batch(&old, set_ups(variant, few).path(), flags)).0;
            println!(
                "    {many} lines {flags}: {ours:.0} a second once solved, against {theirs:.0}: {:.0} times; peak {peak:.0} MB",
                ours / theirs
            );
        }
    }
    let million = set_ups(Variant::Queen, 1_000_000);
    let (ours, peak) = cost(&mut batch(ENGINE, million.path(), "--brief --table"));
    let theirs = cost(&mut batch(&old, million.path(), "--brief")).0;
    println!(
        "  a million lines of queen, solve included: {ours:.1} s against {theirs:.1} s, 1/{:.0} of the time; peak {peak:.0} MB",
        theirs / ours
    );
    for ply in ["5", "8"] {
        let (seconds, peak) = cost(Command::new(ENGINE).args(["positions", "--all", "--ply", ply]));
        println!("  positions --all --ply {ply}: {seconds:.1} s; peak {peak:.1} MB");
    }
}

/// Different positions from every ply of random games, with every move and the best line.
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
            let positions = game.plies().map(|(position, _)| position).chain([game.position()]);
            fens.extend(positions.map(|position| format!("{position}\n")));
        }
        let file = NamedTempFile::new().unwrap();
        std::fs::write(&file, fens.into_iter().collect::<String>()).unwrap();
        let flags = rule_flags(rules(house)).join(" ");
        let output = |mut command: Command| {
            let output = off_the_users_cache(&mut command).stderr(Stdio::null()).output().unwrap();
            assert!(output.status.success());
            output.stdout
        };
        let table = output(batch(ENGINE, file.path(), &format!("{flags} --table")));
        let book = output(batch(released::program("chessquito"), file.path(), &flags));
        assert!(table == book, "the answers differ under {house}");
        println!("  {}: {count} positions give the same {} bytes", rules(house), table.len());
    }
}
