//! Runs one `go`, while the commands that may interrupt it are watched for.

use std::io;

use super::parse::Go;
use super::print;
use crate::protocol::clock::{Clock, fixed_allowance};
use crate::protocol::host::Output;
use crate::protocol::inbox::{Inbox, Queue};
use crate::protocol::options::Settings;
use crate::protocol::search::{Search, stop_on_error};
use crate::{Color, Limits, Position, StopHandle};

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
    turn: Color,
    settings: &mut Settings,
    inbox: &Inbox,
    output: &Output,
) -> io::Result<Answer> {
    let stop = if go.ponder { StopHandle::pondering() } else { StopHandle::new() };
    let is_infinite = go.infinite && go.perft.is_none();
    let (watched, replies) = (stop.clone(), output.clone());
    inbox.watch(move |queue| react(queue, &watched, is_infinite, &replies));
    let last_line = match (go.perft, position.ending()) {
        (Some(depth), _) => {
            perft(position, depth, &stop, output).inspect(|_| stop.start_clock())?
        }
        (None, Some(ending)) => {
            let (info, best_move) = print::game_over(position, ending, turn, settings);
            output.say(info).map(|()| best_move)?
        }
        (None, None) => search(go, position, settings, &stop, output),
    };
    Ok(Answer { last_line, stop, is_infinite })
}

/// Acts on the commands that came after the `go`. Most stay in the queue, for the searches behind.
fn react(queue: &mut Queue, stop: &StopHandle, infinite: bool, output: &Output) {
    let is_endless = || infinite || stop.is_pondering();
    let ends_it = |name| name == "stop" || is_endless() && name == "quit";
    // If only the caller can end the wait, it must not be left waiting for us in turn.
    let overtaking = |queue: &Queue| {
        let reach = if is_endless() && !stop.is_stopped() { usize::MAX } else { 1 };
        let mut names = queue.uci_names().take(reach).take_while(|&name| !ends_it(name));
        names.position(|name| {
            name == "isready" || name == "ponderhit" && (reach == 1 || stop.is_pondering())
        })
    };
    while let Some(index) = overtaking(queue) {
        if queue.uci_names().nth(index) == Some("ponderhit") {
            stop.start_clock();
            // Behind another command, it may be meant for a later search too.
            if index > 0 {
                continue;
            }
        }
        let Some(message) = queue.remove(index) else { break };
        let command = message.as_uci();
        let report = (!command.skipped.is_empty()).then(|| print::skipped(command.skipped));
        let mut lines =
            report.into_iter().chain((command.name == "isready").then(|| "readyok".into()));
        if lines.any(|line| output.say(line).is_err()) {
            stop.stop();
        }
    }
    // A full queue hides any `stop` behind it, so a search with no end must not wait for one.
    if queue.uci_names().any(ends_it) || is_endless() && queue.is_full() {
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
) -> String {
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
    let shows_wdl = settings.shows_wdl;
    let search = Search {
        position,
        limits: &limits,
        stop,
        remark: &|text| stop_on_error(output.say(format_args!("info string {text}")), stop),
        on_report: &|report| stop_on_error(output.say(print::info(report, shows_wdl)), stop),
    };
    print::best_move(&search.run(settings).expect("the game is not over"), settings.ponder)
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
