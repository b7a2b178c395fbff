//! `chessquito analyse`: the value of a position and of each of its moves.

use std::path::PathBuf;

use anyhow::Result;
use serde::Serialize;

use super::shared::{BookArgs, PositionArgs, ValueJson, say};
use super::{batch, words};
use crate::engine::{Engine, MoveValue};
use crate::rules::{Move, Position, Value};

#[derive(clap::Args)]
pub(super) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Give only the value and the best move, which is much faster
    #[arg(long)]
    brief: bool,
    /// Read a FEN or a move list from each line ("-" is stdin), and print a JSON object for each
    #[arg(long, value_name = "FILE", conflicts_with_all = ["fen", "moves"])]
    batch: Option<PathBuf>,
    /// The threads for --batch [default: all cores]
    #[arg(long, value_name = "N", requires = "batch", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let books = args.book.open()?;
    if let Some(path) = &args.batch {
        return batch::run(path, args.position.reading(), books, args.brief, args.threads);
    }
    let position = *args.position.game()?.position();
    let mut engine = books.engine(position.rules())?;
    Ok(say(if args.json {
        serde_json::to_string(&Answer::new(&mut engine, &position, args.brief))?
    } else {
        text(&mut engine, &position, args.brief)
    })?)
}

/// The JSON of one position.
#[derive(Serialize)]
pub(super) struct Answer {
    variant: &'static str,
    fen: String,
    status: &'static str,
    check: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    result: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reason: Option<&'static str>,
    #[serde(flatten)]
    value: ValueJson,
    bestmove: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pv: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves: Option<Vec<MoveJson>>,
}

#[derive(Serialize)]
pub(super) struct MoveJson {
    r#move: String,
    san: String,
    #[serde(flatten)]
    value: ValueJson,
}

impl MoveJson {
    pub fn new(position: &Position, valued: MoveValue) -> Self {
        Self {
            r#move: valued.mv.to_string(),
            san: words::san(position, valued.mv),
            value: valued.value.into(),
        }
    }
}

impl Answer {
    pub fn new(engine: &mut Engine, position: &Position, brief: bool) -> Self {
        let analysis = (!brief).then(|| engine.analyse(position));
        let (value, best) = match &analysis {
            Some(analysis) => (analysis.value, analysis.pv.first().copied()),
            None => value_and_move(engine, position),
        };
        let ending = position.ending();
        let as_json = |&valued| MoveJson::new(position, valued);
        Self {
            variant: position.rules().variant().name(),
            fen: position.fen(),
            status: if ending.is_some() { "finished" } else { "ongoing" },
            check: position.in_check(),
            result: ending.map(|ending| ending.result()),
            reason: ending.map(|ending| ending.reason.name()),
            value: value.into(),
            bestmove: best.map(|mv| mv.to_string()),
            pv: analysis.as_ref().map(|analysis| analysis.pv.iter().map(Move::to_string).collect()),
            moves: analysis.as_ref().map(|analysis| analysis.moves.iter().map(as_json).collect()),
        }
    }
}

fn value_and_move(engine: &mut Engine, position: &Position) -> (Value, Option<Move>) {
    match engine.best_move(position) {
        Some(best) => (best.value, Some(best.mv)),
        None => (engine.value(position), None),
    }
}

fn text(engine: &mut Engine, position: &Position, brief: bool) -> String {
    let mut parts =
        vec![format!("{}\nRules: {}\nFen: {position}", position.diagram(), position.rules())];
    if let Some(ending) = position.ending() {
        parts.push(words::ending(position, ending));
    } else if brief {
        let (value, best) = value_and_move(engine, position);
        parts.push(format!(
            "{}.\nBest move: {}",
            words::verdict(position, value),
            words::line(position, best.as_slice())
        ));
    } else {
        let analysis = engine.analyse(position);
        let (verdict, line) =
            (words::verdict(position, analysis.value), words::line(position, &analysis.pv));
        parts.push(format!("{verdict}.\nBest line: {line}"));
        if position.is_placing() {
            parts.push(words::drop_maps(position, &analysis.moves));
        }
        let row = |&MoveValue { mv, value }| {
            format!(
                "\n  {:<6} {mv}  {}",
                words::san(position, mv),
                words::tinted(&value.to_string(), value.outcome())
            )
        };
        let rows: String = analysis.moves.iter().map(row).collect();
        parts.push(format!("{}'s moves, with the plies to the end:{rows}", position.turn()));
    }
    parts.join("\n\n")
}
