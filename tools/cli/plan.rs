//! `chessquito plan`: how White wins, or what the plan says in one position.

use std::path::PathBuf;

use anyhow::Result;
use chessquito_api::{Chart, Figure, Guide, Piece, Planned};
use chessquito_core::{Color, Language, Position, Square, TextBoard};
use chessquito_host::{FileArgs, OutputKind, PositionArgs, Signature, say, to_json};

const COLUMNS: usize = 78;
const PAGE: OutputKind = OutputKind {
    name: "a plan that this command wrote",
    signature: Signature::Page(&["How White wins,", "Comment les Blancs gagnent,"]),
};

#[derive(clap::Args)]
#[command(mut_arg("lang", |arg| arg.help("The language of the words, and of the piece letters")))]
pub(super) struct Args {
    #[command(flatten)]
    position: PositionArgs,
    /// Print the drops that the plan allows there, as JSON
    #[arg(long)]
    json: bool,
    /// Write the plan as a page to print
    #[arg(long, value_name = "FILE", conflicts_with_all = ["json", "fen", "moves"])]
    html: Option<PathBuf>,
    #[command(flatten)]
    files: FileArgs,
}

pub(super) fn run(args: Args) -> Result<()> {
    let (position, language) =
        (*args.position.game()?.position(), args.position.reading().language);
    if args.json {
        return Ok(say(to_json(&Planned::new(&position, language)?))?);
    } else if args.position.is_given() {
        return Ok(say(steps(&position, language)?)?);
    }
    let guide = Guide::new(position.rules(), language)?;
    match args.files.files().report(args.html.as_ref(), "--html", &PAGE)? {
        Some(output) => output.replace(|out| out.write_all(guide.html.as_bytes()))?,
        None => say(text(&guide, language))?,
    }
    Ok(())
}

/// The position, and then each rule with the moves that are left after it.
fn steps(position: &Position, language: Language) -> Result<String> {
    let mut lines = vec![position.diagram_in(language)];
    let planned = Planned::new(position, language)?;
    // A move after which nothing happens has nothing to count.
    let counts = planned.counts.iter().filter(|own| own.taken + own.given > 0 || own.end.is_some());
    for count in counts {
        lines.push(format!("{:<6} {}", position.san_in(language, count.mv)?, count.text));
    }
    for step in planned.steps {
        let moves = step.moves.iter().map(|&mv| position.san_in(language, mv));
        lines.push(wrapped(&step.text, ""));
        lines.push(wrapped(&moves.collect::<Result<Vec<_>, _>>()?.join(" "), "    "));
    }
    Ok(lines.join("\n"))
}

fn text(guide: &Guide, language: Language) -> String {
    let mut blocks = vec![guide.title.to_uppercase()];
    for section in &guide.sections {
        let underline = "-".repeat(section.heading.chars().count());
        blocks.push(format!("{}\n{underline}\n{}", section.heading, wrapped(&section.text, "")));
        let rules = (1..).zip(&section.rules).map(|(number, rule)| {
            format!("  {number}. {}", wrapped(&rule.text, "     ").trim_start())
        });
        blocks.push(rules.collect::<Vec<_>>().join("\n"));
        blocks.extend(section.figures.iter().map(|figure| diagram(figure, language)));
        blocks.extend(section.charts.iter().map(|own| chart(own, language)));
    }
    blocks.retain(|block| !block.is_empty());
    blocks.join("\n\n")
}

fn sign_on(square: Square, pieces: &[Piece], language: Language) -> char {
    let occupant = pieces.iter().find(|piece| piece.place == square.to_string());
    occupant.map_or('.', |own| match own.color {
        Color::White => language.letter(own.piece),
        Color::Black => language.letter(own.piece).to_ascii_lowercase(),
    })
}

/// The square of the drop or of the exchange is in brackets.
fn diagram(figure: &Figure, language: Language) -> String {
    let cell = |square: Square| {
        let sign = sign_on(square, &figure.pieces, language);
        if square == figure.square { format!("[{sign}]") } else { format!(" {sign} ") }
    };
    with_caption(TextBoard::new(cell, |file| format!(" {file} ")), &figure.caption)
}

fn chart(chart: &Chart, language: Language) -> String {
    let cell = |square: Square| match chart.answers.iter().find(|own| own.square == square) {
        Some(answer) => format!(" {}{} ", language.letter(answer.piece), answer.to),
        None => format!("  {}  ", sign_on(square, &chart.pieces, language)),
    };
    with_caption(TextBoard::new(cell, |file| format!("  {file}  ")), &chart.caption)
}

/// The caption stands beside the board, with a line for each of its sentences.
fn with_caption(TextBoard { ranks, files }: TextBoard, caption: &str) -> String {
    let mut lines = ranks.map(|(rank, cells)| format!("  {rank} {cells}")).to_vec();
    for (line, sentence) in lines.iter_mut().zip(caption.split_inclusive(". ")) {
        *line += &format!("  {sentence}");
    }
    lines.push(format!("    {files}"));
    lines.iter().map(|line| line.trim_end()).collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str, indent: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if line.chars().count() + 1 + word.chars().count() <= COLUMNS => {
                *line += &format!(" {word}")
            }
            _ => lines.push(format!("{indent}{word}")),
        }
    }
    lines.join("\n")
}
