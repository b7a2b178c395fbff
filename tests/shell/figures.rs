//! `analyse --replies`, `--games` and `--svg`, each against a plain count.

use std::collections::HashSet;
use std::fs;

use chessquito::{Color, Engine, Game, Position, RandomGames, Record, Rules};
use serde_json::{Value as Json, json};

use crate::common::*;
use crate::positions::least_image;

fn analyse(position: &Position, more: &[&str], input: &str) -> Outcome {
    let (fen, flags) = (position.fen(), rule_flags(position.rules()));
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
    run(&[&["analyse", "--fen", &fen], more, &flags].concat(), input)
}

fn after(position: &Position, mv: &Json) -> Position {
    position.play(mv["move"].as_str().unwrap().parse().unwrap()).unwrap()
}

/// The words of each row of the text's table.
fn rows(text: &str) -> Vec<Vec<&str>> {
    let table = text.split_once("  Move  ").unwrap().1;
    table.lines().skip(1).map(|row| row.split_whitespace().collect()).collect()
}

fn check_replies(rules: Rules, positions: &[Position]) {
    let fens: String = positions.iter().map(|position| format!("{position}\n")).collect();
    let flags = rule_flags(rules);
    let flags: Vec<&str> = flags.iter().map(String::as_str).collect();
    let answers = json_lines(
        &run(&[&["analyse", "--batch", "-", "--replies"], &flags[..]].concat(), fens).success(),
    );
    assert_eq!(answers.len(), positions.len());
    let (mut engine, mut mixed) = (Engine::new(), 0);
    for (position, answer) in positions.iter().zip(answers) {
        for mv in answer["moves"].as_array().unwrap() {
            let child = after(position, mv);
            let outcome = engine.value(&child).outcome();
            let replies = child.legal_moves();
            let keeps = |&&reply: &&_| {
                earlier(engine.value(&child.play(reply).unwrap())).outcome() == outcome
            };
            let right = replies.iter().filter(keeps).count();
            assert_eq!(
                json!([mv["replies"], mv["right_replies"]]),
                json!([replies.len(), right]),
                "{child}"
            );
            mixed += usize::from(right < replies.len());
        }
    }
    assert!(mixed > 20);
}

