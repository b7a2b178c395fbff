//! `chessquito analyse`: the value of a position and of each of its moves.

use std::path::PathBuf;

use anyhow::Result;
use chessquito_core::{Engine, MoveValue, Position};
use chessquito_host::{BookArgs, PositionArgs, say, to_json};

use super::answer::{answer, value_and_move};
use super::{batch, words};

const TABLE_MEMORY_HELP: &str = "The most memory for the tables that speed up a batch, or 0 for none \
    [default: 200; with --table, 600, or 1200 for pawn]";

#[derive(clap::Args)]
#[command(mut_arg("table_memory", |arg| arg.help(TABLE_MEMORY_HELP)))]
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
    #[command(flatten)]
    batch_flags: batch::Flags,
    #[command(flatten)]
    book: BookArgs,
    #[command(flatten)]
    position: PositionArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    if let Some(path) = &args.batch {
        return batch::run(path, args.position.reading(), &args.book, args.brief, args.batch_flags);
    }
    let books = args.book.open()?;
    let position = *args.position.game()?.position();
    let mut engine = books.engine(position.rules())?;
    Ok(say(if args.json {
        to_json(&answer(&mut engine, &position, args.brief))
    } else {
        text(&mut engine, &position, args.brief)
    })?)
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
                position.san_of_legal(mv),
                words::tinted(&value.to_string(), value.outcome())
            )
        };
        let rows: String = analysis.moves.iter().map(row).collect();
        parts.push(format!("{}'s moves, with the plies to the end:{rows}", position.turn()));
    }
    parts.join("\n\n")
}
