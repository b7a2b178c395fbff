//! A game with all that PGN says about it.

use crate::notation::plain::plain;
use crate::rules::{Game, IllegalMove, Move};

/// A game with its tags and notes. `Display` writes it as PGN.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Reading, Record};
///
/// let game = Reading::default().game(None, &["Q@a1", "R@d4"])?;
/// let mut record = Record::new(game).with_tag("White", "Zoé");
/// record.add_comment(1, "A corner");
/// record.add_variation(2, &["N@b3".parse()?])?;
/// assert!(record.to_string().contains("1. Q@a1 {A corner} 1... R@d4 (1... N@b3) *"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The tags, in order. The writer supplies those that give the rules and the starting position.
    pub tags: Vec<(String, String)>,
    /// The main line.
    pub game: Game,
    /// Comments, glyphs and variations, as PGN text: entry `n` follows the first `n` moves.
    pub(in crate::notation) notes: Vec<String>,
    /// The line on which the game starts, if it was read from a text.
    pub line: usize,
}

impl Record {
    /// A record with no tags or notes.
    pub fn new(game: Game) -> Self {
        Self { tags: Vec::new(), game, notes: Vec::new(), line: 0 }
    }

    /// The value of a tag, whatever the case of its name. PGN writes an unknown one as `?`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        find_tag(&self.tags, name)
    }

    /// Adds a tag. Its name should have only ASCII letters, digits and `_`.
    pub fn with_tag(mut self, name: &str, value: impl ToString) -> Self {
        self.tags.push((name.to_owned(), value.to_string()));
        self
    }

    /// Adds a comment after the first `moves` moves.
    pub fn add_comment(&mut self, moves: usize, comment: &str) {
        self.add_note(moves, &format!("{{{}}}", comment.replace('}', ")")));
    }

    /// Adds a numbered glyph, such as 2 for a mistake, after the first `moves` moves.
    pub fn add_glyph(&mut self, moves: usize, glyph: u8) {
        self.add_note(moves, &format!("${glyph}"));
    }

    /// Adds a line that could have been played in place of move number `moves`, counted from 1.
    pub fn add_variation(&mut self, moves: usize, line: &[Move]) -> Result<(), IllegalMove> {
        let replaced = moves.checked_sub(1).and_then(|index| self.game.plies().nth(index));
        let text =
            replaced.map_or(self.game.position(), |(position, _)| position).san_line(line)?;
        self.add_note(moves, &format!("({text})"));
        Ok(())
    }

    /// What follows the first `moves` moves, as PGN text.
    pub fn note(&self, moves: usize) -> &str {
        self.notes.get(moves).map_or("", |note| note.trim())
    }

    pub(super) fn add_note(&mut self, moves: usize, note: &str) {
        append_note(&mut self.notes, moves, &format!(" {note}"));
    }

    /// How many of the first moves were given to the players. Match runners mark each `{book}`.
    pub fn opening_plies(&self) -> usize {
        let is_book = |note: &&String| {
            let comment = note.split(['{', '}']).nth(1).unwrap_or_default();
            comment.split(',').next().is_some_and(|word| word.trim().eq_ignore_ascii_case("book"))
        };
        self.notes.iter().skip(1).take_while(is_book).count()
    }

    /// The result by the rules; failing that, the one in the tags; failing that, `*`.
    pub fn result(&self) -> &str {
        let by_rules = self.game.position().ending().map(|ending| ending.result());
        by_rules.or_else(|| self.tag("Result").and_then(read_result)).unwrap_or("*")
    }
}

/// The first value of a tag that says anything.
pub(in crate::notation) fn find_tag<'a>(
    tags: &'a [(String, String)],
    name: &str,
) -> Option<&'a str> {
    let values = tags
        .iter()
        .filter(|(own, _)| own.eq_ignore_ascii_case(name))
        .map(|(_, value)| value.as_str());
    values.into_iter().find(|value| !matches!(value.trim(), "" | "?"))
}

pub(in crate::notation) fn append_note(notes: &mut Vec<String>, moves: usize, text: &str) {
    notes.resize(notes.len().max(moves + 1), String::new());
    notes[moves].push_str(text);
}

/// The standard spelling of a result, as typed or as a word processor changed it.
pub(in crate::notation) fn read_result(word: &str) -> Option<&'static str> {
    match plain(word).replace(':', "-").replace(' ', "").as_str() {
        "1-0" => Some("1-0"),
        "0-1" => Some("0-1"),
        "1/2-1/2" | "1/2" | "0.5-0.5" | "0,5-0,5" => Some("1/2-1/2"),
        "*" => Some("*"),
        _ => None,
    }
}
