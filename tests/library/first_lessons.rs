//! The exercises of the first lessons, through the API.

use chessquito_api::{Context, Error, call};
use serde_json::{Value as Json, json};

const PIECES: [&str; 6] = ["rook", "bishop", "queen", "king", "knight", "pawn"];
const IDEAS: [&str; 5] = ["safe", "dearest", "check", "mate", "count"];

fn ask(lesson: &str, exercise: usize, moves: &[&str]) -> Result<Json, Error> {
    let request = json!({"lesson": lesson, "exercise": exercise, "moves": moves});
    // They need no book.
    let mut context = Context::with_engine(chessquito_core::Engine::without_built_in_books(), 0);
    Ok(serde_json::from_str(&call("lesson", &request.to_string(), &mut context)?).unwrap())
}

#[test]
fn the_hints_lead_to_the_star_and_take_every_piece() {
    for (piece, goal, exercise) in PIECES.iter().flat_map(|piece| {
        ["star", "take"]
            .into_iter()
            .flat_map(move |goal| (1..=3).map(move |number| (piece, goal, number)))
    }) {
        let lesson = format!("{piece}-{goal}");
        let (mut state, mut moves) = (ask(&lesson, exercise, &[]).unwrap(), Vec::new());
        while state["progress"] == "going" {
            moves.push(state["hint"].as_str().unwrap().to_owned());
            state =
                ask(&lesson, exercise, &Vec::from_iter(moves.iter().map(String::as_str))).unwrap();
        }
        assert!(
            state["progress"] == "done" && (1..=5).contains(&moves.len()),
            "{lesson} {exercise}"
        );
        let [own, enemies @ ..] = &state["position"]["pieces"].as_array().unwrap()[..] else {
            panic!()
        };
        assert_eq!(own["piece"], *piece);
        assert!(enemies.iter().all(|enemy| enemy["place"] == "captured"));
        assert!(if goal == "star" { own["place"] == state["star"] } else { !enemies.is_empty() });
    }
}

#[test]
fn each_idea_takes_exactly_the_moves_that_show_it() {
    let right = [
        ["b2d1 b2d3", "b2a1 b2c1 b2a3", "a1b1 a1c1 a1a2 a1a3 a1c3"],
        ["b2b4", "b2d4", "b2d1"],
        ["b1d1 b1b4", "b1a2 b1d3", "c1b3"],
        ["d1d4", "b4b1", "d1c3"],
        [
            "a1b1 a1c1 a1d1 a1a2 a1b2 a1a3 a1c3 a1a4 a1d4",
            "a1a4",
            "a1b1 a1c1 a1a2 a1b2 a1c3 a1d4 d1c2 d1b3 d1a4",
        ],
    ];
    for (lesson, right) in IDEAS.into_iter().zip(right) {
        for (exercise, right) in (1..).zip(right) {
            let start = ask(lesson, exercise, &[]).unwrap();
            let mut taken = Vec::new();
            for mv in start["position"]["legal"].as_array().unwrap() {
                let mv = mv["move"].as_str().unwrap();
                let state = ask(lesson, exercise, &[mv]).unwrap();
                if state["progress"] == "done" {
                    taken.push(mv);
                } else if matches!(lesson, "safe" | "mate") {
                    assert_ne!(state["arrows"], json!([]), "{lesson} {exercise}: {mv} is refuted");
                }
            }
            assert_eq!(taken.join(" "), right, "{lesson} {exercise}");
        }
    }
}

#[test]
fn an_illegal_move_and_an_unknown_lesson_are_refused() {
    assert_eq!(ask("rook-star", 1, &["a1b2"]).unwrap_err().code, "out-of-reach");
    assert_eq!(ask("rook-star", 1, &["a1a4", "a4a1"]).unwrap_err().code, "game-over");
    for (lesson, exercise) in [("rook-star", 0), ("rook-star", 4), ("castle", 1)] {
        assert_eq!(ask(lesson, exercise, &[]).unwrap_err().code, "no-lesson");
    }
}
