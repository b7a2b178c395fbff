//! Cuts a stretch of moves, with no comment or bracket in it, into its words.

use crate::notation::language::is_piece;
use crate::notation::pgn::read_result;
use crate::notation::san::{Written, is_mark, is_pass, split_marks};
use crate::rules::Color;

/// The signs of annotators, each with the number that PGN gives it.
#[rustfmt::skip]
const GLYPHS: [(&str, u8); 27] = [
    ("!", 1), ("?", 2), ("!!", 3), ("??", 4), ("!?", 5), ("?!", 6), ("□", 7), ("=", 10), ("∞", 13), ("~", 13),
    ("⩲", 14), ("+=", 14), ("+/=", 14), ("⩱", 15), ("=+", 15), ("=/+", 15), ("±", 16), ("+/-", 16), ("∓", 17),
    ("-/+", 17), ("+-", 18), ("-+", 19), ("⨀", 22), ("RR", 145), ("N", 146), ("TN", 146), ("D", 201),
];

#[derive(Debug, PartialEq)]
pub(super) enum Word {
    /// A move number, with the side that its dots show, and its text.
    Number(u32, Color, String),
    /// A move, or anything else that must be one if the game is sound.
    Move(String),
    /// A glyph, as PGN text.
    Glyph(String),
    Result(&'static str),
    /// A word of the protocol's `position` command.
    Keyword,
    /// A letter that may be a glyph, or the piece of the move after it.
    Unclear(String),
}

/// The words of a plain text.
pub(super) fn words(text: &str) -> Vec<Word> {
    let (mut words, mut rest) = (Vec::new(), text);
    loop {
        rest = rest.trim_start_matches(is_separator);
        if rest.is_empty() {
            return words;
        }
        rest = if let Some((result, after)) = result(rest) {
            words.push(Word::Result(result));
            after
        } else if let Some((number, after)) = number(rest) {
            words.push(number);
            after
        } else {
            other(rest, &mut words)
        };
    }
}

/// Whether a text is moves and their numbers, and nothing else.
pub(super) fn is_all_moves(text: &str) -> bool {
    let words = words(text);
    let is_sound = |word: &Word| if let Word::Move(text) = word { is_move(text) } else { true };
    words.iter().any(|word| matches!(word, Word::Move(_))) && words.iter().all(is_sound)
}

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;\"|`".contains(c)
}

fn is_move(word: &str) -> bool {
    Written::of(split_marks(word).0).is_some()
}

/// The first word, and the rest. A numbered glyph starts a word of its own.
fn split_word(text: &str) -> (&str, &str) {
    let end = text.char_indices().find(|&(at, c)| is_separator(c) || at > 0 && c == '$');
    text.split_at(end.map_or(text.len(), |(at, _)| at))
}

/// A result may have spaces in it, and the next game's `1.` may follow with none.
fn result(text: &str) -> Option<(&'static str, &str)> {
    const LONGEST: usize = "1/2  -  1/2".len();
    let is_possible =
        text.starts_with('*') || text.starts_with(['0', '1']) && !text.starts_with("1.");
    let ends =
        (1..=LONGEST).rev().filter(|_| is_possible).filter_map(|end| text.split_at_checked(end));
    let mut ends = ends.filter(|(_, rest)| {
        rest.is_empty() || rest.starts_with(is_separator) || rest.starts_with("1.") || *rest == "."
    });
    ends.find_map(|(start, rest)| Some((read_result(start)?, rest)))
}

/// Such as `5.`, `5...`, `5. ...` or `5`.
fn number(text: &str) -> Option<(Word, &str)> {
    let after_digits = text.trim_start_matches(|c: char| c.is_ascii_digit());
    let rest = after_digits.trim_start_matches(['.', ' ']);
    let (digits, dots) = (
        &text[..text.len() - after_digits.len()],
        &after_digits[..after_digits.len() - rest.len()],
    );
    let is_number = !dots.is_empty() || rest.is_empty() || rest.starts_with(is_separator);
    let side = if dots.matches('.').count() > 1 { Color::Black } else { Color::White };
    let number = digits.parse().ok().filter(|_| is_number && !is_pass(digits))?;
    Some((Word::Number(number, side, format!("{digits}{}", dots.trim_end())), rest))
}

