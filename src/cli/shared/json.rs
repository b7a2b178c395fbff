//! The JSON of the subcommands, which the board's API gives too. Scripts rely on every key.

use serde_json::{Value as Json, json};

use crate::engine::puzzle::Puzzle;
use crate::engine::review::{Review, Verdict};
use crate::engine::{Analysis, MoveValue};
use crate::notation::pgn::Record;
use crate::rules::{Color, Move, Position, Value};

/// The keys of several objects in one.
pub(in crate::cli) fn merged(objects: impl IntoIterator<Item = Json>) -> Json {
    let entries = objects.into_iter().flat_map(|object| match object {
        Json::Object(entries) => entries,
        _ => Default::default(),
    });
    Json::Object(entries.collect())
}

pub(in crate::cli) fn value(value: Value) -> Json {
    json!({"outcome": value.outcome().name(), "plies": value.plies()})
}

fn line(moves: &[Move]) -> Json {
    moves.iter().map(Move::to_string).collect()
}

fn valued_move(position: &Position, valued: &MoveValue) -> Json {
    merged([
        json!({"move": valued.mv.to_string(), "san": position.san(valued.mv).ok()}),
        value(valued.value),
    ])
}

pub(in crate::cli) fn valued_moves(position: &Position, moves: &[MoveValue]) -> Json {
    moves.iter().map(|valued| valued_move(position, valued)).collect()
}

/// A position, with its value and best move alone.
pub(in crate::cli) fn brief(position: &Position, worth: Value, best: Option<Move>) -> Json {
    let state = match position.ending() {
        Some(ending) => {
            json!({"status": "finished", "result": ending.result(), "reason": ending.reason.name()})
        }
        None => json!({"status": "ongoing"}),
    };
    let setting = json!({"variant": position.rules().variant().name(), "fen": position.fen()});
    let choice = json!({"bestmove": best.map(|mv| mv.to_string())});
    merged([setting, state, json!({"check": position.in_check()}), value(worth), choice])
}

/// A position, with the value of every move.
pub fn analysis(position: &Position, analysis: &Analysis) -> Json {
    let details =
        json!({"pv": line(&analysis.pv), "moves": valued_moves(position, &analysis.moves)});
    merged([brief(position, analysis.value, analysis.pv.first().copied()), details])
}

/// A game, with the grade of every move.
pub fn review(record: &Record, review: &Review) -> Json {
    let moves = (1..).zip(&review.0).map(|(ply, verdict)| {
        let Verdict { position, played, best } = verdict;
        let grade = json!({"grade": verdict.grade().name(), "best": best.mv.to_string(), "best_value": value(best.value)});
        merged([json!({"ply": ply, "color": position.turn().name()}), valued_move(position, played), grade])
    });
    let start = record.game.start();
    json!({
        "white": record.tag("White"),
        "black": record.tag("Black"),
        "variant": start.rules().variant().name(),
        "fen": start.fen(),
        "result": record.result(),
        "reason": record.game.position().ending().map(|ending| ending.reason.name()),
        "moves": moves.collect::<Json>(),
        "turning_point": review.turning_point().map(|index| index + 1),
        "accuracy": {"white": review.accuracy(Color::White), "black": review.accuracy(Color::Black)},
    })
}

/// A puzzle, with its solution.
pub fn puzzle(Puzzle { position, solution }: &Puzzle) -> Json {
    let answer = json!({"san": position.san(solution[0]).ok(), "pv": line(solution)});
    merged([brief(position, Value::Win(solution.len() as u8), Some(solution[0])), answer])
}
