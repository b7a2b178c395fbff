//! What an engine prints is credited only to the move that it is about.

use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

fn searches(json: &Json) -> impl Iterator<Item = &Json> {
    let all = games(json).iter().flat_map(|game| game["searches"].as_array().unwrap());
    all.filter(|search| !search.is_null())
}

#[test]
fn a_line_that_comes_after_the_move_is_not_taken_for_the_next_ones() {
    let arena = Arena::new();
    let play = |misdeed| {
        let (json, _) = arena.replay(&[&mock(misdeed), &mock("none")], "--games 4 --log talk");
        let sent = |command| arena.read("talk").matches(&format!("#3 > {command}")).count();
        (json, sent("isready"), sent("go"))
    };
    let (sound, syncs, goes) = play("none");
    assert!(syncs == 4 + 1 && goes > 12, "each game, and the first move: {syncs}, {goes}");
    for misdeed in ["late-line", "late-move"] {
        let (json, syncs, goes) = play(misdeed);
        assert_eq!(json["games"], sound["games"], "{misdeed}");
        assert_eq!(syncs, goes, "{misdeed}");
        assert_has(json["warnings"][0].as_str().unwrap(), "after it had moved");
    }
}

#[test]
fn a_move_that_is_not_the_first_of_its_line_has_no_score_and_is_counted() {
    let (arena, other) = (Arena::new(), mock("other-pv"));
    let (json, report) = arena.play(&[&other, &other], "--games 2 --accuracy");
    let mismatches = searches(&json).filter(|search| search["pv_move"].is_string()).count();
    assert!(mismatches > 8);
    assert!(searches(&json).all(|search| search["pv_move"].is_null() != search["cp"].is_null()));
    let counted = |engine: usize| json["accuracy"][engine]["claims"]["pv_mismatches"].as_u64();
    assert_eq!(counted(0).unwrap() + counted(1).unwrap(), mismatches as u64);
    assert_has(&report, "Moves that were not the first of their line: ");

    let checked = arena.run(&["check", &other], "--variant queen").fails(1, "tests failed: 1");
    assert_has(&checked.stdout, "FAIL  plays the first move of its \"pv\"");
    assert_has(&checked.stdout, " of 90 answers, \"bestmove\" was another move");
}

#[test]
fn our_engine_plays_the_first_move_of_its_line_at_every_level() {
    let engines = [0, 7, 19, 20].map(at_level);
    let (json, _) = Arena::new().play(&words(&engines), "--games 6 --depth 6");
    assert!(searches(&json).all(|search| search["cp"].is_i64() || search["mate"].is_i64()));
    assert_eq!(json["warnings"], json!([]));
}

#[test]
fn a_mate_in_the_pgn_counts_down_the_plies_of_a_perfect_game() {
    let arena = Arena::new();
    let flags = "--games 2 --depth 12 --opening-plies 0 --pgn out.pgn";
    let (json, _) = arena.play(&[ENGINE, ENGINE], flags);
    assert_eq!(moves(&games(&json)[0]).len(), 20);
    let pgn = arena.read("out.pgn");
    let scores = pgn.split('{').skip(1).map(|comment| comment.split('/').next().unwrap());
    let expected = (1..=20).rev().map(|plies| format!("{}M{plies}", ["+", "-"][plies % 2]));
    assert_eq!(Vec::from_iter(scores.take(20)), Vec::from_iter(expected));
}
