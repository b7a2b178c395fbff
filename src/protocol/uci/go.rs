//! Runs one `go`, while the commands that may interrupt it are watched for.

use std::io;
use std::task::{Poll, ready};

use super::parse::Go;
use super::{board, print};
use crate::protocol::clock::{Clock, fixed_allowance};
use crate::protocol::host::Output;
use crate::protocol::inbox::{Inbox, Queue};
use crate::protocol::message::Message;
use crate::protocol::search::{Search, stop_on_error};
use crate::protocol::settings::Settings;
use crate::{Color, Game, Limits, Position, StopHandle};

/// A `go` that has yet to give its last line, for which it may need a book, `stop` or `ponderhit`.
pub(super) struct Running {
    go: Go,
    stop: StopHandle,
    is_infinite: bool,
    last_line: Option<String>,
}

impl Running {
    pub fn start(go: Go, position: Position, inbox: &Inbox, output: &Output) -> Self {
        let stop = if go.ponder { StopHandle::pondering() } else { StopHandle::new() };
        let is_infinite = go.infinite && go.perft.is_none();
        let (watched, replies) = (stop.clone(), output.clone());
        inbox.watch(move |queue| react(queue, &position, &watched, is_infinite, &replies));
        Self { go, stop, is_infinite, last_line: None }
    }

    /// Goes as far as it can, and is ready once it has given its last line.
    pub fn advance(
        &mut self,
        (game, turn): (&Game, Color),
        settings: &mut Settings,
        inbox: &Inbox,
        output: &Output,
    ) -> Poll<io::Result<()>> {
        let Self { go, stop, is_infinite, last_line } = self;
        let position = game.position();
        let line = match (last_line.take(), go.perft, position.ending()) {
            (Some(line), ..) => line,
            (None, Some(depth), _) => {
                perft(position, depth, stop, output).inspect(|_| stop.start_clock())?
            }
            (None, None, Some(ending)) => {
                let (info, best_move) = print::game_over(position, ending, turn, settings);
                output.say(info).map(|()| best_move)?
            }
            (None, None, None) => ready!(search(go, game, settings, stop, output))?,
        };
        if !stop.is_stopped() && (*is_infinite || stop.is_pondering()) {
            *last_line = Some(line);
            return Poll::Pending;
        }
        inbox.unwatch();
        Poll::Ready(output.say(line))
    }
}

/// Acts on the commands that came after the `go`. Most stay in the queue, for the searches behind.
fn react(
    queue: &mut Queue,
    position: &Position,
    stop: &StopHandle,
    infinite: bool,
    output: &Output,
) {
    let is_endless = || infinite || stop.is_pondering();
    let ends_it = |name: &str| name == "stop" || is_endless() && name == "quit";
    // If only the caller can end the wait, it must not be left waiting for us in turn.
    let overtaking = |queue: &Queue| {
        let is_waiting = is_endless() && !stop.is_stopped();
        let names = queue.messages().map(Message::uci_name);
        let names = names.take(if is_waiting { usize::MAX } else { 1 });
        let mut names = names.take_while(|name| !ends_it(name)).enumerate();
        let keeps_board = |ahead| {
            !queue.messages().take(ahead).any(|message| board::is_changed_by(&message.as_uci()))
        };
        let mut takes_questions = is_waiting;
        names.find(|&(index, name)| match name {
            "isready" => true,
            "ponderhit" => !is_waiting || stop.is_pondering(),
            _ if board::is_question(name) => {
                takes_questions = takes_questions && keeps_board(index);
                takes_questions
            }
            _ => false,
        })
    };
    while let Some((index, name)) = overtaking(queue) {
        if name == "ponderhit" {
            stop.start_clock();
            // Behind another command, it may be meant for a later search too.
            if index > 0 {
                continue;
            }
        }
        let Some(message) = queue.remove(index) else { break };
        let command = message.as_uci();
        let report = (!command.skipped.is_empty()).then(|| print::skipped(command.skipped));
        let answer = match name {
            "ponderhit" => None,
            "isready" => Some("readyok".into()),
            _ => Some(board::answer(&command, position).unwrap_or_else(print::error)),
        };
        if report.into_iter().chain(answer).any(|line| output.say(line).is_err()) {
            stop.stop();
        }
    }
    // A full queue hides any `stop` behind it, so a search with no end must not wait for one.
    if queue.holds_uci("stop") || is_endless() && (queue.holds_uci("quit") || queue.is_full()) {
        stop.stop();
    }
}

/// Prints the `info` lines, and returns the `bestmove` line.
fn search(
    go: &Go,
    game: &Game,
    settings: &mut Settings,
    stop: &StopHandle,
    output: &Output,
) -> Poll<io::Result<String>> {
    let side = game.position().turn() as usize;
    let clock =
        |remaining| Clock { remaining, increment: go.increment[side], moves_to_go: go.moves_to_go };
    let by_clock = go.time[side].map(|remaining| clock(remaining).allowance(settings.overhead));
    let fixed = go.move_time.map(|time| fixed_allowance(time, settings.overhead));
    let defaults = if go.infinite { settings.analysis_limits() } else { settings.limits() };
    let limits = Limits {
        depth: go.depth,
        nodes: go.nodes,
        mate: go.mate,
        time: by_clock.into_iter().chain(fixed).min(),
        infinite: go.infinite,
        candidates: go.candidates.clone(),
        ..defaults
    };
    let shows_wdl = settings.shows_wdl;
    let search = Search {
        game,
        limits: &limits,
        stop,
        remark: &|text| stop_on_error(output.say(format_args!("info string {text}")), stop),
        on_report: &|report| stop_on_error(output.say(print::info(report, shows_wdl)), stop),
        on_progress: &|progress| stop_on_error(output.say(print::progress(progress)), stop),
    };
    let report = ready!(search.run(settings))?.expect("the game is not over");
    Poll::Ready(Ok(print::best_move(&report, settings.ponder)))
}

/// Prints the count for each move, and returns the line with the total.
fn perft(
    position: &Position,
    depth: u32,
    stop: &StopHandle,
    output: &Output,
) -> io::Result<String> {
    let total = crate::protocol::perft::divide(position, depth, stop, |line| output.say(line))?;
    Ok(total.unwrap_or_else(|| "info string perft was stopped".into()))
}
