//! What front ends build on: `api::call`, the protocol with no threads, set-ups and serde.

use std::sync::mpsc::{Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use chessquito::api::{Context, ROUTES, call};
use chessquito::protocol::{Host, Session, State};
use chessquito::{Engine, Limits, Move, Position, Rules, Setup, Solver, StopHandle, Value};
use serde_json::{Value as Json, from_value, json, to_value};

use crate::common::{assert_has, random_positions, rules};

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
    let request = r#"{"variant": "king", "quiet_limit": 1, "text": "K@a1"}"#;
    let mut context = Context::new(0);
    for &(route, searches) in ROUTES {
        let wanted = call(route, request, &mut context).err().map(|error| error.details.rules);
        assert_eq!(wanted, searches.then_some(Some(rules("king 1 1 free"))), "{route}");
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
    assert_eq!(tell("status").1, "");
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
