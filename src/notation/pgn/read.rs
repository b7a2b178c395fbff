//! Splits PGN text into games, in bounded memory. A bad game costs only itself.

use std::collections::VecDeque;
use std::io::BufRead;

use super::draft::Draft;
use super::error::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, ReadError, ReadErrorKind as Kind};
use super::record::{Record, read_result};
use crate::notation::Reading;
use crate::notation::game::without_move_number;
use crate::text::{Line, LineTooLong, Lines};

/// The games of a PGN text, one at a time.
pub(in crate::notation) struct Reader<R> {
    /// `None` once the text has ended.
    lines: Option<Lines<R>>,
    reading: Reading,
    line: usize,
    draft: Draft,
    tag_count: usize,
    /// The line of the open comment.
    comment: Option<usize>,
    /// How many variations are open, and the line of the outermost.
    nesting: (usize, usize),
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.as_mut()?.next() {
                Some(Ok(line)) => self.read_line(line),
                Some(Err(error)) => self.give_up(Kind::Io(error)),
                None => {
                    self.end_game();
                    self.lines = None;
                }
            }
        }
        self.ready.pop_front()
    }
}

impl<R: BufRead> Reader<R> {
    /// Reads from `input`. A game's own tags override the house rules of `reading`.
    pub fn new(input: R, reading: Reading) -> Self {
        Self {
            lines: Some(Lines::new(input)),
            reading,
            line: 1,
            draft: Draft::default(),
            tag_count: 0,
            comment: None,
            nesting: (0, 0),
            ready: VecDeque::new(),
        }
    }

    fn read_line(&mut self, line: Line) {
        self.line = line.number;
        let text = match line.text {
            Ok(text) | Err(LineTooLong { start: text }) if text.contains('\0') => {
                return self.give_up(Kind::Binary);
            }
            Ok(text) => text.replace(char::is_control, " "),
            Err(error) => return self.fail(self.line, Kind::LongLine(error)),
        };
        let mut rest = text.trim();
        if self.comment.is_none() && rest.starts_with(['%', '#']) {
            return;
        }
        // A game's first tag ends a comment left open, which would swallow the rest of the file.
        if self.comment.is_some() && split_tag(rest).is_some_and(|(name, ..)| name == "Event") {
            self.end_game();
        }
        while !rest.is_empty() {
            let after = self.read_token(rest);
            self.draft.bytes += rest.len() - after.len();
            if self.draft.bytes > MAX_GAME_BYTES {
                self.fail(self.line, Kind::LongGame);
            }
            rest = after.trim_start();
        }
    }

