//! `Limits.report`: checks its arguments, and has the session print them. Only numbers and moves get
//! that far, so no text of the caller's can reach the protocol.

use std::process;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Weak};

use chessquito::protocol::SearchInfo;
use chessquito::{Move, Position};
use pyo3::prelude::*;

use crate::arguments::{self, Argument, quoted, value_error, wrong_type};
use crate::waiting::receive;

/// No game is as long, so a `pv` is cut here.
const MAX_PV_PLIES: usize = 200;
/// The most that a `depth` or a `mate` may be. XBoard's scores for a mate must stay in range.
const MAX_DEPTH: u32 = 1_000_000;

/// What Python sends to the session during a search.
pub enum Reply {
    SearchInfo { progress: SearchInfo, printed: Sender<()> },
    Move(Move),
}

/// The way to the session, for one search.
pub struct Reporter {
    /// It is weak, so a `Limits` that is kept does not keep its search open.
    replies: Weak<Sender<Reply>>,
    process: u32,
}

impl Reporter {
    pub fn new(replies: &Arc<Sender<Reply>>) -> Self {
        Self { replies: Arc::downgrade(replies), process: process::id() }
    }

    /// Waits until the line is out, so that it survives a crash, and a flood takes no memory.
    pub fn print(&self, py: Python, progress: SearchInfo) -> PyResult<()> {
        // A forked child has no session to wait for.
        if process::id() != self.process {
            return Ok(());
        }
        let Some(replies) = self.replies.upgrade() else { return Ok(()) };
        let (printed, mut done) = mpsc::channel();
        let _ = replies.send(Reply::SearchInfo { progress, printed });
        receive(py, &mut done).map(drop)
    }
}

pub fn depth(given: Argument) -> PyResult<u32> {
    arguments::number("depth", given, 0..=MAX_DEPTH)
}

pub fn centipoints(given: Argument) -> PyResult<i32> {
    let score: f64 = given.extract().map_err(|_| wrong_type("score", "a number", given))?;
    if !score.is_finite() || score.abs() > f64::from(i32::MAX) {
        let (most, given) = (i32::MAX, quoted(given));
        return Err(value_error(format!(
            "score must be from -{most} to {most}, not {given}; for a sure win or loss, give mate"
        )));
    }
    Ok(score.round() as i32)
}

pub fn mate(given: Argument) -> PyResult<i32> {
    let moves: i32 =
        given.extract().map_err(|_| wrong_type("mate", "a whole number of moves", given))?;
    if !(1..=MAX_DEPTH).contains(&moves.unsigned_abs()) {
        return Err(value_error(format!(
            "mate must be from 1 to {MAX_DEPTH} moves, or negative for a loss, not {moves}"
        )));
    }
    Ok(moves)
}

/// An illegal move in coordinates is passed on. Like a false score, it is for the exam to point
/// out, and should not cost the engine its game.
pub fn pv(mut position: Position, given: Argument) -> PyResult<Vec<Move>> {
    let items =
        arguments::items("pv", given).map_err(|_| wrong_type("pv", "a list of moves", given))?;
    let mut line = Vec::new();
    for item in items.take(MAX_PV_PLIES) {
        let item = item?;
        let subject = format!("move {} of the pv", line.len() + 1);
        let text: &str =
            item.extract().map_err(|_| wrong_type(&subject, "a Move or its text", &item))?;
        let mv = match (position.parse_move(text), text.parse()) {
            (Ok(mv), _) | (Err(_), Ok(mv)) => mv,
            (Err(cause), Err(_)) => {
                return Err(value_error(format!("{subject}, {}: {cause}", quoted(&item))));
            }
        };
        position = position.play(mv).unwrap_or(position);
        line.push(mv);
    }
    Ok(line)
}
