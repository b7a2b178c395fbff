//! Writes a record as PGN.

use std::fmt::{self, Write};

use super::Record;
use crate::rules::{Color, HouseRule, Variant};

const LINE_WIDTH: usize = 79;

/// The tags that open every record, with the standard's values for "unknown".
const ROSTER: [(&str, &str); 6] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
];

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write_tags(f)?;
        let mut column = LINE_WIDTH;
        let movetext = format!("{} {} {}", self.note(0), self.moves_from(0), self.result());
        for (index, word) in movetext.replace(char::is_control, " ").split_whitespace().enumerate()
        {
            // At the start of a line, these would read as a tag or a comment line.
            let may_lead = index == 0 || !word.starts_with(['[', '%', '#', '/', '`']);
            if may_lead && column + 1 + word.len() > LINE_WIDTH {
                write!(f, "\n{word}")?;
                column = word.len();
            } else {
                write!(f, " {word}")?;
                column += 1 + word.len();
            }
        }
        f.write_str("\n\n")
    }
}

impl Record {
    fn write_tags(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rules = self.game.start().rules();
        let mut tags: Vec<(&str, String)> =
            ROSTER.map(|(name, unknown)| (name, self.tag(name).unwrap_or(unknown).into())).into();
        tags.push(("Result", self.result().into()));
        tags.push(("Variant", rules.variant().long_name().into()));
        if rules.variant() == Variant::Pawn {
            // XBoard reads the moves before it asks the engine how the pawn goes.
            tags.push(("VariantMen", "P:mvWcF".into()));
        }
        for rule in rules.changed_house_rules() {
            tags.push(rule);
        }
        if let Some(fen) = self.game.start_fen() {
            tags.extend([("SetUp", "1".into()), ("FEN", fen)]);
        }
        let written = tags.len();
        for (name, value) in &self.tags {
            let mut settled = tags[..written].iter().map(|(name, _)| *name).chain(["SetUp", "FEN"]);
            if !settled.any(|own| own.eq_ignore_ascii_case(name))
                && HouseRule::named(name).is_none()
            {
                tags.push((name, value.clone()));
            }
        }
        tags.iter().try_for_each(|(name, value)| {
            let value = value.replace('\\', r"\\").replace('"', r#"\""#);
            writeln!(f, "[{name} \"{}\"]", value.replace(char::is_control, " "))
        })
    }

    /// The moves after the first `skipped`, with their numbers and their notes.
    pub(super) fn moves_from(&self, skipped: usize) -> String {
        let mut text = String::new();
        for (index, (position, mv)) in self.game.plies().enumerate().skip(skipped) {
            if position.turn() == Color::White {
                let _ = write!(text, " {}.", position.move_number());
            } else if index == skipped || !self.note(index).is_empty() {
                let _ = write!(text, " {}...", position.move_number());
            }
            let _ = write!(text, " {} {}", position.san_of_legal(mv), self.note(index + 1));
        }
        text
    }
}
