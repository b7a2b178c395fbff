//! The flags, and the way from them to the answer.

use std::path::PathBuf;

use anyhow::Result;
use chessquito_core::svg;
use chessquito_host::{BookArgs, FileArgs, OutputKind, PositionArgs, Signature, say, to_json};

use super::answer::{Detail, answer};
use super::figures::Figures;
use super::games::Games;
use super::{batch, text};

const DIAGRAM: OutputKind =
    OutputKind { name: "a diagram of ours", signature: Signature::Opening(svg::OPENING) };

const TABLE_MEMORY_HELP: &str = "The most memory for the tables that speed up a batch, or 0 for none \
    [default: 200; with --table, 600, or 1200 for pawn]";

#[derive(clap::Args)]
#[command(mut_arg("table_memory", |arg| arg.help(TABLE_MEMORY_HELP)))]
pub(crate) struct Args {
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Give only the value and the best move, which is much faster
    #[arg(long)]
    brief: bool,
    /// Count the replies to each move, and how many of them keep the opponent's outcome
    #[arg(long, conflicts_with_all = ["brief", "csv"])]
    replies: bool,
    /// Count how each move has fared in the games of this PGN file ("-" is stdin)
    #[arg(long, value_name = "FILE", conflicts_with_all = ["brief", "batch"])]
    games: Option<PathBuf>,
    /// Write the diagram to this file, with the best move drawn
    #[arg(long, value_name = "FILE", conflicts_with = "batch")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    files: FileArgs,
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

pub(crate) fn run(args: Args) -> Result<()> {
    let reading = args.position.reading();
    if let Some(path) = &args.batch {
        let detail = match (args.brief, args.replies) {
            (true, _) => Detail::Brief,
            (false, false) => Detail::Moves,
            (false, true) => Detail::Replies,
        };
        return batch::run(path, reading, &args.book, detail, args.batch_flags);
    }
    let mut files = args.files.files();
    args.games.iter().for_each(|path| files.protect(path, "--games"));
    args.book.book.iter().for_each(|path| files.protect(path, "--book"));
    let diagram = files.report(args.svg.as_ref(), "--svg", &DIAGRAM)?;
    let books = args.book.open()?;
    let position = *args.position.game()?.position();
    let games =
        args.games.map(|path| Games::read(&path, &position, reading.language)).transpose()?;
    let mut engine = books.engine(position.rules())?;

    let (best, output) = if args.brief {
        let analysis = answer(&mut engine, &position, true);
        (
            analysis.bestmove,
            if args.json { to_json(&analysis) } else { text::brief(&position, &analysis) },
        )
    } else {
        let figures = Figures::new(&mut engine, &position, args.replies, games.as_ref());
        (
            figures.analysis.bestmove,
            if args.json { to_json(&figures) } else { text::full(&position, &figures) },
        )
    };
    if let Some(diagram) = diagram {
        let picture = best.map_or_else(|| position.svg(), |best| position.svg_with_move(best));
        diagram.replace(|file| writeln!(file, "{picture}"))?;
    }
    say(output)?;
    games.as_ref().map_or(Ok(()), Games::check)
}
