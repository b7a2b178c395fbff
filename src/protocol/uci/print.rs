//! The text of the answers.

use std::fmt::{Display, Write};

use crate::protocol::options::Kind;
use crate::protocol::player::{SearchInfo, identity};
use crate::protocol::settings::Settings;
use crate::text::{counted, quote, spaced};
use crate::{Color, Ending, Position, Report, Score, Value};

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
fen                  print the position as FEN
legal [san]          list the legal moves, in coordinates or in SAN
status               say whether the game is over, and why
d                    draw the board
debug [on | off]     accepted and ignored; set RUST_LOG=debug for a log
xboard               switch to the XBoard protocol
help                 list the commands
quit                 exit";

pub(super) fn handshake(settings: &Settings) -> String {
    let [engine, author] = identity(settings.host.player());
    let mut text = format!("id name {engine}\nid author {author}\n");
    for (name, kind) in settings.offered() {
        let kind = match kind {
            Kind::Spin { default, min, max } => {
                format!("spin default {default} min {min} max {max}")
            }
            Kind::Combo { default, choices } => {
                format!("combo default {default} var {}", choices.join(" var "))
            }
            Kind::Check(default) => format!("check default {default}"),
            Kind::Button => "button".into(),
            Kind::Text(default) if !default.is_empty() => format!("string default {default}"),
            Kind::File | Kind::Text(_) => "string default <empty>".into(),
        };
        let _ = writeln!(text, "option name {name} type {kind}");
    }
    text + "uciok"
}

pub(super) fn error(cause: impl Display) -> String {
    format!("info string error: {cause:#}")
}

pub(super) fn skipped(words: &str) -> String {
    error(format_args!("unknown command {}; the rest of the line is read", quote(words)))
}

fn score(score: Score, shows_wdl: bool) -> String {
    let wdl = |shares| if shows_wdl { shares } else { "" };
    match (score, score.mate_in()) {
        (Score::Estimate(centipoints), _) => format!("cp {centipoints}"),
        (Score::Exact(Value::Win(_)), Some(moves)) => {
            format!("mate {moves}{}", wdl(" wdl 1000 0 0"))
        }
        (_, Some(moves)) => format!("mate {moves}{}", wdl(" wdl 0 0 1000")),
        (_, None) => format!("cp 0{}", wdl(" wdl 0 1000 0")),
    }
}

pub(super) fn info(report: &Report, shows_wdl: bool) -> String {
    let Report { depth, nodes, time, lines } = report;
    let speed = u128::from(*nodes) * 1_000_000 / time.as_micros().max(1);
    let lines = (1..).zip(lines).map(|(rank, (line_score, pv))| {
        let (score, time, pv) = (score(*line_score, shows_wdl), time.as_millis(), spaced(pv));
        format!("info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {time} pv {pv}")
    });
    lines.collect::<Vec<_>>().join("\n")
}

pub(super) fn progress(progress: &SearchInfo) -> String {
    let mut line = String::from("info");
    if let Some(depth) = progress.depth {
        let _ = write!(line, " depth {depth}");
    }
    if let Some(moves) = progress.mate {
        let _ = write!(line, " score mate {moves}");
    } else if let Some(centipoints) = progress.centipoints {
        let _ = write!(line, " score cp {centipoints}");
    }
    if !progress.pv.is_empty() {
        let _ = write!(line, " pv {}", spaced(&progress.pv));
    }
    line
}

pub(super) fn best_move(report: &Report, with_ponder: bool) -> String {
    match report.lines[0].1[..] {
        [best, reply, ..] if with_ponder => format!("bestmove {best} ponder {reply}"),
        ref line => format!("bestmove {}", line[0]),
    }
}

/// The `info` and `bestmove` lines of a finished game, for the player who is asked to move.
pub(super) fn game_over(
    position: &Position,
    ending: Ending,
    asked: Color,
    settings: &Settings,
) -> (String, String) {
    // Match runners that know no rules expect the first word. Fairyground shows only the second.
    let (value, [usual, claim]) = match ending.winner {
        Some(winner) if winner == asked => (Value::Win(0), ["0000", "win"]),
        Some(_) => (Value::Loss(0), ["(none)", "lose"]),
        None => (Value::Draw, ["(none)", "(none)"]),
    };
    let score = score(Score::Exact(value), settings.shows_wdl);
    let info = format!("info depth 0 score {score} nodes 0 time 0");
    if !settings.claims_result {
        return (info, format!("bestmove {usual}"));
    }
    let [white, black] = Color::ALL.map(|color| position.material(color));
    let number = position.move_number() - u32::from(position.turn() == Color::White);
    (
        format!(
            "{info}\ninfo string game over at move {number}: {ending}, {} to {black}",
            counted(white.into(), "point")
        ),
        format!("bestmove {claim}"),
    )
}
