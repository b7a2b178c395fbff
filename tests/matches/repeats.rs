//! A repeated pair is no evidence, in any report.

use serde_json::{Value as Json, json};

use crate::arena::*;
use crate::common::*;

/// Depth 4 against depth 2, both repeatable, on these openings.
fn play_on(arena: &Arena, openings: &str, flags: &str) -> (Json, String) {
    arena.write("openings", openings);
    let command = format!("cmd={ENGINE}");
    let engines = ["--engine", &command, "depth=4", "--engine", &command, "depth=2"];
    arena.play(&engines, &format!("--openings openings {flags}"))
}

fn counted_pairs(json: &Json) -> u64 {
    let counts = json["pairings"][0]["counted_pairs"].as_array().unwrap();
    counts.iter().map(|count| count.as_u64().unwrap()).sum()
}

#[test]
fn more_games_on_one_opening_change_no_statistic() {
    let arena = Arena::new();
    let (once, _) = play_on(&arena, "R@b2 Q@c3", "--games 2 --sprt 0,20");
    let (often, report) = play_on(&arena, "R@b2 Q@c3", "--sprt 0,20 --html out.html");
    for figure in [
        "/pairings/0/elo",
        "/pairings/0/elo_error",
        "/pairings/0/los",
        "/pairings/0/stronger",
        "/pairings/0/counted_pairs",
        "/pairings/0/sprt/llr",
        "/pairings/0/sprt/accepted",
        "/standings/0/rating",
        "/standings/0/rating_error",
    ] {
        assert_eq!(once.pointer(figure).unwrap(), often.pointer(figure).unwrap(), "{figure}");
    }
    assert_eq!((games(&often).len(), counted_pairs(&often)), (102, 1));
    assert_eq!(often["pairings"][0]["sprt"]["out_of_new_pairs"], true);
    assert_has(&report, "undecided: it ran out of new pairs");
    for text in [report, arena.read("out.html")] {
        assert_has(&text, "The games repeat, so they cannot tell.");
        assert_has(&text, "a larger --opening-plies");
    }
}

#[test]
fn the_same_opening_in_another_order_is_a_repeat() {
    let openings = "R@b2 Q@c3 N@a1 B@d4\nN@a1 B@d4 R@b2 Q@c3";
    assert_eq!(counted_pairs(&play_on(&Arena::new(), openings, "--games 4").0), 1);
}

#[test]
fn an_sprt_plays_through_its_file_before_it_gives_up() {
    let openings = "R@b2 Q@c3\n".repeat(60) + "R@a1 Q@d4";
    assert_eq!(counted_pairs(&play_on(&Arena::new(), &openings, "--sprt 0,20").0), 2);
}

#[test]
fn with_enough_openings_level_10_is_accepted_over_level_5() {
    let (json, _) = Arena::new().play(&words(&[10, 5].map(at_level)), "--sprt 0,20 --depth 1");
    assert_eq!(json["pairings"][0]["sprt"]["accepted"], json!("H1"));
}
