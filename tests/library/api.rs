//! What front ends build on: `api::call`, the protocol with no threads, set-ups and serde.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chessquito_api::{Context, ROUTES, call};
use chessquito_core::protocol::{Host, Session, State};
use chessquito_core::{
    Engine, Game, Limits, Move, Position, Rules, Setup, Solver, StopHandle, Value,
};
use serde_json::{Value as Json, from_value, json, to_value};

use chessquito_test_support::{assert_has, random_positions, rules};

#[test]
fn an_error_has_a_code_and_details_and_names_no_flag() {
    let cases = [
        (
            "game",
            json!({"moves": ["Q@a1", "Q@a1"]}),
            "occupied",
            json!({"ply": 2, "text": "Q@a1", "square": "a1"}),
        ),
        ("game", json!({"moves": ["T@a1"]}), "french-letters", json!({"ply": 1, "text": "T@a1"})),
        (
            "game",
            json!({"fen": "rr2/4/4/R3 w"}),
            "duplicate-piece",
            json!({"text": "rr2/4/4/R3 w", "color": "black", "piece": "rook"}),
        ),
        ("game", json!({"pawn_value": -1}), "bad-rule", json!({"rule": "PawnValue", "text": "-1"})),
        ("import", json!({"text": "1. Q@a1\n)"}), "bad-pgn", json!({"line": 2})),
        ("move", json!({"fen": "4/4/4/q3 w"}), "game-over", json!({"color": "black"})),
        ("dance", json!({}), "unknown-route", json!({})),
    ];
    for (route, request, code, details) in cases {
        let error =
            to_value(call(route, &request.to_string(), &mut Context::new(0)).unwrap_err()).unwrap();
        assert_eq!((&error["code"], &error["details"]), (&json!(code), &details), "{error}");
        assert!(!error["error"].as_str().unwrap().contains("--"), "{error}");
    }
}