    /// Reads what `text` starts with, and returns the rest.
    fn read_token<'a>(&mut self, text: &'a str) -> &'a str {
        if self.comment.is_some() {
            self.draft.add_note(" ");
            return self.read_comment(text);
        }
        match text.as_bytes()[0] {
            b'[' => return self.read_tag(text),
            b'{' => {
                self.comment = Some(self.line);
                self.draft.add_note(" ");
                return self.read_comment(text);
            }
            b';' => {
                self.draft.add_note(&format!(" {{{}}}", text[1..].trim().replace('}', ")")));
                return "";
            }
            b'(' => self.open_variation(),
            b')' if self.nesting.0 > 0 => {
                self.nesting.0 -= 1;
                self.draft.add_note(")");
            }
            closer @ (b')' | b'}') => self.fail(self.line, Kind::Unopened(closer.into())),
            _ => return self.read_word(text),
        }
        &text[1..]
    }

    fn read_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.find('}').inspect(|_| self.comment = None);
        let (comment, rest) = text.split_at(end.map_or(text.len(), |end| end + 1));
        self.draft.add_note(comment);
        rest
    }

    fn open_variation(&mut self) {
        let (depth, line) = self.nesting;
        self.nesting = (depth + 1, if depth == 0 { self.line } else { line });
        self.draft.add_note(" (");
        if depth == MAX_NESTING {
            self.fail(self.line, Kind::DeepNesting);
        }
    }

    fn read_tag<'a>(&mut self, text: &'a str) -> &'a str {
        let tag = split_tag(text);
        let repeats = tag.as_ref().is_some_and(|(name, ..)| self.draft.has_tag(name));
        // After a fault, the moves may have gone unseen, and only a first tag shows the next game.
        let restarts = self.draft.failed && text.starts_with("[Event ");
        if self.draft.in_movetext || repeats || restarts {
            self.end_game();
        }
        let Some((name, value, rest)) = tag else {
            self.fail(self.line, Kind::BadTag(text.into()));
            return "";
        };
        self.tag_count += 1;
        if self.tag_count > MAX_TAGS {
            self.fail(self.line, Kind::ManyTags);
        }
        self.draft.add_tag(name, value, self.line);
        rest
    }

    fn read_word<'a>(&mut self, text: &'a str) -> &'a str {
        let ends_word =
            |&(at, c): &(usize, char)| at > 0 && (c.is_whitespace() || "{}();$,[".contains(c));
        let (word, rest) =
            text.split_at(text.char_indices().find(ends_word).map_or(text.len(), |(at, _)| at));
        let word = word.trim_start_matches(',');
        if word.chars().all(|c| c == '#') {
            // A mate sign that has strayed from its move says nothing.
        } else if self.nesting.0 > 0 || is_glyph(word) {
            self.draft.add_note(&format!(" {word}"));
        } else if let Some(result) = read_result(word) {
            if !self.draft.has_tag("Result") && (self.tag_count > 0 || self.draft.in_movetext) {
                self.draft.add_tag("Result", result.into(), self.line);
            }
            self.end_game();
        } else {
            // With no tags and no result, only its first move number shows where a game begins.
            if word.starts_with("1.") && !word.starts_with("1..") && self.draft.move_count() > 1 {
                self.end_game();
            }
            let mv = without_move_number(word);
            if !mv.is_empty() {
                self.draft.add_move(mv, self.line);
                self.draft.add_note(glyph_for(mv));
            }
        }
        rest
    }

    fn end_game(&mut self) {
        if let Some(line) = self.comment.take() {
            self.fail(line, Kind::Unclosed("comment"));
        }
        if let (1.., line) = std::mem::take(&mut self.nesting) {
            self.fail(line, Kind::Unclosed("variation"));
        }
        self.tag_count = 0;
        self.ready.extend(std::mem::take(&mut self.draft).finish(self.reading));
    }

    /// Reports the first fault of a game.
    fn fail(&mut self, line: usize, cause: Kind) {
        if !std::mem::replace(&mut self.draft.failed, true) {
            self.ready.push_back(Err(ReadError { line, kind: cause }));
        }
    }

    fn give_up(&mut self, cause: Kind) {
        self.ready.push_back(Err(ReadError { line: self.line, kind: cause }));
        self.lines = None;
    }
}

/// Such as `$14`, `!?` or `+-`.
fn is_glyph(word: &str) -> bool {
    let is_numbered = word.strip_prefix('$').is_some_and(|number| number.parse::<u8>().is_ok());
    is_numbered || word.chars().all(|c| "!?+-=/±∓∞".contains(c))
}

/// The numbered glyph that stands for the marks at the end of a move.
fn glyph_for(word: &str) -> &'static str {
    match &word[word.trim_end_matches(['!', '?']).len()..] {
        "!" => " $1",
        "?" => " $2",
        "!!" => " $3",
        "??" => " $4",
        "!?" => " $5",
        "?!" => " $6",
        _ => "",
    }
}

/// The name and value of the tag that `text` starts with, and the text after it.
fn split_tag(text: &str) -> Option<(&str, String, &str)> {
    const QUOTES: [char; 3] = ['"', '“', '”'];
    let (name, rest) = text.strip_prefix('[')?.split_once(QUOTES)?;
    let name = name.trim();
    if name.is_empty() || !name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
        return None;
    }
    let mut value = String::new();
    let mut chars = rest.chars();
    loop {
        let c = chars.next()?;
        // People leave quotes unescaped, so only one before the bracket ends the value.
        if QUOTES.contains(&c)
            && let Some(after) = chars.as_str().trim_start().strip_prefix(']')
        {
            return Some((name, value, after));
        }
        let escapes = c == '\\' && chars.as_str().starts_with(['"', '\\']);
        value.push(if escapes { chars.next()? } else { c });
    }
}
