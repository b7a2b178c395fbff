//! Runs one `go`, while the commands that may interrupt it are watched for.

use std::io;
use std::sync::Arc;

use super::parse::Go;
use super::print;
use crate::engine::Request;
use crate::protocol::inbox::{Inbox, Queue};
use crate::protocol::{Output, Settings};
use crate::rules::Position;
use crate::search::clock::{Clock, Control, fixed_allowance};

pub(super) fn run(
    go: Go,
    position: &Position,
    settings: &mut Settings,
    inbox: &Inbox,
    output: &Output,
) -> io::Result<()> {
    let control = Arc::new(Control::default());
    if !go.ponder {
        control.start_clock();
    }
    let infinite = go.infinite && go.perft.is_none();
    let watcher = {
        let (control, output) = (Arc::clone(&control), output.clone());
        move |queue: &mut Queue| react(queue, &control, infinite, &output)
    };
    let last_line = inbox.watching(watcher, || {
        if let Some(depth) = go.perft {
            return perft(position, depth, &control, output);
        }
        let best_move = search(go, position, settings, &control, output)?;
        inbox.wait_until(|| control.is_stopped() || !(infinite || control.is_pondering()));
        Ok(best_move)
    })?;
    output.say(last_line)
}

/// Acts on the commands that came after the `go`. Most stay in the queue, for the searches behind.
fn react(queue: &mut Queue, control: &Control, infinite: bool, output: &Output) {
    if queue.keywords().any(|keyword| keyword == "ponderhit") {
        control.start_clock();
    }
    while matches!(queue.keywords().next(), Some("isready" | "ponderhit")) {
        let asks = queue.pop().is_some_and(|message| message.keyword == "isready");
        if asks && output.say("readyok").is_err() {
            control.stop();
        }
    }
    // A full queue hides any `stop` behind it, so a search with no end must not wait for one.
    let is_endless = infinite || control.is_pondering();
    let ends_it = |keyword| keyword == "stop" || is_endless && keyword == "quit";
    if queue.keywords().any(ends_it) || is_endless && queue.is_full() {
        control.stop();
    }
}

/// Prints the `info` lines, and returns the `bestmove` line.
fn search(
    go: Go,
    position: &Position,
    settings: &mut Settings,
    control: &Control,
    output: &Output,
) -> io::Result<String> {
    let side = position.turn() as usize;
    let clock =
        |remaining| Clock { remaining, increment: go.increment[side], moves_to_go: go.moves_to_go };
    let by_clock = go.time[side].map(|remaining| clock(remaining).allowance(settings.overhead));
    let fixed = go.move_time.map(|time| fixed_allowance(time, settings.overhead));
    let defaults = settings.request();
    let request = Request {
        depth: go.depth,
        nodes: go.nodes,
        mate: go.mate,
        time: by_clock.into_iter().chain(fixed).min(),
        infinite: go.infinite,
        candidates: go.candidates,
        analysing: defaults.analysing || go.infinite,
        ..defaults
    };
    if position.ending().is_none()
        && let Some(advice) = settings.book_advice(position.rules(), &request)
    {
        output.say(format_args!("info string {advice}"))?;
    }
    let report = settings.engine.think(position, &request, control, &mut |report| {
        // The line that ends the search meets the same error, and reports it.
        if output.say(print::info(report)).is_err() {
            control.stop();
        }
    });
    match report {
        Some(report) => Ok(print::best_move(&report, settings.ponder)),
        None => {
            let (info, best_move) = print::game_over(position);
            output.say(info).map(|()| best_move)
        }
    }
}

/// Prints the count for each move, and returns the line with the total.
fn perft(
    position: &Position,
    depth: u32,
    control: &Control,
    output: &Output,
) -> io::Result<String> {
    let should_stop = || control.is_stopped();
    let total =
        crate::protocol::perft::divide(position, depth, &should_stop, |line| output.say(line))?;
    Ok(total.unwrap_or_else(|| "info string perft was stopped".into()))
}
