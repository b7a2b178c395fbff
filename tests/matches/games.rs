//! Matches between engines that behave.

use std::collections::HashSet;

use chessquito::{Position, Variant};
use serde_json::json;

use crate::arena::*;
use crate::common::*;

#[test]
fn games_follow_the_rules_and_come_in_pairs() {
    let arena = Arena::new();
    let houses = [
        ("queen 5 1 free", ""),
        ("pawn 3 5 free", "--quiet-limit 3 --pawn-value 5"),
        ("king 5 1 first", "--king-placement first"),
    ];
    for (house, flags) in houses {
        let rules = rules(house);
        let (json, report) = arena.play(
            &[ENGINE, ENGINE],
            &format!("--games 19 --depth 2 --pgn out.pgn --variant {} {flags}", rules.variant()),
        );
        assert_eq!(games(&json).len(), 20);
        for game in games(&json) {
            let end = moves(game)
                .iter()
                .fold(Position::new(rules), |now, mv| now.play(mv.parse().unwrap()).unwrap());
            assert_eq!(json!(end.ending().unwrap().result()), game["result"]);
            assert_eq!(json!(end.ending().unwrap().reason.name()), game["reason"]);
        }
        for pair in games(&json).chunks(2) {
            assert_eq!((&pair[0]["white"], moves(&pair[0])), (&pair[1]["black"], moves(&pair[1])));
        }
        assert_eq!(
            (&json["pairings"][0]["distinct_games"], &json["pairings"][0]["elo"]),
            (&json!(10), &json!(0.0))
        );
        assert_has(&report, "20 games, 10 distinct");
        assert_has(&report, "Every pair was tied");
    }
    let reviewed = json_lines(&run(&["review", "--json", "-"], arena.read("out.pgn")).success());
    assert_eq!(reviewed.len(), 20);
    for (review, game) in reviewed.iter().zip(games(&arena.json())) {
        assert_eq!((&review["reason"], &review["white"]), (&game["reason"], &game["white"]));
    }
}

#[test]
fn the_same_seed_gives_the_same_games_at_any_concurrency() {
    let (arena, engines) = (Arena::new(), [at_level(3), at_level(7)]);
    let play = |flags| {
        (
            arena.replay(&words(&engines), &format!("--games 60 --depth 3 --pgn out.pgn {flags}")),
            arena.timeless_pgn(),
        )
    };
    assert_eq!(play("--seed 5"), play("--seed 5 --concurrency 7"));
    assert_ne!(play("--seed 5").1, play("--seed 6").1);
}

#[test]
fn each_engine_is_spoken_to_in_its_own_dialect() {
    let arena = Arena::new();
    let (full, minimal) = (format!("cmd={ENGINE}"), format!("cmd={}", mock("none")));
    let engines = [
        "--engine",
        &full,
        "name=full",
        "depth=1",
        "option.Hash=2",
        "--engine",
        &minimal,
        "name=minimal",
        "nodes=9",
    ];
    let outcome = arena.run(
        &engines,
        "--games 2 --variant pawn --quiet-limit 4 --tc 600+0.5 --opening-plies 8 --log talk --allow-mismatch",
    );
    assert_has(&outcome.stderr, "\"minimal\" lists no option QuietLimit");
    assert_eq!(outcome.stderr.lines().count(), 1);
    let talk = arena.read("talk");
    let sent = |label: &str| {
        talk.lines()
            .filter_map(|line| Some(line.split_once(&format!(" {label} > "))?.1))
            .collect::<Vec<_>>()
    };

    let full = sent("full#3");
    assert_eq!(
        full[..3],
        ["uci", "setoption name Hash value 2", "setoption name QuietLimit value 4"]
    );
    assert!(full[5].starts_with("setoption name Seed value "));
    assert_eq!(
        full[6..9],
        ["setoption name UCI_Variant value chessquito-pawn", "ucinewgame", "isready"]
    );
    assert!(full[9].starts_with("position startpos moves "));
    assert_eq!(full[10], "go depth 1 wtime 600000 btime 600000 winc 500 binc 500");

    let minimal = sent("minimal#4");
    assert_eq!(minimal[..3], ["uci", "newgame pawn", "isready"]);
    let position: Vec<&str> = minimal[3].split(' ').collect();
    assert_eq!((position[1], position[10], position.len()), ("placement", "moves", 12));
    assert!(minimal[4].starts_with("go nodes 9 wtime 600"));
    assert_has(&talk, "full#3 < info depth 1");
}