#[test]
fn the_replies_are_those_of_a_plain_count() {
    for rules in ["queen 5 1 free", "pawn 5 1 free", "king 5 1 free", "king 5 1 first"].map(rules) {
        let mut positions = random_positions(rules, 3, 5);
        // These would take a search for each of a thousand replies.
        positions.retain(|position| !position.is_placing() || !(4..=5).contains(&pieces(position)));
        check_replies(rules, &positions);
    }
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn so_they_are_under_house_rules() {
    for rules in ["pawn 2 3 free", "king 3 1 safe"].map(rules) {
        let mut positions = random_positions(rules, 10, 5);
        positions.retain(|position| !position.is_placing() || pieces(position) == 7);
        check_replies(rules, &positions);
    }
}

#[test]
fn the_text_ranks_equal_moves_by_their_share_and_the_json_keeps_its_order() {
    let position = Position::new(Rules::default()).play("R@a1".parse().unwrap()).unwrap();
    let answer = |more: &[&str]| {
        json_lines(&analyse(&position, &[more, &["--json"]].concat(), "").success()).remove(0)
    };
    let mut with_replies = answer(&["--replies"]);
    let mut moves = with_replies["moves"].as_array().unwrap().clone();
    let share = |mv: &Json| mv["right_replies"].as_f64().unwrap() / mv["replies"].as_f64().unwrap();
    moves.sort_by(|a, b| json_value(b).cmp(&json_value(a)).then(share(a).total_cmp(&share(b))));
    let text = analyse(&position, &["--replies"], "").success();
    let listed: Vec<String> = rows(&text)
        .iter()
        .map(|row| format!("{} {}", row[0], row[row.len() - 3..].join(" ")))
        .collect();
    let expected = |mv: &Json| {
        format!("{} {} of {}", mv["san"].as_str().unwrap(), mv["right_replies"], mv["replies"])
    };
    assert_eq!(listed, Vec::from_iter(moves.iter().map(expected)));

    for mv in with_replies["moves"].as_array_mut().unwrap() {
        mv.as_object_mut().unwrap().retain(|key, _| !key.ends_with("replies"));
    }
    assert_eq!(with_replies, answer(&[]));
}

/// Random games, of which some are unfinished, and some start from a later position.
fn some_games(rules: Rules, count: usize) -> Vec<Game> {
    let vary = |(index, game): (usize, Game)| match index % 10 {
        0 => game.after(1),
        1 => game.after(2),
        2 => RandomGames::new(rules, index as u64).up_to(3).next().unwrap(),
        _ => game,
    };
    RandomGames::new(rules, 9).take(count).enumerate().map(vary).collect()
}

fn pgn(games: &[Game]) -> String {
    games.iter().map(|game| Record::new(game.clone()).to_string()).collect()
}

fn check_games(rules: Rules, others: [Rules; 2]) {
    let games = some_games(rules, 600);
    let text = pgn(&some_games(others[0], 30)) + &pgn(&games) + &pgn(&some_games(others[1], 40));
    let state =
        |position: &Position| (least_image(position), position.turn(), position.is_placing());
    let reached = |game: &Game| game.positions().map(state).collect();
    let reached: Vec<HashSet<_>> = games.iter().map(reached).collect();
    let plies = Vec::from_iter(games[3].plies().map(|(position, _)| *position));
    for position in [&plies[..3], &plies[plies.len() - 3..]].concat() {
        let outcome = analyse(&position, &["--games", "-", "--json"], &text);
        assert_has(&outcome.stderr, "Left out: 70 games under other rules");
        for mv in json_lines(&outcome.success())[0]["moves"].as_array().unwrap() {
            let child = state(&after(&position, mv));
            let own = games.iter().zip(&reached).filter(|(_, reached)| reached.contains(&child));
            let winners: Vec<Option<Option<Color>>> =
                own.map(|(game, _)| Some(game.position().ending()?.winner)).collect();
            let count = |winner| winners.iter().filter(|&&own| own == Some(winner)).count();
            assert_eq!(
                json!([mv["games"], mv["wins"], mv["draws"], mv["losses"]]),
                json!([
                    winners.len(),
                    count(Some(position.turn())),
                    count(None),
                    count(Some(!position.turn()))
                ]),
                "{mv} in {position}"
            );
        }
    }
}

#[test]
fn the_games_are_those_of_a_plain_count() {
    check_games(rules("queen 5 1 free"), ["queen 9 1 free", "king 5 1 free"].map(rules));
    check_games(rules("pawn 5 1 free"), ["pawn 5 2 free", "queen 5 1 free"].map(rules));
    check_games(rules("king 5 1 first"), ["king 5 1 free", "king 2 1 first"].map(rules));
}

#[test]
#[ignore = "slow: cargo test -- --ignored"]
fn the_games_under_house_rules_leave_out_those_under_the_usual_ones() {
    check_games(rules("king 2 1 free"), ["king 5 1 free", "king 7 1 free"].map(rules));
}

#[test]
fn the_text_has_a_row_for_each_set_of_mirror_images_with_the_best_score_first() {
    let games = "1. R@a1 Q@b2 2. N@c1 1-0\n1. N@b4 Q@c3 2. R@d4 1/2-1/2\n1. R@d1 0-1\n1. R@a4 *\n1. Q@b2 1-0\n";
    let text = run(&["analyse", "--games", "-"], games).success();
    let listed: Vec<String> = rows(&text).iter().map(|row| row.join(" ")).collect();
    assert_eq!(listed.len(), 12);
    assert_eq!(listed[0], "Q@b2 Q@b2 win in 21 1 1 0 0 100% Q@c2 Q@b3 Q@c3");
    assert_eq!(listed[1], "R@a1 R@a1 win in 20 3 1 0 1 50% R@d1 R@a4 R@d4");
    assert_eq!(listed[3], "B@b2 B@b2 win in 20 0 0 0 0 - B@c2 B@b3 B@c3");

    let text = run(&["analyse", "--games", "-", "--moves", "R@a1 Q@b2"], games).success();
    assert_eq!(rows(&text)[0][5..], ["2", "1", "1", "0", "75%", "N@a3"]);
}

#[test]
fn a_bad_game_is_named_and_the_others_are_counted() {
    let outcome = run(&["analyse", "--games", "-"], "1. R@a1 1-0\n1. R@a1 R@a1 0-1\n");
    let outcome = outcome.fails(1, "1 of 2 games could not be read");
    assert_has(&outcome.stderr, "error: game 2: line 2: move 2");
    assert_eq!(rows(&outcome.stdout)[0][5..10], ["1", "1", "0", "0", "100%"]);
    run(&["analyse", "--games", "-"], "").fails(1, "holds no game");
    run(&["analyse", "--games", "-"], "1. K@a1 1-0").fails(1, "give --variant king");
    run(&["analyse", "--games", "no such file"], "").fails(1, "cannot read");
    for flags in [
        ["--games", "-", "--brief"],
        ["--replies", "--json", "--brief"],
        ["--svg=a", "--batch", "-"],
    ] {
        run(&[&["analyse"], &flags[..]].concat(), "").fails(2, "cannot be used with");
    }
}

#[test]
fn the_diagram_has_the_best_move_and_replaces_only_another_one() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("été.svg");
    let flags = ["--svg", path.to_str().unwrap()];
    let position = |fen| Position::from_fen(fen, Rules::default()).unwrap();
    for (fen, mark) in [
        ("r3/4/4/Q3 w", r#"class="arrow next" transform="translate(10 70) rotate(-90.0)""#),
        ("4/4/4/4[QRNBqrnb] w", r#"class="ring next" cx="10" cy="70""#),
        ("4/4/4/q3 w", "0-1 elimination"),
    ] {
        let text = analyse(&position(fen), &flags, "").success();
        assert_eq!(text, analyse(&position(fen), &[], "").success());
        assert_has(&fs::read_to_string(&path).unwrap(), mark);
    }
    let (own, start) = (r#"<svg xmlns="http://www.w3.org/2000/svg"/>"#, position("r3/4/4/Q3 w"));
    fs::write(&path, own).unwrap();
    analyse(&start, &flags, "").fails(1, "--overwrite");
    let as_games = [&flags[..], &["--overwrite", "--games", flags[1]]].concat();
    analyse(&start, &as_games, "").fails(1, "two purposes");
    assert_eq!(fs::read_to_string(&path).unwrap(), own);
    analyse(&start, &[&flags[..], &["--overwrite", "--brief"]].concat(), "").success();
    assert_has(&fs::read_to_string(&path).unwrap(), "arrow next");
}
