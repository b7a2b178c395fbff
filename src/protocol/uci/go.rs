//! Runs one `go`, while the commands that may interrupt it are watched for.

use std::io;

use super::parse::Go;
use super::print;
use crate::protocol::clock::{Clock, fixed_allowance};
use crate::protocol::host::Output;
use crate::protocol::inbox::{Inbox, Queue};
use crate::protocol::options::Settings;
use crate::{Limits, Position, StopHandle};

/// A search that has ended, and whose last line may have to wait for `stop` or `ponderhit`.
pub(super) struct Answer {
    last_line: String,
    stop: StopHandle,
    is_infinite: bool,
}

impl Answer {
    pub fn is_due(&self) -> bool {
        self.stop.is_stopped() || !(self.is_infinite || self.stop.is_pondering())
    }

    pub fn give(self, inbox: &Inbox, output: &Output) -> io::Result<()> {
        inbox.unwatch();
        output.say(self.last_line)
    }
}

pub(super) fn run(
    go: Go,
    position: &Position,
    settings: &mut Settings,
    inbox: &Inbox,
    output: &Output,
) -> io::Result<Answer> {
    let stop = if go.ponder { StopHandle::pondering() } else { StopHandle::new() };
    let is_infinite = go.infinite && go.perft.is_none();
    let (watched, replies) = (stop.clone(), output.clone());
    inbox.watch(move |queue| react(queue, &watched, is_infinite, &replies));
    let last_line = match go.perft {
        Some(depth) => perft(position, depth, &stop, output).inspect(|_| stop.start_clock())?,
        None => search(go, position, settings, &stop, output)?,
    };
    Ok(Answer { last_line, stop, is_infinite })
}

/// Acts on the commands that came after the `go`. Most stay in the queue, for the searches behind.
fn react(queue: &mut Queue, stop: &StopHandle, infinite: bool, output: &Output) {
    if queue.keywords().any(|keyword| keyword == "ponderhit") {
        stop.start_clock();
    }
    while matches!(queue.keywords().next(), Some("isready" | "ponderhit")) {
        let asks = queue.pop().is_some_and(|message| message.keyword == "isready");
        if asks && output.say("readyok").is_err() {
            stop.stop();
        }
    }
    // A full queue hides any `stop` behind it, so a search with no end must not wait for one.
    let is_endless = infinite || stop.is_pondering();
    let ends_it = |keyword| keyword == "stop" || is_endless && keyword == "quit";
    if queue.keywords().any(ends_it) || is_endless && queue.is_full() {
        stop.stop();
    }
}

/// Prints the `info` lines, and returns the `bestmove` line.
fn search(
    go: Go,
    position: &Position,
    settings: &mut Settings,
    stop: &StopHandle,
    output: &Output,
) -> io::Result<String> {
    let side = position.turn() as usize;
    let clock =
        |remaining| Clock { remaining, increment: go.increment[side], moves_to_go: go.moves_to_go };
    let by_clock = go.time[side].map(|remaining| clock(remaining).allowance(settings.overhead));
    let fixed = go.move_time.map(|time| fixed_allowance(time, settings.overhead));
    let defaults = settings.limits();
    let limits = Limits {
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
        && let Some(advice) = settings.book_advice(position.rules(), &limits)
    {
        output.say(format_args!("info string {advice}"))?;
    }
    let report = settings.engine.search(position, &limits, stop, |report| {
        // The line that ends the search meets the same error, and reports it.
        if output.say(print::info(report)).is_err() {
            stop.stop();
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
    stop: &StopHandle,
    output: &Output,
) -> io::Result<String> {
    let should_stop = || stop.is_stopped();
    let total =
        crate::protocol::perft::divide(position, depth, &should_stop, |line| output.say(line))?;
    Ok(total.unwrap_or_else(|| "info string perft was stopped".into()))
}
