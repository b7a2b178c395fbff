//! The tablebases that a long run of a subcommand makes, and `--table-memory`.

use std::process::Command;

use chessquito::{RandomGames, Record, Rules, Variant};

use crate::common::*;

#[track_caller]
fn makes_tables_that_change_nothing(arguments: &str, input: &str) {
    let run = |mut command: Command, memory: &[&str]| {
        let outcome =
            run_command(log_tables(command.args(arguments.split(' ')).args(memory)), input);
        (outcome.stderr.contains("made tables"), outcome.success())
    };
    let (made_tables, expected) = run(Command::new(ENGINE), &["--table-memory", "0"]);
    assert!(!made_tables && !expected.is_empty());
    assert!(run(Command::new(ENGINE), &[]) == (true, expected.clone()));
    #[cfg(target_os = "linux")]
    assert!(run(limited("-d 60000", ENGINE), &[]) == (false, expected));
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_batch_of_mixed_variants_makes_them() {
    let positions = Variant::ALL.map(|variant| random_positions(Rules::new(variant), 20, 1));
    let all = positions.iter().flatten();
    let fens: String = all
        .map(|position| {
            format!("[Variant \"{}\"]\n[FEN \"{position}\"]\n*\n", position.rules().variant())
        })
        .collect();
    makes_tables_that_change_nothing("analyse --batch -", &fens);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_review_makes_them() {
    let games = RandomGames::new(Rules::default(), 1).take(200);
    let pgn: String = games.map(|game| Record::new(game).to_string()).collect();
    makes_tables_that_change_nothing("review --json -", &pgn);
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn puzzles_make_them() {
    makes_tables_that_change_nothing("puzzle --theme drop --count 150 --seed 1 --json", "");
}
