//! Puzzles, perft, bench, usage, and the recipes in the docs.

use std::collections::HashSet;
use std::process::{Command, Stdio};

use chessquito::{Engine, Position, Rules, Value, Variant};

use crate::common::*;

#[test]
fn puzzles_are_seeded_and_have_exactly_one_winning_move() {
    let mut engine = Engine::new();
    for (variant, plies) in Variant::ALL.into_iter().zip(["3", "8-9", "1-12"]) {
        let make = |seed| {
            run(
                &[
                    "puzzle",
                    "--json",
                    "--count",
                    "10",
                    "--variant",
                    variant.name(),
                    "--plies",
                    plies,
                    "--seed",
                    seed,
                ],
                "",
            )
            .success()
        };
        assert_eq!(make("1"), make("1"));
        let puzzles = json_lines(&(make("1") + &make("2")));
        assert!(puzzles.iter().map(|puzzle| &puzzle["fen"]).collect::<HashSet<_>>().len() > 15);
        for puzzle in puzzles {
            let position =
                Position::from_fen(puzzle["fen"].as_str().unwrap(), Rules::new(variant)).unwrap();
            let moves = engine.analyse(&position).moves;
            assert_eq!(
                (moves[0].value, &puzzle["bestmove"]),
                (json_value(&puzzle), &moves[0].mv.to_string().into())
            );
            let (low, high) = plies.split_once('-').unwrap_or((plies, plies));
            assert!(
                (Value::Win(high.parse().unwrap())..=Value::Win(low.parse().unwrap()))
                    .contains(&moves[0].value)
            );
            assert!(moves[1].value <= Value::Draw);
        }
    }
    assert_has(&run(&["puzzle", "--seed", "1"], "").success(), "Solution 1: ");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn a_length_that_no_puzzle_has_is_an_error() {
    run(&["puzzle", "--plies", "60"], "").fails(1, "found 0 of 1");
}

#[test]
fn perft_counts_from_any_position() {
    let vector = vectors("perft.txt").pop().unwrap();
    let text =
        run(&[&["perft", "4", "--fen", &vector.fields[0]], &vector.flags()[..]].concat(), "")
            .success();
    assert!(
        text.ends_with(&format!(
            "Nodes searched: {}\n",
            vector.fields[1].split(' ').nth(3).unwrap()
        ))
    );
}

/// If the search was changed on purpose, put the new count in the docs.
#[test]
fn the_bench_has_the_documented_node_count() {
    let bench = &json_lines(&run(&["bench", "--json"], "").success())[0];
    let docs = std::fs::read_to_string(repository("docs/performance.md")).unwrap();
    assert_has(&docs, &format!("Nodes searched: {}\n", bench["nodes"]));
    for search in bench["searches"].as_array().unwrap() {
        assert!(search["median_nodes"].as_u64().unwrap() <= 150_000, "{search}");
    }
}

#[test]
fn bad_usage_has_status_2_and_bad_input_status_1() {
    run(&["dance"], "").fails(2, "dance");
    run(&["analyse", "--variant", "duck"], "").fails(2, "queen, pawn or king");
    run(&["solve", "--quiet-limit", "0"], "").fails(2, "from 1 to 20");
    run(&["perft"], "").fails(2, "DEPTH");
    run(&["review", "missing.pgn"], "").fails(1, "cannot read \"missing.pgn\"");
    run(&["analyse", "--batch", "."], "").fails(1, "it is a folder");
    assert_has(&run(&["--version"], "").success(), env!("CARGO_PKG_VERSION"));
    assert_has(&run(&["--help"], "").success(), "analyse");
    assert_has(&run(&["completions", "bash"], "").success(), "--king-placement");
}

#[test]
fn a_closed_pipe_ends_every_subcommand_quietly() {
    for args in [&["analyse"][..], &["perft", "2"], &["puzzle"], &["play"], &["completions", "zsh"]]
    {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output =
            Command::new(ENGINE).args(args).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()), "{args:?}");
    }
}

/// Runs each `console` block of a page in one folder, and compares what it prints.
#[cfg(unix)]
#[test]
fn the_recipes_in_the_docs_work() {
    let programs = std::path::Path::new(ENGINE).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for page in ["README.md", "docs/analysis.md", "docs/strategy.md"] {
        let folder = tempfile::tempdir().unwrap();
        let text = std::fs::read_to_string(repository(page)).unwrap();
        let blocks: Vec<&str> = text.split("```console").skip(1).collect();
        assert!(!blocks.is_empty());
        for recipe in
            blocks.iter().flat_map(|block| block.split_once("```").unwrap().0.split("\n$ ").skip(1))
        {
            let (command, shown) = recipe.split_once('\n').unwrap_or((recipe, ""));
            let command = &command.replace("cargo run -q --release", "chessquito");
            let mut shell = Command::new("sh");
            let printed = run_command(
                shell.args(["-c", command]).env("PATH", &path).current_dir(&folder),
                "",
            )
            .success();
            assert!(fits(printed.trim_end(), shown.trim_end()), "{command} prints:\n{printed}");
        }
    }
}

#[test]
fn puzzles_come_by_theme_and_difficulty_or_are_refused_at_once() {
    let puzzle =
        |flags: &str| run(&[&["puzzle"], &flags.split(' ').collect::<Vec<_>>()[..]].concat(), "");
    for found in
        json_lines(&puzzle("--theme FORK --difficulty 2 --count 3 --seed 1 --json").success())
    {
        assert!(
            found["themes"].as_array().unwrap().contains(&"fork".into())
                && found["difficulty"] == 2
        );
        assert!(found["pv"].as_array().unwrap().starts_with(found["solution"].as_array().unwrap()));
    }
    // Nothing is solved first.
    let refused = puzzle("--theme mate --quiet-limit 20").fails(1, "no mate puzzles in queen");
    assert_eq!(refused.stderr.lines().count(), 1);
    puzzle("--theme quiet --difficulty 1").fails(1, "a difficulty of 2 to 5, not 1");
    puzzle("--theme fork --quiet-limit 2").fails(1, "no fork puzzles in queen with QuietLimit 2");
    puzzle("--theme pin").fails(2, "sacrifice");
    puzzle("--difficulty 6").fails(2, "1..=5");
}

#[test]
fn no_error_quotes_more_than_80_characters_of_an_argument() {
    let commands = "~; --~; --variant ~; --quiet-limit ~; --king-placement ~; completions ~; help ~; \
        analyse --~; analyse --fen ~; analyse --moves ~; analyse --json=~; review - ~; \
        play --side ~; play --seed ~; puzzle --theme ~; puzzle --plies ~; solve --vectors ~; perft ~";
    for command in commands.split("; ") {
        let long = command.replace('~', &"z".repeat(5000));
        let stderr = run(&long.split(' ').collect::<Vec<_>>(), "").stderr;
        assert_has(&stderr, "z…");
        assert!(!stderr.contains(&"z".repeat(81)), "{command}: {stderr}");
    }
}
