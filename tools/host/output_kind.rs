//! The kinds of file that our programs write, and how an earlier one is known by its contents.
//! A signature must also fit the files of earlier releases, or their commands would stop working.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek};

use chessquito_core::{Book, BookError, HouseRule, Move, text};
use serde::Deserialize;
use serde::de::IgnoredAny;

/// Enough to hold the styles of a page, which come before its title.
const HEAD_BYTES: u64 = 256 << 10;
/// What every page of ours has before its styles.
const PAGE_MARK: &str = r#"img-src data:"><link rel="icon" href="data:,"><style>"#;

/// A kind of output. Each is declared beside the code that writes it.
pub struct OutputKind {
    /// It follows "it is not".
    pub name: &'static str,
    /// What tells such a file from all others.
    pub signature: Signature,
}

/// What the contents of a file must be like.
pub enum Signature {
    /// A book.
    Book,
    /// JSON lines, of which the first names this format. It may be torn.
    JsonLines(&'static str),
    /// A JSON object with this `format`.
    Json(&'static str),
    /// The JSON of a match, which names no format.
    MatchJson,
    /// CSV with one of these headers.
    Csv(&'static [&'static str]),
    /// A page of ours, whose title starts in one of these ways.
    Page(&'static [&'static str]),
    /// A text that starts like this.
    Opening(&'static str),
    /// PGN in which every game has this `Event`, and moves and comments that pass the test.
    Pgn(&'static str, fn(&str) -> bool),
    /// Anybody's PGN.
    AnyPgn,
    /// The log of the talk with engines.
    Log,
    /// The EPD that an exam saves, or else this one line.
    Suite(&'static str),
}

/// The keys by which our JSON is known.
#[derive(Deserialize)]
struct JsonKeys {
    format: Option<String>,
    variant: Option<IgnoredAny>,
    pairings: Option<IgnoredAny>,
    games: Option<IgnoredAny>,
}

impl OutputKind {
    /// Whether `file` is blank, or is of this kind.
    pub(super) fn fits(&self, mut file: &File) -> io::Result<bool> {
        let mut bytes = Vec::new();
        file.take(HEAD_BYTES).read_to_end(&mut bytes)?;
        file.rewind()?;
        let lossy = String::from_utf8_lossy(&bytes);
        let head = lossy.trim_start_matches('\u{feff}').trim_start();
        if head.is_empty() {
            return Ok(file.metadata()?.len() <= HEAD_BYTES);
        }
        let first_line = head.lines().next().unwrap_or_default();
        let json = || {
            let mut reader = BufReader::new(file);
            reader.seek_relative((lossy.len() - head.len()) as i64).ok()?;
            serde_json::from_reader::<_, JsonKeys>(reader).ok()
        };
        let fits = match self.signature {
            Signature::Book => {
                let start = bytes[..bytes.len().min(100)].to_vec();
                start.len() > 8 && !matches!(Book::from_bytes(start), Err(BookError::NotABook))
            }
            Signature::JsonLines(format) => {
                let opening = format!("{{\"format\":\"{format}\"");
                opening.starts_with(head)
                    || head.starts_with('{') && first_line.contains(&format!("\"{format}\""))
            }
            Signature::Json(format) => {
                json().is_some_and(|keys| keys.format.as_deref() == Some(format))
            }
            Signature::MatchJson => json().is_some_and(|keys| {
                keys.variant.is_some() && keys.pairings.is_some() && keys.games.is_some()
            }),
            Signature::Csv(headers) => headers.contains(&first_line),
            Signature::Page(titles) => {
                head.contains(PAGE_MARK)
                    && titles.iter().any(|title| head.contains(&format!("</style><title>{title}")))
            }
            Signature::Opening(opening) => head.starts_with(opening),
            Signature::Pgn(event, is_ours) => has_only_games_of(event, is_ours, file),
            Signature::AnyPgn => {
                first_line.starts_with("1.") || head.split(['\r', '\n']).take(20).any(is_tag)
            }
            Signature::Log => is_log(file),
            Signature::Suite(none) => has_only(|line| line == none || is_saved_epd(line), file),
        };
        file.rewind()?;
        Ok(fits)
    }
}

/// Each line, or `None` where the file cannot be read as text. Of a long line, only the start.
fn lines(file: &File) -> impl Iterator<Item = Option<String>> {
    let text = |line: text::Line| line.text.unwrap_or_else(|error| error.text().into());
    text::lines(BufReader::new(file)).map(move |line| line.ok().map(text))
}

fn has_only(is_ours: impl Fn(&str) -> bool, file: &File) -> bool {
    lines(file).all(|line| line.is_some_and(|line| line.is_empty() || is_ours(&line)))
}

/// The whole file is read, since a user may have added a game or a note anywhere.
fn has_only_games_of(event: &str, is_our_movetext: fn(&str) -> bool, file: &File) -> bool {
    let event_tag = format!("[Event \"{event}\"]");
    // A full disk may have torn the tag of a later game.
    let starts_game =
        |line: &str, is_first: bool| line == event_tag || !is_first && event_tag.starts_with(line);
    let mut is_first = true;
    // A game is two paragraphs: its tags, and its moves.
    let (mut paragraph, mut is_movetext) = (String::new(), false);
    for line in lines(file).chain([Some(String::new())]) {
        let Some(line) = line else { return false };
        if !is_movetext && paragraph.is_empty() && !line.is_empty() && !starts_game(&line, is_first)
        {
            return false;
        }
        if !line.is_empty() {
            paragraph += &(line + " ");
            is_first = false;
        } else if !paragraph.is_empty() {
            if is_movetext && (paragraph.contains("[Event ") || !is_our_movetext(&paragraph)) {
                return false;
            }
            (paragraph, is_movetext) = (String::new(), !is_movetext);
        }
    }
    true
}

/// Such as `[White "Zoé"]`.
fn is_tag(line: &str) -> bool {
    let tag = line.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix("\"]"));
    tag.and_then(|tag| tag.split_once(" \""))
        .is_some_and(|(name, _)| name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'))
}

/// A full disk may have torn the last line, which then has little more than its time.
fn is_log(file: &File) -> bool {
    let mut lines = lines(file).filter(|line| line.as_deref() != Some(""));
    let is_whole = |line: &Option<String>| line.as_deref().is_some_and(is_log_line);
    if !lines.next().is_some_and(|first| is_whole(&first)) {
        return false;
    }
    let has_time =
        |line: String| line.split(' ').next().is_some_and(|time| time.parse::<f64>().is_ok());
    lines
        .find(|line| !is_whole(line))
        .is_none_or(|torn| torn.is_some_and(has_time) && lines.next().is_none())
}

/// Such as `0.012 name#1 > uci`.
fn is_log_line(line: &str) -> bool {
    let has_mark = |rest: &str| {
        let rest = rest.trim_start_matches(|c: char| c.is_ascii_digit());
        [" >", " <", " !"].iter().any(|mark| rest.starts_with(mark))
    };
    line.split_once(' ').is_some_and(|(seconds, rest)| {
        seconds.parse::<f64>().is_ok() && rest.split('#').skip(1).any(has_mark)
    })
}

/// Such as `… bm Rb2; hmvc 0; fmvn 5; QuietLimit 3; id "R@a1 Q@d4";`, where the `id` is a game.
fn is_saved_epd(line: &str) -> bool {
    let is_game = |id: &str| {
        let moves = id.strip_prefix("id \"").and_then(|rest| rest.strip_suffix('"'));
        moves.is_some_and(|moves| moves.split(' ').all(|mv| mv.parse::<Move>().is_ok()))
    };
    let is_rule = |part: &str| {
        part.split_once(' ')
            .is_some_and(|(name, _)| name == "Variant" || HouseRule::named(name).is_some())
    };
    let parts: Vec<&str> = line.split_terminator(';').map(str::trim).collect();
    let [position, count, number, rest @ ..] = &parts[..] else { return false };
    position.contains(" bm ")
        && count.starts_with("hmvc ")
        && number.starts_with("fmvn ")
        && rest.iter().all(|part| is_rule(part) || is_game(part))
}