/// Reads a move, a glyph or a keyword, and returns the rest.
fn other<'a>(text: &'a str, words: &mut Vec<Word>) -> &'a str {
    let (mut word, mut rest) = split_word(text);
    if let Some((joined, after)) = spaced_move(word, rest) {
        let may_be_glyph = matches!(word, "N" | "D")
            && matches!(words.last(), Some(Word::Move(_) | Word::Glyph(_)));
        let whole = || text[..text.len() - after.len()].into();
        if may_be_glyph {
            words.push(Word::Unclear(whole()))
        } else {
            push_move(&joined, words)
        }
        return after;
    } else if let Some(end) = glued_move(word) {
        (word, rest) = text.split_at(end);
    }
    // A sentence may end with a move.
    let word = word.strip_suffix('.').filter(|word| is_move(word)).unwrap_or(word);
    let is_numbered_glyph =
        word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    if ["position", "startpos", "placement", "moves"]
        .iter()
        .any(|keyword| keyword.eq_ignore_ascii_case(word.trim_end_matches(':')))
    {
        words.push(Word::Keyword);
    } else if is_pass(word) {
        words.push(Word::Move(word.into()));
    } else if is_numbered_glyph {
        words.push(Word::Glyph(word.into()));
    } else if word.chars().all(|c| is_mark(c) || c == '.')
        || GLYPHS.iter().any(|(sign, _)| *sign == word)
    {
        words.extend(glyph(word));
    } else {
        push_move(word, words);
    }
    rest
}

fn push_move(word: &str, words: &mut Vec<Word>) {
    words.push(Word::Move(word.into()));
    let marks = split_marks(word).1;
    // A check comes first, unless its plus is that of a glyph such as `+=`.
    words.extend(numbered_glyph(marks).or_else(|| glyph(marks.trim_start_matches(['+', '#']))));
}

fn numbered_glyph(sign: &str) -> Option<Word> {
    GLYPHS.iter().find(|(own, _)| *own == sign).map(|(_, number)| Word::Glyph(format!("${number}")))
}

/// A sign with no number is kept as a comment. One for check that has strayed from its move says nothing.
fn glyph(sign: &str) -> Option<Word> {
    let says_nothing = sign.chars().all(|c| "+#.-".contains(c));
    numbered_glyph(sign).or_else(|| (!says_nothing).then(|| Word::Glyph(format!("{{{sign}}}"))))
}

/// A move with spaces in it, such as `♘ b4`, `Q @ a1` or `a1 - b2`, and the text after it.
fn spaced_move<'a>(first: &str, rest: &'a str) -> Option<(String, &'a str)> {
    let mut letters = first.chars();
    let is_lone_piece = letters.next().is_some_and(is_piece) && letters.next().is_none();
    let (second, after) = split_word(rest.trim_start());
    let is_sign = matches!(second, "@" | "x" | "X" | "-" | ":");
    let (third, after) = if is_sign { split_word(after.trim_start()) } else { ("", after) };
    let joined = (is_sign || is_lone_piece || first.ends_with('@'))
        .then(|| [first, second, third].concat())?;
    is_move(&joined).then_some((joined, after))
}

/// Where a move ends, if a page has left out the space after it, as in `Q@a1R@b22.N@c3`.
fn glued_move(word: &str) -> Option<usize> {
    const LONGEST: usize = "♘b1xc3+!?".len();
    let starts_next = |rest: &str| {
        let is_move_start =
            rest.starts_with(|c: char| c.is_ascii_uppercase() || ('♔'..='♟').contains(&c));
        let is_number = number(rest).is_some() && rest.contains('.');
        is_move_start && rest.len() > 2 || is_number || result(rest).is_some()
    };
    let mut splits =
        (2..=LONGEST).filter(|_| !is_move(word)).filter_map(|end| word.split_at_checked(end));
    splits.find(|(start, rest)| is_move(start) && starts_next(rest)).map(|(start, _)| start.len())
}
