//! The commands that ask about the board, and those that change it.

use anyhow::{Result, bail};

use crate::Position;
use crate::protocol::message::UciCommand;
use crate::protocol::options;
use crate::text::quote;

/// Whether a command only asks about the board, and so gets an [`answer`].
pub(super) fn is_question(name: &str) -> bool {
    matches!(name, "fen" | "legal" | "status" | "d")
}

pub(super) fn answer(question: &UciCommand, position: &Position) -> Result<String> {
    let UciCommand { name, arguments, .. } = *question;
    let legal = || position.legal_moves().into_iter();
    let listed = |line, mv| format!("{line} {mv}");
    Ok(match (name, arguments.to_ascii_lowercase().as_str()) {
        ("fen", "") => format!("fen {position}"),
        ("fen", _) => {
            bail!("fen takes nothing, not {}; \"position fen\" sets the board", quote(arguments))
        }
        ("legal", "") => legal().map(|mv| mv.to_string()).fold("legal".into(), listed),
        ("legal", "san") => {
            legal().map(|mv| position.san_of_legal(mv)).fold("legal".into(), listed)
        }
        ("legal", _) => bail!("legal takes san or nothing, not {}", quote(arguments)),
        ("status", _) => match position.ending() {
            Some(ending) => format!("status {ending}"),
            None if position.in_check() => "status ongoing check".into(),
            None => "status ongoing".into(),
        },
        _ => format!("{}\nRules: {}\nFen: {position}", position.diagram(), position.rules()),
    })
}

/// Whether a question after this command might get another answer than one before it.
pub(super) fn is_changed_by(command: &UciCommand) -> bool {
    matches!(command.name, "ucinewgame" | "xboard") || subject(command).is_some()
}

/// The name under which a refusal of this command is remembered, if it shapes the board.
pub(super) fn subject(command: &UciCommand) -> Option<&'static str> {
    match command.name {
        "position" => Some("position"),
        "newgame" => Some("newgame"),
        // Its words are searched, so that `setoption name QuietLimit 10` counts as well.
        "setoption" => {
            let words = command.arguments.split_whitespace().take(2);
            let names = words.filter_map(|word| Some(options::find(word)?.0));
            names.into_iter().find(|name| options::is_rule(name))
        }
        _ => None,
    }
}