#[test]
fn a_call_asks_for_a_book_and_answers_once_it_has_it() {
    let request =
        r#"{"variant": "king", "quiet_limit": 1, "text": "K@a1", "pair": ["K@a1", "K@b2"]}"#;
    let mut context = Context::new(0);
    for &(route, searches) in ROUTES {
        let wanted = call(route, request, &mut context).err().and_then(|error| error.details.rules);
        assert_eq!(wanted, searches.then_some(rules("king 1 1 free")), "{route}");
    }
    assert!(call("move", r#"{"quiet_limit": 1, "level": 19}"#, &mut context).is_ok());

    let most = Mutex::new(0f64);
    let solver = Solver::new(rules("king 1 1 free")).threads(2).on_progress(|share| {
        let mut most = most.lock().unwrap();
        *most = most.max(share);
    });
    context.engine.set_book(Some(Arc::new(solver.run().unwrap().book)));
    assert_eq!(*most.lock().unwrap(), 1.0);
    let analysis: Json =
        serde_json::from_str(&call("analyse", request, &mut context).unwrap()).unwrap();
    assert_eq!(from_value::<Value>(analysis).unwrap(), Value::Win(11));
}

#[test]
fn a_call_takes_its_seed_from_the_request_or_else_from_its_host() {
    let choose = |request, seed| call("move", request, &mut Context::new(seed)).unwrap();
    let moves: Vec<String> = (0..8).map(|seed| choose(r#"{"level": 0}"#, seed)).collect();
    assert!(moves.iter().any(|mv| *mv != moves[0]));
    assert_eq!(choose(r#"{"level": 0, "seed": 5}"#, 1), moves[5]);
}

#[test]
fn a_review_gives_its_reasons_in_the_language_and_for_the_player_of_the_request() {
    let reason = |mut request: Json| {
        request["fen"] = json!("r3/4/4/1Q2 w");
        request["moves"] = json!(["b1b4"]);
        let review = call("review", &request.to_string(), &mut Context::new(0)).unwrap();
        serde_json::from_str::<Json>(&review).unwrap()["moves"][0]["why"]["text"].clone()
    };
    let to_mover =
        [json!({}), json!({"language": "en", "player": "white"}), json!({"french": true})];
    for request in to_mover {
        assert_eq!(reason(request), "Your last piece can now be taken, on b4.");
    }
    assert_eq!(reason(json!({"player": "black"})), "White's last piece can now be taken, on b4.");
    assert_eq!(reason(json!({"language": "fr"})), "Ta dernière pièce peut être prise, en b4.");
    assert_eq!(
        reason(json!({"language": "fr", "player": "black"})),
        "La dernière pièce des Blancs peut être prise, en b4."
    );
}

#[test]
fn the_language_does_not_change_the_piece_letters_and_an_unknown_one_is_refused() {
    let mut context = Context::new(0);
    let game = call("game", r#"{"language": "fr", "moves": ["R@a1"]}"#, &mut context).unwrap();
    assert_eq!(serde_json::from_str::<Json>(&game).unwrap()["moves"][0]["piece"], "rook");
    for &(route, _) in ROUTES {
        let error = call(route, r#"{"language": "de"}"#, &mut context).unwrap_err();
        assert_eq!(error.code, "bad-request");
        assert_eq!(error.message, r#"the language must be en or fr, not "de""#);
    }
    let error = call("review", r#"{"player": "red"}"#, &mut context).unwrap_err();
    assert_eq!(error.code, "bad-request");
    assert!(error.message.contains(r#""red" is not one of white, black"#), "{error}");
}

struct Listener(Sender<String>);

impl Host for Listener {
    fn say(&self, lines: &str) -> std::io::Result<()> {
        self.0.send(lines.into()).map_err(std::io::Error::other)
    }

    fn random_seed(&self) -> u64 {
        1
    }
}

#[test]
fn a_session_on_one_thread_never_waits() {
    let (sender, heard) = channel();
    let mut session = Session::new(Engine::new(), Rules::default(), Listener(sender));
    let mut tell = |line: &str| {
        session.inbox().send(line);
        (session.run().unwrap(), heard.try_iter().collect::<Vec<_>>().join("\n"))
    };
    let (state, said) = tell("go infinite");
    assert!(state == State::Waiting && said.contains("mate 11") && !said.contains("bestmove"));
    assert_eq!(tell("isready").1, "readyok");
    assert_eq!(tell("status").1, "status ongoing");
    assert_eq!([tell("newgame").1, tell("status").1], ["", ""]);
    assert_eq!(tell("stop").1, "bestmove R@a1\nstatus ongoing");
    assert_has(&tell(&"x".repeat(70_000)).1, "longer than 64 KiB");
    assert_has(&tell("setoption name BookFile value Cargo.toml").1, "unsupported");
    tell("xboard");
    assert_eq!(tell("go").1, "move R@a1");
    assert_eq!(tell("quit").0, State::Ended);
    assert_eq!(tell("ping 1"), (State::Ended, String::new()));
}

#[test]
fn a_search_is_stopped_from_its_own_report_and_a_pondering_one_has_no_clock() {
    let start = Position::new(rules("queen 20 1 free"));
    let mut limits = Limits::default();
    limits.time = Some(Duration::ZERO);
    let stop = StopHandle::pondering();
    let report = Engine::new().search(&start, &limits, &stop, |report| {
        if report.depth == 5 {
            stop.stop();
        }
    });
    assert_eq!(report.unwrap().depth, 5);
}

#[test]
fn a_position_comes_back_from_a_setup_and_from_json() {
    for house in ["queen 5 1 free", "pawn 3 5 free", "king 20 1 first"] {
        for position in random_positions(rules(house), 30, 1) {
            assert_eq!(Setup::from(&position).position(position.rules()), Ok(position));
            let both = (position, position.legal_moves());
            assert_eq!(
                from_value::<(Position, Vec<Move>)>(to_value(&both).unwrap()).unwrap(),
                both
            );
        }
    }
}

#[test]
fn json_that_breaks_a_rule_is_refused() {
    let mut rules = to_value(Rules::default()).unwrap();
    let error = from_value::<Position>(json!({"rules": rules, "fen": "k3/4/4/K3 w"})).unwrap_err();
    assert_has(&error.to_string(), "the queen variant has no king");
    rules["quiet_limit"] = json!(0);
    assert_has(&from_value::<Rules>(rules).unwrap_err().to_string(), "from 1 to 20");
    assert!(from_value::<Value>(json!({"outcome": "win", "plies": null})).is_err());
}

fn answer(route: &str, request: Json) -> Json {
    let answer = call(route, &request.to_string(), &mut Context::new(0));
    answer
        .map_or_else(|error| to_value(error).unwrap(), |json| serde_json::from_str(&json).unwrap())
}

#[test]
fn a_set_up_is_a_start_or_has_its_cause() {
    let game = |places: [&str; 2], countdown| {
        let piece = |color, piece, place| json!({"color": color, "piece": piece, "place": place});
        let pieces = [piece("white", "queen", places[0]), piece("black", "rook", places[1])];
        let setup = json!({"pieces": pieces, "turn": "white", "countdown": countdown});
        answer("game", json!({"setup": setup, "quiet_limit": 10, "moves": ["Qb2"]}))
    };
    assert_eq!(game(["b1", "a4"], 3)["fen"], "r3/4/4/1Q2[] w - - 7 5");
    assert_eq!(game(["b1", "captured"], 3)["code"], "no-army");
    assert_eq!(game(["b1", "hand"], 3)["code"], "missing-piece");
    assert_eq!(game(["a1", "a1"], 3)["error"], "a1 has two pieces");
    assert_has(game(["b1", "e9"], 3)["error"].as_str().unwrap(), "\"e9\" is not a square");
    assert_has(game(["b1", "a4"], 11)["error"].as_str().unwrap(), "from 0 to 10, not 11");
}

#[test]
fn a_listed_game_has_the_rules_of_the_request_unless_it_names_its_variant() {
    let text = "r3/4/4/1B2 w\n\n[Variant \"chessquito\"]\n1. Q@a1 *\n\n1. R@a1 K@b2 *\n\n1. Q@a9 *";
    let asked =
        json!({"text": text, "variant": "pawn", "quiet_limit": 9, "king_placement": "first"});
    let games = answer("list", asked)["games"].take();
    let rules_of = |index: usize| {
        from_value::<chessquito_core::Rules>(answer("import", json!({"text": games[index]["pgn"]})))
            .unwrap()
            .essential()
    };
    assert_eq!(
        [0, 1, 2].map(rules_of),
        ["pawn 9 1 free", "queen 5 1 free", "king 5 1 free"].map(rules)
    );
    assert_eq!((&games[3]["code"], &games[3]["details"]["line"]), (&json!("bad-move"), &json!(8)));
    assert_eq!(answer("list", json!({"text": " "}))["code"], "no-game");
}

#[test]
fn an_export_loses_neither_the_record_nor_a_line() {
    let export = |text: &str, moves: &[&str], lines: &[&[&str]]| {
        let pgn =
            answer("export", json!({"text": text, "moves": moves, "lines": lines}))["pgn"].take();
        assert_eq!(answer("import", json!({"text": pgn}))["names"]["white"], "Zoé");
        pgn.as_str().unwrap().split_once("\n\n").unwrap().1.trim().to_owned()
    };
    let [open, resigned] =
        ["*", "1-0"].map(|result| format!("[White \"Zoé\"]\n1. Q@a1 {{Hm}} {result}"));
    assert_eq!(
        export(&open, &["Q@a1", "R@b2"], &[&["Q@a1", "N@b2"]]),
        "1. Q@a1 {Hm} 1... R@b2 (1... N@b2) *"
    );
    assert_eq!(export(&open, &["R@a1"], &[]), "1. R@a1 (1. Q@a1 {Hm}) *");
    assert_eq!(export(&open, &[], &[&["R@a1"]]), "{1. Q@a1 (Hm)} {1. R@a1} *");
    assert_eq!(
        export(&resigned, &["Q@a1"], &[&["Q@a1", "R@b2"]]),
        "1. Q@a1 {Hm} (1. Q@a1 R@b2) 1-0"
    );
    assert_eq!(export(&resigned, &["Q@a1", "R@b2"], &[]), "1. Q@a1 {Hm} {1-0} 1... R@b2 *");
    assert_eq!(answer("export", json!({"tags": [["A b", ""]]}))["code"], "bad-request");
    assert_eq!(answer("export", json!({"lines": [["Q@a1", "Q@a1"]]}))["code"], "occupied");
}

#[test]
fn an_export_has_the_game_as_its_main_line_and_every_line_of_its_record() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut line = || {
        let mut game = Game::new(Position::new(Rules::default()));
        for _ in 0..random.usize(1..6) {
            game.play(game.position().legal_moves()[random.usize(..2)]).unwrap();
        }
        game.moves().iter().map(ToString::to_string).collect::<Vec<_>>()
    };
    for _ in 0..100 {
        let (mut text, mut lines) = (json!(null), Vec::<Vec<String>>::new());
        for _ in 0..4 {
            let (main, side) = (line(), line());
            text = answer("export", json!({"text": text, "moves": main, "lines": [side]}))["pgn"]
                .take();
            let read = answer("import", json!({"text": text}));
            let moves = read["moves"].as_array().unwrap().iter().map(|mv| mv["move"].clone());
            assert_eq!(json!(Vec::from_iter(moves)), json!(main), "{text}");
            let mut all: Vec<Vec<String>> = serde_json::from_value(read["lines"].clone()).unwrap();
            all.push(main.clone());
            lines.extend([main, side]);
            assert!(lines.iter().all(|line| all.iter().any(|own| own.starts_with(line))), "{text}");
        }
    }
}

#[test]
fn the_variations_of_a_record_are_lines_and_an_export_does_not_repeat_them() {
    let lines = |text: &str| answer("import", json!({"text": text}))["lines"].take();
    let text =
        "1. Q@a1 (1. R@a1 {(1. N@a1)} R@b2 $2 (1... N@b2!?) 2. N@c3) R@d4 (1... T@b2) (Q@a1) *";
    let expected = json!([["R@a1", "N@b2"], ["R@a1", "R@b2", "N@c3"], ["Q@a1", "R@b2"]]);
    assert_eq!(lines(text), expected);
    assert_eq!(lines("1. Q@a1 (1. R@a1 oops (1... N@b2) 2. N@c3) *"), json!([["R@a1"]]));

    let export = json!({"text": text, "moves": ["Q@a1", "R@d4"], "lines": expected});
    assert_eq!(answer("export", export)["pgn"], answer("import", json!({"text": text}))["pgn"]);
}

#[test]
fn a_game_takes_names_and_any_result_that_a_record_can_have() {
    let names = json!({"white": "Zoé \"Z\"", "black": null});
    let ends = [
        "resignation",
        "time-forfeit",
        "illegal-move",
        "crash",
        "abandoned",
        "adjudication",
        "unknown",
    ];
    let wins = ends.map(|termination| ("0-1", termination));
    for (result, termination) in wins.into_iter().chain([("1/2-1/2", "agreement")]) {
        let asked = json!({"moves": ["Q@a1"], "names": names, "result": result, "termination": termination});
        let game = answer("import", json!({"text": answer("game", asked.clone())["pgn"]}));
        for key in ["names", "result", "termination"] {
            assert_eq!(game[key], asked[key]);
        }
    }
    assert_has(answer("game", json!({"result": "2-0"}))["error"].as_str().unwrap(), "not \"2-0\"");
}

#[test]
fn a_stop_ends_the_next_call_and_no_other() {
    let mut context = Context::new(0);
    let request = r#"{"moves": ["Q@a1", "Q@d4", "R@b1", "R@c4", "N@a3"]}"#;
    context.stop.stop();
    assert_eq!(call("analyse", request, &mut context).unwrap_err().code, "too-slow");
    assert!(call("analyse", request, &mut context).is_ok());
}