#[test]
fn every_pairing_gets_the_same_openings() {
    let (arena, engines) = (Arena::new(), [at_level(0), at_level(6), at_level(12)]);
    let (json, report) = arena.play(&words(&engines), "--games 40 --concurrency 2");
    for round in games(&json).chunks(6) {
        assert_eq!(
            round.iter().map(|game| moves(game)[..4].to_vec()).collect::<HashSet<_>>().len(),
            1
        );
    }
    let first = &json["pairings"][0];
    let won = |name| {
        games(&json).iter().filter(move |game| {
            let seats = [&game["white"], &game["black"]];
            seats.contains(&&json!("L6"))
                && seats.contains(&&json!("L0"))
                && game["result"] == if seats[0] == name { "1-0" } else { "0-1" }
        })
    };
    assert_eq!(
        (&first["wins"], &first["losses"]),
        (&json!(won("L0").count()), &json!(won("L6").count()))
    );
    assert_has(
        &report,
        &format!(
            "For L0: {} wins, {} draws, {} losses",
            first["wins"], first["draws"], first["losses"]
        ),
    );
    assert_has(&report, "L6 is stronger.");
    assert_has(&report, "v L12  v L6  v L0");

    let (json, _) = arena.play(&words(&engines), "--games 2 --gauntlet");
    assert!(games(&json).len() == 4 && json["pairings"][1]["second"] == "L12");
}

#[test]
fn an_sprt_needs_no_number_of_games() {
    let arena = Arena::new();
    for (levels, verdict) in [([10, 0], "H1"), ([0, 10], "H0")] {
        let (json, report) =
            arena.play(&words(&levels.map(at_level)), "--sprt -5,20 --concurrency 3");
        assert_eq!(json["pairings"][0]["sprt"]["accepted"], verdict);
        assert!(games(&json).len().is_multiple_of(2));
        assert_has(&report, &format!("{verdict} accepted"));
    }
}

#[test]
fn accuracy_grades_only_the_moves_that_the_engines_chose() {
    let arena = Arena::new();
    for variant in Variant::ALL {
        let flags =
            format!("--games 10 --movetime 60000 --accuracy --drawn-openings --variant {variant}");
        let (json, report) = arena.play(&words(&[at_level(20), at_level(0)]), &flags);
        let [perfect, weak] = [&json["accuracy"][0], &json["accuracy"][1]];
        assert_eq!(
            (&perfect["accuracy"], &json["pairings"][0]["losses"]),
            (&json!(1.0), &json!(0))
        );
        assert!(weak["placement"]["mistakes"].as_u64() > Some(0));
        let chosen: usize = games(&json).iter().map(|game| moves(game).len() - 4).sum();
        assert_eq!(
            perfect["moves"].as_u64().unwrap() + weak["moves"].as_u64().unwrap(),
            chosen as u64
        );
        assert_has(&report, "blunders");
    }
}

#[test]
fn a_path_with_spaces_runs_and_a_name_with_quotes_stays_text() {
    let arena = Arena::new();
    let program = format!("my engine's copy{}", std::env::consts::EXE_SUFFIX);
    std::fs::hard_link(ENGINE, arena.path(&program))
        .or_else(|_| std::fs::copy(ENGINE, arena.path(&program)).map(drop))
        .unwrap();
    let name = r#"Bob "]{ the \ best"#;
    let (json, _) = arena.play(
        &[&program, "--engine", &format!("cmd={ENGINE}"), &format!("name={name}")],
        "--games 2 --depth 1 --pgn out.pgn",
    );
    let reviewed = json_lines(&run(&["review", "--json", "-"], arena.read("out.pgn")).success());
    for game in [&games(&json)[0], &reviewed[0]] {
        assert_eq!((&game["white"], &game["black"]), (&json!(program), &json!(name)));
    }
}

#[test]
fn bad_usage_is_refused() {
    let arena = Arena::new();
    arena.run(&[ENGINE], "").fails(2, "two engines");
    arena.run(&[ENGINE, "--engine", "name=x"], "").fails(2, "needs cmd=");
    arena.run(&[ENGINE, "--engine", "cmd=x", "colour=red"], "").fails(2, "\"colour=red\"");
    arena
        .run(&[ENGINE, "--engine", "cmd=x", "option.Hash=1\nquit"], "")
        .fails(2, "control character");
    arena.run(&[ENGINE, ENGINE], "--tc fast").fails(2, "SECONDS+INCREMENT");
    let long = arena.run(&[ENGINE, ENGINE], &format!("--tc {}", "x".repeat(5000))).fails(2, "x…");
    assert!(long.stderr.len() < 400);
    arena.run(&[ENGINE, ENGINE], "--sprt 5,0").fails(2, "two rising numbers");
    arena.run(&[ENGINE, ENGINE], "--resume").fails(2, "--state");
    arena.run(&[ENGINE, ENGINE], "--pgn x --state ./x").fails(1, "two purposes");
    arena.run(&[ENGINE, ENGINE], "--json no/folder").fails(1, "cannot write");
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn under_house_rules_the_book_is_ready_before_any_clock_starts() {
    let arena = Arena::new();
    let flags = "--quiet-limit 2 --games 2 --opening-plies 0 --movetime 60000 --log talk";
    arena.replay(&[ENGINE, ENGINE], flags);
    let talk = arena.read("talk");
    assert_eq!(talk.matches("name BookFile value").count(), 2);
    assert!(talk.contains(" wdl ") && !talk.contains("info string"), "{talk}");

    for (limit, books) in [("--depth 2", 0), ("--nodes 5000", 0), ("--depth 6", 2)] {
        arena.replay(&[ENGINE, ENGINE], &format!("{flags} {limit}"));
        assert_eq!(arena.read("talk").matches("name BookFile value").count(), books, "{limit}");
    }
}
