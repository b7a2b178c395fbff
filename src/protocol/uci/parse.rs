//! The arguments of `position`, `go`, `setoption` and `newgame`.

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::text::quote;
use crate::{
    Color, Game, GameError, IllegalMove, Move, MoveError, Position, Reading, Rules, Variant,
};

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
    /// The words that `go` does not know.
    pub skipped: Vec<String>,
}

impl Go {
    pub fn complaint(&self) -> String {
        format!(
            "go does not know {}, and reads on; it takes {}",
            quote(&self.skipped.join(" ")),
            GO_KEYWORDS.join(", ")
        )
    }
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
                    let mv = position
                        .parse_move(text)
                        .with_context(|| format!("searchmoves {}", quote(text)))?;
                    go.candidates.push(mv);
                }
                ensure!(!go.candidates.is_empty(), "{} needs at least one move", quote(word));
            }
            _ => go.skipped.push(word.into()),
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

/// The game, and whose turn the caller takes it to be. That differs only if it has played on.
pub(super) fn position(arguments: &str, rules: Rules, may_play_on: bool) -> Result<(Game, Color)> {
    let words: Vec<&str> = arguments.split_whitespace().collect();
    let (start, moves) = split_at_keyword(&words, "moves");
    let (start, drops) = split_at_keyword(start, "placement");
    let fen = match start {
        [] => None,
        [word] if word.eq_ignore_ascii_case("startpos") => None,
        [word, fen @ ..] if word.eq_ignore_ascii_case("fen") => Some(fen.join(" ")),
        _ => bail!(
            "position takes startpos, fen, placement or moves, not {}",
            quote(&start.join(" "))
        ),
    };
    let (reading, all) = (Reading::under(rules), [drops, moves].concat());
    // GUIs send coordinates, which need no more than this.
    let mut played = all.len();
    let game = if all.iter().all(|word| word.parse::<Move>().is_ok()) {
        match reading.game(fen.as_deref(), &all) {
            Err(GameError::Move {
                number,
                cause: MoveError::Illegal(IllegalMove::GameOver(_)),
                ..
            }) if may_play_on => {
                played = number - 1;
                reading.game(fen.as_deref(), &all[..played])?
            }
            game => game?,
        }
    } else {
        let start = *reading.game(fen.as_deref(), &[])?.start();
        let fen = fen.map(|_| format!("{start}\n")).unwrap_or_default();
        Reading::under(start.rules())
            .read(&(fen + &all.join(" ")))
            .map_err(|error| error.kind)?
            .game
    };
    ensure!(
        game.start().rules() == rules,
        "it is for {}, and the rules are {rules}",
        game.start().rules()
    );
    let is_step = |word: &&str| matches!(word.parse(), Ok(Move::Step { .. }));
    if let Some(index) = drops.iter().position(is_step) {
        bail!(
            "move {}, {}: it is no drop, and belongs after \"moves\"",
            index + 1,
            quote(drops[index])
        );
    }
    let turn = Color::ALL[(game.position().turn() as usize + all.len() - played) % 2];
    Ok((game, turn))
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
