//! The answer of `analyse` for one position, alone or in a batch.

use chessquito_api as api;
use chessquito_core::{Engine, Move, Position, Value};

/// How much a batch says of each position.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Detail {
    Brief,
    Moves,
    Replies,
}

pub(super) fn answer(engine: &mut Engine, position: &Position, brief: bool) -> api::Analysis {
    if brief {
        let (value, best) = value_and_move(engine, position);
        api::Analysis::brief(position, value, best)
    } else {
        api::Analysis::new(position, &engine.analyse(position))
    }
}

fn value_and_move(engine: &mut Engine, position: &Position) -> (Value, Option<Move>) {
    match engine.best_move(position) {
        Some(best) => (best.value, Some(best.mv)),
        None => (engine.value(position), None),
    }
}
