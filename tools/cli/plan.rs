//! `chessquito plan`: how White wins, or what the plan says in one position.

use std::path::PathBuf;

use anyhow::Result;
use chessquito_api::{Figure, Guide, Planned};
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
    for step in Planned::new(position, language)?.steps {
        let moves = step.moves.iter().map(|&mv| position.san_in(language, mv));
        lines.push(step.text);
        lines.push(wrapped(&moves.collect::<Result<Vec<_>, _>>()?.join(" "), "    "));
    }
    Ok(lines.join("\n"))
}

fn text(guide: &Guide, language: Language) -> String {
    let mut blocks = vec![guide.title.to_uppercase()];
    for section in &guide.sections {
        let underline = "-".repeat(section.heading.chars().count());
        blocks.push(format!("{}\n{underline}\n{}", section.heading, wrapped(&section.text, "")));
        blocks.extend(section.figures.iter().map(|figure| diagram(figure, language)));
        if let Some(note) = &section.note {
            let rules = (1..).zip(&section.rules);
            let rules =
                rules.map(|(number, rule)| format!("  {number}. {} ({})", rule.text, rule.share));
            blocks.extend([rules.collect::<Vec<_>>().join("\n"), wrapped(note, "")]);
        }
    }
    blocks.join("\n\n")
}

/// The drop is in brackets, and the caption stands beside the board.
fn diagram(figure: &Figure, language: Language) -> String {
    let cell = |square: Square| {
        let occupant = figure.pieces.iter().find(|piece| piece.place == square.to_string());
        let sign = occupant.map_or('.', |own| match own.color {
            Color::White => language.letter(own.piece),
            Color::Black => language.letter(own.piece).to_ascii_lowercase(),
        });
        if square == figure.square { format!("[{sign}]") } else { format!(" {sign} ") }
    };
    let TextBoard { ranks, files } = TextBoard::new(cell, |file| format!(" {file} "));
    let mut lines = ranks.map(|(rank, cells)| format!("  {rank} {cells}")).to_vec();
    lines[0] += &format!("  {}", figure.caption);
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
