//! A game as it is collected from the text, and then checked.

use super::error::{ReadError, ReadErrorKind as Kind};
use crate::notation::fen::Fields;
use crate::notation::pgn::{append_note, find_tag, read_result};
use crate::notation::plain::plain;
use crate::notation::{FenError, GameError, Reading, Record};
use crate::rules::{Color, Ending, Game, HouseRule, Position, Rules, Variant};

/// The values of `Variant` that say nothing. Programs for chess put them on any game.
const NO_VARIANT: [&str; 6] = ["", "-", "fromposition", "standard", "normal", "setup"];

/// A move number, as it was written.
pub(super) struct Number {
    pub value: u32,
    pub side: Color,
    pub text: String,
    pub line: usize,
    /// How many moves came before it.
    pub moves: usize,
}

#[derive(Default)]
pub(super) struct Draft {
    /// The line of the first thing that is part of the game.
    pub line: Option<usize>,
    pub tags: Vec<(String, String)>,
    pub tag_lines: Vec<usize>,
    /// A FEN that is not in a tag: its fields, its text and its line.
    pub fen: Option<(Fields, String, usize)>,
    /// Each word of the main line, with its line number.
    pub moves: Vec<(String, usize)>,
    pub numbers: Vec<Number>,
    /// The result after the moves, with its line number.
    pub result: Option<(&'static str, usize)>,
    notes: Vec<String>,
}

impl Draft {
    pub fn add_note(&mut self, text: &str) {
        append_note(&mut self.notes, self.moves.len(), text);
    }

    /// Checks the game.
    pub fn into_record(mut self, reading: Reading) -> Result<Record, ReadError> {
        let reading = self.with_tagged_rules(reading)?;
        if let Some((text, line)) = self.only_value("FEN")?.filter(|(text, _)| *text != "-") {
            let fields = Fields::alone(text).map_err(|cause| bad_fen(text, line, cause))?;
            self.fen = Some((fields, text.into(), line));
        }
        let start = self.fen.as_ref().map(|(fields, text, line)| {
            reading.start(fields).map_err(|cause| bad_fen(text, *line, cause))
        });
        let start = start.transpose()?;

        let words: Vec<&str> = self.moves.iter().map(|(word, _)| word.as_str()).collect();
        let (game, error) = reading.play(start, &words);
        // A move that is missing makes a later one look illegal, so the numbers come first.
        self.check_numbers(&game, error.is_some())?;
        if let Some(error) = error {
            return Err(ReadError {
                line: self.moves[game.moves().len()].1,
                kind: Kind::Game(error),
            });
        }
        if let Some(ending) = game.position().ending() {
            self.check_result(ending)?;
        }
        self.settle_result()?;
        if let Some((fields, ..)) = self.fen {
            self.tags.extend(fields.rules.into_iter().map(|(name, value)| (name.into(), value)));
            self.tags.extend(fields.id.map(|id| ("id".into(), id)));
        }
        Ok(Record { tags: self.tags, game, notes: self.notes, line: self.line.unwrap_or(1) })
    }

    /// The value and the line of a tag that bears on the moves, and so may not have two values.
    fn only_value(&self, name: &str) -> Result<Option<(&str, usize)>, ReadError> {
        let tags = self
            .tags
            .iter()
            .zip(&self.tag_lines)
            .filter(|((own, _), _)| own.replace('_', "").eq_ignore_ascii_case(name));
        let mut values = tags
            .map(|((_, value), &line)| (value.trim(), line))
            .filter(|(value, _)| !matches!(*value, "" | "?"));
        let Some(first) = values.next() else { return Ok(None) };
        match values.find(|(other, _)| *other != first.0) {
            Some((second, line)) => Err(contradiction(name, first.0, second, line)),
            None => Ok(Some(first)),
        }
    }

