//! The arguments of `position`, `go`, `setoption` and `newgame`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::text::quote;
use crate::{GameError, Move, MoveError, Position, Rules, Variant};

const GO_KEYWORDS: [&str; 13] = [
    "depth",
    "nodes",
    "movetime",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "mate",
    "infinite",
    "ponder",
    "searchmoves",
    "perft",
];

#[derive(Debug, Default)]
pub(super) struct Go {
    pub depth: Option<u32>,
    pub nodes: Option<u64>,
    pub mate: Option<u32>,
    pub move_time: Option<Duration>,
    /// White's, then Black's.
    pub time: [Option<Duration>; 2],
    pub increment: [Duration; 2],
    pub moves_to_go: Option<u32>,
    pub infinite: bool,
    pub ponder: bool,
    pub candidates: Vec<Move>,
    pub perft: Option<u32>,
}

pub(super) fn go(arguments: &str, position: &Position) -> Result<Go> {
    let mut go = Go::default();
    let mut words = arguments.split_whitespace().peekable();
    while let Some(word) = words.next() {
        let keyword = word.to_ascii_lowercase();
        let mut value = || words.next().ok_or_else(|| anyhow!("{} needs a number", quote(word)));
        match keyword.as_str() {
            "depth" => go.depth = Some(small_count(word, value()?)?),
            "nodes" => go.nodes = Some(count(word, value()?)?),
            "mate" => go.mate = Some(small_count(word, value()?)?),
            "perft" => go.perft = Some(small_count(word, value()?)?),
            "movestogo" => {
                go.moves_to_go = Some(small_count(word, value()?)?).filter(|&moves| moves > 0)
            }
            "movetime" => go.move_time = Some(millis(word, value()?)?),
            "wtime" => go.time[0] = Some(millis(word, value()?)?),
            "btime" => go.time[1] = Some(millis(word, value()?)?),
            "winc" => go.increment[0] = millis(word, value()?)?,
            "binc" => go.increment[1] = millis(word, value()?)?,
            "infinite" => go.infinite = true,
            "ponder" => go.ponder = true,
            "searchmoves" => {
                let is_move =
                    |word: &&str| !GO_KEYWORDS.iter().any(|own| own.eq_ignore_ascii_case(word));
                while let Some(text) = words.next_if(is_move) {
                    let (mv, _) = play(position, text)
                        .with_context(|| format!("searchmoves {}", quote(text)))?;
                    go.candidates.push(mv);
                }
                ensure!(!go.candidates.is_empty(), "{} needs at least one move", quote(word));
            }
            _ => bail!("go does not know {}; it takes {}", quote(word), GO_KEYWORDS.join(", ")),
        }
    }
    Ok(go)
}

/// A whole number. One too large to store is as good as no limit.
fn count(name: &str, text: &str) -> Result<u64> {
    let is_number = !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    ensure!(is_number, "{name} must be a whole number from 0 up, not {}", quote(text));
    Ok(text.parse().unwrap_or(u64::MAX))
}

fn small_count(name: &str, text: &str) -> Result<u32> {
    Ok(count(name, text)?.try_into().unwrap_or(u32::MAX))
}

/// A time in milliseconds. A clock that has run over counts as 0.
fn millis(name: &str, text: &str) -> Result<Duration> {
    match text.strip_prefix('-').map(|digits| count(name, digits)) {
        Some(Ok(_)) => Ok(Duration::ZERO),
        _ => Ok(Duration::from_millis(count(name, text)?)),
    }
}

fn play(position: &Position, text: &str) -> Result<(Move, Position), MoveError> {
    let mv = text.parse()?;
    Ok((mv, position.play(mv)?))
}

pub(super) fn position(arguments: &str, rules: Rules) -> Result<Position> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let (start, moves) = split_at_keyword(&words, "moves");
    let (start, drops) = split_at_keyword(start, "placement");
    let mut position = match start {
        [] => Position::new(rules),
        [word] if word.eq_ignore_ascii_case("startpos") => Position::new(rules),
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => {
            Position::from_fen(&fen.join(" "), rules)?
        }
        _ => bail!(
            "position takes startpos, fen, placement or moves, not {}",
            quote(&start.join(" "))
        ),
    };
    for (index, &text) in drops.iter().chain(moves).enumerate() {
        let number = index + 1;
        let (mv, next) = play(&position, text).map_err(|cause| GameError::Move {
            number,
            text: text.into(),
            cause,
        })?;
        let is_misplaced = index < drops.len() && matches!(mv, Move::Step { .. });
        ensure!(
            !is_misplaced,
            "move {number}, {}: it is no drop, and belongs after \"moves\"",
            quote(text)
        );
        position = next;
    }
    Ok(position)
}

/// The name and the value of a `setoption`. The value is the whole rest of the line.
pub(super) fn option(arguments: &str) -> Result<(String, &str)> {
    let (keyword, mut rest) = split_word(arguments);
    ensure!(
        keyword.eq_ignore_ascii_case("name"),
        "setoption takes \"name NAME value VALUE\", not {}",
        quote(arguments)
    );
    let mut name = Vec::new();
    loop {
        let (word, after) = split_word(rest);
        if word.is_empty() || word.eq_ignore_ascii_case("value") {
            return Ok((name.join(" "), after));
        }
        name.push(word);
        rest = after;
    }
}

pub(super) fn variant(arguments: &str) -> Result<Option<Variant>> {
    Ok(match split_word(arguments) {
        ("", _) => None,
        (keyword, name) if keyword.eq_ignore_ascii_case("variant") => Some(name.parse()?),
        _ => Some(arguments.parse()?),
    })
}

fn split_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).map_or((text, ""), |(word, rest)| (word, rest.trim()))
}

/// The words before a keyword, and those after it.
fn split_at_keyword<'a>(words: &'a [&'a str], keyword: &str) -> (&'a [&'a str], &'a [&'a str]) {
    match words.iter().position(|word| word.eq_ignore_ascii_case(keyword)) {
        Some(at) => (&words[..at], &words[at + 1..]),
        None => (words, &[]),
    }
}
