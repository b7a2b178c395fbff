//! Splits a FEN or a line of EPD into its fields, in whichever spelling it comes.

use super::FenErrorKind;
use crate::notation::plain::{plain, strip_word};
use crate::notation::san::{Written, split_marks};
use crate::rules::{Color, HouseRule};

/// What programs and people put before a FEN.
const LABELS: [&str; 4] = ["position", "setboard", "fen", "epd"];
/// The operations of EPD that may come with no semicolon after them.
const OPERATIONS: [&str; 10] = ["am", "bm", "ce", "dm", "fmvn", "hmvc", "id", "pv", "acd", "c0"];

pub(super) const VARIANT: &str = "Variant";

/// A FEN whose letters have not been looked at.
#[derive(Clone, Debug)]
pub(in crate::notation) struct Fields {
    /// The ranks, from the fourth down, with a slash between each two.
    pub board: String,
    pub hands: String,
    pub turn: Color,
    pub quiet_count: u32,
    pub move_number: Option<u32>,
    /// The `id` of an EPD line.
    pub id: Option<String>,
    /// The rules that an EPD line gives, each by the name of its PGN tag.
    pub rules: Vec<(&'static str, String)>,
    /// What follows, which is no part of the FEN.
    pub rest: String,
}

/// The text after any labels and opening quotes, and whether a label says that a FEN comes.
fn without_labels(text: &str) -> (&str, bool) {
    let is_filler = |c: char| c.is_whitespace() || "\"'`:=".contains(c);
    let (mut text, mut is_labelled) = (text.trim_start_matches(is_filler), false);
    while let Some((label, rest)) =
        LABELS.iter().find_map(|label| Some((*label, strip_word(text, label)?)))
    {
        (text, is_labelled) =
            (rest.trim_start_matches(is_filler), is_labelled || label != "position");
    }
    (text, is_labelled)
}

/// Whether a line is meant as a FEN, if its first word has at least so many slashes.
pub(in crate::notation) fn starts_with_fen(line: &str, slashes: usize) -> bool {
    let line = plain(line);
    let (text, is_labelled) = without_labels(&line);
    let word = text.split([' ', '{', '(', ';', '[']).next().unwrap_or_default();
    let is_result = word.starts_with("1/2") && word.matches('/').count() < 3;
    let is_board = word.starts_with(|c: char| c.is_alphanumeric() || ('♔'..='♟').contains(&c))
        && !word.contains(['@', '+', '=']);
    is_labelled || word.matches('/').count() >= slashes && is_board && !is_result
}

impl Fields {
    /// As [`split`](Self::split), many times faster, but only for a FEN just as we write it.
    pub fn as_written(text: &str) -> Option<Self> {
        /// Takes the start of `text` that has only `wanted` bytes, and the `end` that must follow.
        fn take<'a>(text: &mut &'a str, wanted: impl Fn(u8) -> bool, end: &str) -> Option<&'a str> {
            let (field, rest) =
                text.split_at(text.bytes().take_while(|&byte| wanted(byte)).count());
            *text = rest.strip_prefix(end)?;
            Some(field)
        }
        let (is_digit, mut rest) = (|byte: u8| byte.is_ascii_digit(), text);
        let board = take(&mut rest, |byte| byte.is_ascii_alphanumeric() || byte == b'/', "[")?;
        let hands = take(&mut rest, |byte| byte.is_ascii_alphabetic(), "] ")?;
        let turn = match take(&mut rest, |byte| byte != b' ', " - - ")? {
            "w" => Color::White,
            "b" => Color::Black,
            _ => return None,
        };
        let quiet_count = take(&mut rest, is_digit, " ")?.parse().ok()?;
        let move_number = Some(take(&mut rest, is_digit, "")?.parse().ok()?);
        (rest.is_empty() && board.bytes().filter(|&byte| byte == b'/').count() == 3)
            .then(|| Self::new(board.into(), hands.into(), turn, quiet_count, move_number))
    }

    fn new(
        board: String,
        hands: String,
        turn: Color,
        quiet_count: u32,
        move_number: Option<u32>,
    ) -> Self {
        let (id, rules, rest) = Default::default();
        Self { board, hands, turn, quiet_count, move_number, id, rules, rest }
    }

    pub fn split(text: &str) -> Result<Self, FenErrorKind> {
        let text = plain(text);
        let (start, _) = without_labels(&text);
        let unescaped;
        let mut words = Words(start);
        // In a link, underscores stand for the spaces.
        if words.peek().contains('_') {
            unescaped = words.next().replace('_', " ") + words.0;
            words = Words(&unescaped);
        }

        let (board, hands) = split_pieces(&mut words)?;
        let turn = match words.next() {
            "w" | "W" => Color::White,
            "b" | "B" => Color::Black,
            "" => return Err(FenErrorKind::NoTurn),
            other => return Err(FenErrorKind::Field("player to move", other.into())),
        };
        // There is no castling, but XBoard sometimes writes chess's letters.
        for (name, allowed) in [("castling field", "-KQkqABCDabcd"), ("en passant field", "-")] {
            match words.field() {
                Some("--") => break,
                Some(field) if !field.chars().all(|c| allowed.contains(c)) => {
                    return Err(FenErrorKind::Field(name, field.into()));
                }
                _ => {}
            }
        }
        let quiet_count =
            words.field().map(|field| number("quiet count", field)).transpose()?.unwrap_or(0);
        let move_number = words.field().map(|field| number("move number", field)).transpose()?;

        let mut fields = Self::new(board, hands, turn, quiet_count, move_number);
        let rest = words.0.trim_start();
        if starts_operations(rest) {
            // A spreadsheet doubles the quotes within a quoted cell.
            fields.read_operations(&if text.starts_with('"') {
                rest.replace("\"\"", "\"")
            } else {
                rest.into()
            })?;
        } else if !rest.chars().all(|c| c.is_whitespace() || "\"'`,;.".contains(c)) {
            fields.rest = rest.into();
        }
        Ok(fields)
    }

    /// Reads such as `bm Qxb1; id "t1"; hmvc 3;`. Most operations say nothing about the position.
    fn read_operations(&mut self, text: &str) -> Result<(), FenErrorKind> {
        let mut is_quoted = false;
        let operations = text.split(|c| {
            is_quoted ^= c == '"';
            c == ';' && !is_quoted
        });
        for operation in
            operations.map(str::trim).take_while(|operation| !operation.starts_with('#'))
        {
            let (code, operand) =
                operation.split_once(char::is_whitespace).unwrap_or((operation, ""));
            if let Some(swallowed) = unquoted_words(operand).find(|word| bears_on_position(word)) {
                return Err(FenErrorKind::NoSemicolon(swallowed.into()));
            }
            let operand = operand.trim().trim_matches('"');
            if let Some(name) = rule_named(code) {
                self.add_rule(name, operand)?;
            }
            match code.to_ascii_lowercase().as_str() {
                "hmvc" => self.quiet_count = number("quiet count", operand)?,
                "fmvn" => self.move_number = Some(number("move number", operand)?),
                "id" => self.id = Some(operand.into()),
                // Nothing tells whether such a move is to be played, or is only said to be the best.
                word if starts_moves(word)
                    || word.len() > 2 && Written::of(split_marks(code).0).is_some() =>
                {
                    return Err(FenErrorKind::Trailing(code.into()));
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn add_rule(&mut self, name: &'static str, value: &str) -> Result<(), FenErrorKind> {
        if self.rules.iter().any(|(own, earlier)| *own == name && earlier != value) {
            return Err(FenErrorKind::TwoValues(name));
        }
        self.rules.push((name, value.into()));
        Ok(())
    }

    /// Whether the rest of the line is plainly meant to be played, or is a comment.
    pub fn goes_on_with_moves(&self) -> bool {
        self.rest.is_empty() || starts_moves(Words(&self.rest).peek())
    }
}

fn number(name: &'static str, field: &str) -> Result<u32, FenErrorKind> {
    field.parse().map_err(|_| FenErrorKind::Field(name, field.into()))
}

fn rule_named(code: &str) -> Option<&'static str> {
    let mut names = HouseRule::ALL.iter().map(|rule| rule.name).chain([VARIANT]);
    names.find(|name| name.eq_ignore_ascii_case(code))
}

/// Whether an operation of this name changes the position, or its rules.
fn bears_on_position(code: &str) -> bool {
    rule_named(code).is_some() || ["hmvc", "fmvn"].iter().any(|own| own.eq_ignore_ascii_case(code))
}

/// The words outside quotes, up to a comment.
fn unquoted_words(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split('"').step_by(2).flat_map(|part| part.split([' ', '\t', ',']));
    words.take_while(|word| !word.starts_with('#'))
}

fn starts_moves(word: &str) -> bool {
    let is_numbered = word.starts_with(|c: char| c.is_ascii_digit()) && word.contains('.');
    is_numbered
        || word.starts_with(['#', '{', '*'])
        || ["moves", "placement"].iter().any(|keyword| keyword.eq_ignore_ascii_case(word))
}

fn starts_operations(text: &str) -> bool {
    let word = Words(text).peek();
    let is_code = word.starts_with(|c: char| c.is_ascii_lowercase())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
    let is_closed = || {
        text.contains(';')
            && word.len() > 1
            && !starts_moves(word)
            && !word.chars().all(|c| "kqabcd".contains(c))
    };
    text.starts_with(';')
        || rule_named(word).is_some()
        || is_code && (OPERATIONS.contains(&word) || is_closed())
}

/// The board and the hands, which are in brackets, or else in place of a fifth rank as lichess has them.
fn split_pieces(words: &mut Words) -> Result<(String, String), FenErrorKind> {
    let text = words.0.trim_start();
    let word = words.next();
    let (board, hands) = match word
        .split_once('[')
        .map(|(board, _)| board)
        .or(words.peek().starts_with('[').then_some(word))
    {
        Some(board) => {
            let inside = &text[board.len()..].trim_start()[1..];
            let hands;
            (hands, words.0) = inside.split_once(']').ok_or(FenErrorKind::OpenBracket)?;
            (board, hands)
        }
        None => {
            let fifth = word.rsplit_once('/').filter(|(board, last)| {
                board.matches('/').count() == 3 && !last.contains(|c: char| c.is_ascii_digit())
            });
            fifth.unwrap_or((word, ""))
        }
    };
    match board.split('/').count() {
        4 => Ok((board.into(), hands.replace([' ', '-'], ""))),
        ranks => Err(FenErrorKind::Ranks(ranks)),
    }
}

/// The text that is left, word by word.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    /// The next word. It is empty at the end, and before a closing quote or a separator.
    fn peek(&self) -> &'a str {
        let text = self.0.trim_start();
        &text
            [..text.find(|c: char| c.is_whitespace() || "\"'`,;".contains(c)).unwrap_or(text.len())]
    }

    fn next(&mut self) -> &'a str {
        let word = self.peek();
        self.0 = &self.0.trim_start()[word.len()..];
        word
    }

    /// The next word, unless the fields are over.
    fn field(&mut self) -> Option<&'a str> {
        let word = self.peek();
        // A full stop that ends the text ends a sentence, and is no move number's.
        if let Some(last) = word.strip_suffix('.').filter(|_| self.0.trim() == word) {
            self.0 = "";
            return Some(last);
        }
        let is_over = word.is_empty()
            || word != "-" && (starts_moves(word) || starts_operations(self.0.trim_start()));
        (!is_over).then(|| self.next())
    }
}