    fn with_tagged_rules(&self, mut reading: Reading) -> Result<Reading, ReadError> {
        if self.tags.is_empty() {
            return Ok(reading);
        }
        let says_nothing =
            |value: &str| NO_VARIANT.contains(&value.replace(' ', "").to_lowercase().as_str());
        if let Some((value, line)) =
            self.only_value("Variant")?.filter(|(value, _)| !says_nothing(value))
        {
            let tagged: Variant = plain(value)
                .parse()
                .map_err(|error| ReadError { line, kind: Kind::Rule(error) })?;
            if let Some(asked) = reading.variant.replace(tagged).filter(|&own| own != tagged) {
                return Err(ReadError { line, kind: Kind::OtherVariant { tagged, asked } });
            }
            if reading.trusts_tags {
                reading.rules = Rules::new(tagged);
            }
        }
        for HouseRule { name, .. } in HouseRule::ALL {
            if let Some((value, line)) = self.only_value(name)? {
                let rules = reading.rules.with_house_rule(name, &plain(value));
                reading.rules =
                    rules.map_err(|error| ReadError { line, kind: Kind::Rule(error) })?;
            }
        }
        Ok(reading)
    }

    /// Checks each number against the moves before it, up to the first number after a bad move.
    fn check_numbers(&self, game: &Game, has_bad_move: bool) -> Result<(), ReadError> {
        let Some(first) = self.numbers.first() else { return Ok(()) };
        let start = game.start();
        let ply_of = |number: u32, side: Color| 2 * i64::from(number) + side as i64;
        let mut first_ply = ply_of(start.move_number(), start.turn());
        // From a FEN, people count afresh, or from a number that the FEN left out.
        let is_free = *start != Position::new(start.rules())
            && (first.value == 1 || start.move_number() <= 5);
        if is_free && first.moves == 0 {
            first_ply = ply_of(first.value, start.turn());
        }
        for number in &self.numbers {
            let (written, expected) =
                (ply_of(number.value, number.side), first_ply + number.moves as i64);
            // Where Black starts, the dots that show it are often left out.
            let lacks_dots =
                number.moves == 0 && written + 1 == expected && start.turn() == Color::Black;
            let (text, turn) = (number.text.clone(), Color::ALL[expected as usize % 2]);
            let fails = |kind| Err(ReadError { line: number.line, kind });
            let is_past_bad_move = has_bad_move && number.moves > game.moves().len();
            if written > expected {
                return fails(Kind::MissingMove(text));
            } else if is_past_bad_move {
                break;
            } else if written < expected && !lacks_dots {
                return fails(Kind::WrongNumber { text, number: expected / 2, turn });
            }
        }
        Ok(())
    }

    /// Another result than that of the rules shows that the game was played under other ones.
    fn check_result(&self, ending: Ending) -> Result<(), ReadError> {
        let tags = self.tags.iter().zip(&self.tag_lines);
        let tagged = tags
            .filter(|((name, _), _)| name.eq_ignore_ascii_case("Result"))
            .filter_map(|((_, value), &line)| Some((read_result(value)?, line)));
        let mut results = tagged.chain(self.result);
        match results.find(|&(result, _)| result != "*" && result != ending.result()) {
            Some((written, line)) => {
                Err(ReadError { line, kind: Kind::OtherResult { written, ending } })
            }
            None => Ok(()),
        }
    }

    /// Puts the result after the moves in the tag, unless that knows better.
    fn settle_result(&mut self) -> Result<(), ReadError> {
        let Some((result, line)) = self.result.filter(|&(result, _)| result != "*") else {
            return Ok(());
        };
        match find_tag(&self.tags, "Result").and_then(read_result) {
            Some(tagged) if tagged == result => return Ok(()),
            Some(tagged) if tagged != "*" => {
                return Err(contradiction("the result", tagged, result, line));
            }
            _ => {}
        }
        self.tags.retain(|(name, _)| !name.eq_ignore_ascii_case("Result"));
        self.tags.push(("Result".into(), result.into()));
        Ok(())
    }
}

pub(super) fn bad_fen(text: &str, line: usize, cause: crate::notation::FenErrorKind) -> ReadError {
    ReadError { line, kind: Kind::Game(GameError::Fen(FenError::new(text, cause))) }
}

fn contradiction(name: &str, first: &str, second: &str, line: usize) -> ReadError {
    ReadError {
        line,
        kind: Kind::Contradiction { name: name.into(), first: first.into(), second: second.into() },
    }
}
