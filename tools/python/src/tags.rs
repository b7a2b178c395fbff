//! Which tags a game may be given: those that its PGN will keep, and that leave it the same game.

use chessquito::{Game, HouseRule, Position, Reading, Record, Rules};
use pyo3::prelude::*;

use crate::arguments::{Kwargs, quoted_text, value_error};

/// A name and a value.
pub type Tag = (String, String);

/// Any object serves as a value, and is put on one line.
pub fn from_kwargs(kwargs: Option<Kwargs>) -> PyResult<Vec<Tag>> {
    let mut tags = Vec::new();
    for (name, value) in kwargs.into_iter().flatten() {
        tags.push((name.extract()?, value.str()?.to_str()?.replace(char::is_control, " ")));
    }
    Ok(tags)
}

/// Refuses any of the tags that the game cannot have. Those that it had are trusted.
pub fn check(game: &Game, had: &[Tag], tags: &[Tag]) -> PyResult<()> {
    let mut free = Vec::new();
    for (name, value) in tags.iter().filter(|tag| !had.contains(tag)) {
        if !is_name(name) && !had.iter().any(|(own, _)| own == name) {
            return Err(value_error(format!("{} cannot be the name of a tag", quoted_text(name))));
        }
        if name.eq_ignore_ascii_case("Result") {
            check_result(game, value)?;
        } else if !is_setup_tag(name) {
            free.push((name, value));
        } else if !matches_setup(game, name, value, tags) {
            return Err(value_error(format!(
                "the tag {} cannot be {}, which would change the game: it is {}, from {}",
                quoted_text(name),
                quoted_text(value),
                game.start().rules(),
                game.start().fen()
            )));
        }
    }
    if free.is_empty() {
        return Ok(());
    }
    let written = written_tags(game, tags)?;
    for (name, value) in free {
        let is_kept = |(own, kept): &Tag| own.eq_ignore_ascii_case(name) && kept == value;
        if !is_unknown(value) && !written.iter().any(is_kept) {
            let (name, value) = (quoted_text(name), quoted_text(value));
            return Err(value_error(format!("PGN would not keep {value} as the tag {name}")));
        }
    }
    Ok(())
}

/// Refuses to remove a tag that the game's PGN cannot do without.
pub fn check_removal(game: &Game, name: &str) -> PyResult<()> {
    let is_needed = if name.eq_ignore_ascii_case("Result") {
        game.position().ending().is_some()
    } else {
        let written = written_tags(game, &[])?;
        is_setup_tag(name) && written.iter().any(|(own, _)| is_read_as(name, own))
    };
    if is_needed {
        let name = quoted_text(name);
        return Err(value_error(format!(
            "the tag {name} cannot be removed: it follows from the game"
        )));
    }
    Ok(())
}

/// Whether a tag gives the rules or the first position. The writer supplies those by itself.
pub fn is_setup_tag(name: &str) -> bool {
    let house_rules = HouseRule::ALL.iter().map(|rule| rule.name);
    ["FEN", "SetUp", "Variant"].into_iter().chain(house_rules).any(|own| is_read_as(name, own))
}

/// The game with these tags, which have been checked.
pub fn record(game: &Game, tags: &[Tag]) -> Record {
    let mut record = Record::new(game.clone());
    record.tags = tags.iter().filter(|(name, _)| !is_setup_tag(name)).cloned().collect();
    record
}

/// What a reader finds in the PGN of a game with these tags.
pub fn written_tags(game: &Game, tags: &[Tag]) -> PyResult<Vec<Tag>> {
    match Reading::default().read(&record(game, tags).to_string()) {
        Ok(read) => Ok(read.tags),
        Err(error) => Err(value_error(format!("PGN would not keep these tags: {}", error.kind))),
    }
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphabetic)
        && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}

fn is_read_as(name: &str, standard: &str) -> bool {
    name.replace('_', "").eq_ignore_ascii_case(standard)
}

/// PGN has its own spelling of "unknown" for some tags.
fn is_unknown(value: &str) -> bool {
    matches!(value.trim(), "" | "?")
}

/// Whether a tag that sets up a game would set up this one.
fn matches_setup(game: &Game, name: &str, value: &str, tags: &[Tag]) -> bool {
    if is_read_as(name, "SetUp") {
        let needs_fen = game.start_fen().is_some();
        return match value {
            "0" => !needs_fen,
            "1" => needs_fen || tags.iter().any(|(own, _)| is_read_as(own, "FEN")),
            _ => false,
        };
    }
    let rules = game.start().rules();
    let wanted = if is_read_as(name, "FEN") { *game.start() } else { Position::new(rules) };
    let read = Reading::under(rules).read(&format!("[{name} \"{value}\"]"));
    !value.contains('"') && read.is_ok_and(|read| *read.game.start() == wanted)
}

fn check_result(game: &Game, value: &str) -> PyResult<()> {
    if is_unknown(value) {
        return Ok(());
    }
    // With no ending to overrule it, a record gives the tag's result, or "*" if it is none.
    let unplayed = Game::new(Position::new(Rules::default()));
    let unplayed = Record::new(unplayed).with_tag("Result", value);
    let shown = quoted_text(value);
    if unplayed.result() == "*" && value != "*" {
        return Err(value_error(format!("Result must be 1-0, 0-1, 1/2-1/2 or *, not {shown}")));
    }
    match game.position().ending() {
        Some(ending) if ending.result() != unplayed.result() => {
            let (result, reason) = (ending.result(), ending.reason);
            Err(value_error(format!(
                "Result cannot be {shown}: the game is over, {result} by {reason}"
            )))
        }
        _ => Ok(()),
    }
}
