//! The text of the answers.

use std::fmt::Write;

use crate::protocol::host::NAME;
use crate::protocol::options::{self, Kind};
use crate::text::spaced;
use crate::{Position, Report, Rules, Score, Value};

pub(super) const HELP: &str = "\
uci                  name the engine and list its options
isready              answer readyok
setoption name NAME value VALUE   set an option
newgame [VARIANT]    empty the board; the variants are queen, pawn and king
ucinewgame           empty the board
position [startpos | fen FEN] [placement Q@a1 ...] [moves a1a2 ...]   set the board
go [LIMIT ...]       search: depth, nodes, movetime, wtime, btime, winc, binc, movestogo, mate, infinite, ponder, searchmoves
go perft N           count the lines of N plies
stop                 end every search asked for so far
ponderhit            start the clock of a ponder search
legal                list the legal moves
status               say whether the game is over, and why
d                    draw the board
debug [on | off]     accepted and ignored; set RUST_LOG=debug for a log
xboard               switch to the XBoard protocol
help                 list the commands
quit                 exit";

pub(super) fn handshake(rules: Rules) -> String {
    let mut text = format!("id name {NAME}\nid author the ChessQuito developers\n");
    for (name, kind) in options::all(rules) {
        let kind = match kind {
            Kind::Spin { default, min, max } => {
                format!("spin default {default} min {min} max {max}")
            }
            Kind::Combo { default, choices } => {
                format!("combo default {default} var {}", choices.join(" var "))
            }
            Kind::Check(default) => format!("check default {default}"),
            Kind::Button => "button".into(),
            Kind::File => "string default <empty>".into(),
        };
        let _ = writeln!(text, "option name {name} type {kind}");
    }
    text + "uciok"
}

pub(super) fn status(position: &Position) -> String {
    match position.ending() {
        Some(ending) => format!("status {ending}"),
        None if position.in_check() => "status ongoing check".into(),
        None => "status ongoing".into(),
    }
}

fn score(score: Score) -> String {
    match (score, score.mate_in()) {
        (Score::Estimate(centipoints), _) => format!("cp {centipoints}"),
        (Score::Exact(Value::Win(_)), Some(moves)) => format!("mate {moves} wdl 1000 0 0"),
        (_, Some(moves)) => format!("mate {moves} wdl 0 0 1000"),
        (_, None) => "cp 0 wdl 0 1000 0".into(),
    }
}

pub(super) fn info(report: &Report) -> String {
    let Report { depth, nodes, time, lines } = report;
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    let lines = (1..).zip(lines).map(|(rank, (line_score, pv))| {
        let (score, time, pv) = (score(*line_score), time.as_millis(), spaced(pv));
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {pv}")
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn best_move(report: &Report, with_ponder: bool) -> String {
    match report.lines[0].1[..] {
        [best, reply, ..] if with_ponder => format!("bestmove {best} ponder {reply}"),
        ref line => format!("bestmove {}", line[0]),
    }
}

/// The `info` and `bestmove` lines of a finished game, as match runners that know no rules expect.
pub(super) fn game_over(position: &Position) -> (String, String) {
    let value = match position.ending().and_then(|ending| ending.winner) {
        Some(winner) if winner == position.turn() => Value::Win(0),
        Some(_) => Value::Loss(0),
        None => Value::Draw,
    };
    let best = if value > Value::Draw { "0000" } else { "(none)" };
    (
        format!("info depth 0 score {} nodes 0 time 0", score(Score::Exact(value))),
        format!("bestmove {best}"),
    )
}
