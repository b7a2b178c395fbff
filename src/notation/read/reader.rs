//! Cuts a text into games, in bounded memory. A bad game costs only itself.

use std::collections::VecDeque;
use std::io::BufRead;

use super::draft::{Draft, Number, bad_fen};
use super::error::{MAX_GAME_BYTES, MAX_NESTING, MAX_TAGS, ReadError, ReadErrorKind as Kind};
use super::tags::{Tag, is_in_roster, loose_value};
use super::words::{Word, is_all_moves, words};
use crate::notation::fen::{Fields, starts_with_fen};
use crate::notation::plain::plain;
use crate::notation::{Reading, Record};
use crate::rules::{Color, Game};
use crate::text::{Line, LineTooLong, Lines, is_invisible};

/// Where a game with no tags and no result ends.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Layout {
    /// Where the next one starts.
    Flowing,
    /// With its line, unless its moves are numbered.
    List,
    /// With its line.
    Lines,
}

/// How far the reader is in the game under way.
#[derive(Default)]
struct Progress {
    /// It is dropped at the first fault, and the rest of the game is then only skipped.
    draft: Draft,
    has_failed: bool,
    bytes: usize,
    tags: usize,
    moves: usize,
    /// Whether the last tag lacks its end, which the next line may have.
    has_open_tag: bool,
    in_movetext: bool,
    is_numbered: bool,
    has_fen_line: bool,
    has_result: bool,
    /// The line of the open comment.
    comment: Option<usize>,
    /// How many variations are open, and the line of the outermost.
    nesting: (usize, usize),
}

pub(super) struct Reader<R> {
    /// `None` once the text has ended.
    lines: Option<Lines<R>>,
    splitter: Splitter,
}

/// All of a [`Reader`] but its input, so that it is compiled once.
struct Splitter {
    reading: Reading,
    layout: Layout,
    line: usize,
    after_blank_line: bool,
    /// Whether this line has had a word of the game.
    in_line: bool,
    /// Whether this line's semicolons only part its moves.
    has_separators: bool,
    game: Progress,
    games_read: usize,
    ready: VecDeque<Result<Record, ReadError>>,
}

impl<R: BufRead> Reader<R> {
    pub fn new(input: R, reading: Reading, layout: Layout) -> Self {
        let splitter = Splitter {
            reading,
            layout,
            line: 1,
            after_blank_line: false,
            in_line: false,
            has_separators: false,
            game: Progress::default(),
            games_read: 0,
            ready: VecDeque::new(),
        };
        Self { lines: Some(Lines::new(input)), splitter }
    }

    /// The next game, and then up to `most` in all, as long as they take no waiting for input.
    #[cfg(feature = "cli")]
    pub fn next_few(&mut self, most: usize) -> Option<Vec<Result<Record, ReadError>>> {
        let mut games = Vec::with_capacity(most);
        games.push(self.next()?);
        games.extend(std::iter::from_fn(|| self.read(false)).take(most - 1));
        Some(games)
    }

    fn read(&mut self, may_wait: bool) -> Option<Result<Record, ReadError>> {
        while self.splitter.ready.is_empty() {
            let lines = self.lines.as_mut()?;
            let line = if may_wait { lines.next() } else { Some(Ok(lines.next_at_hand()?)) };
            let outcome = match line {
                Some(line) => line.map_err(Kind::Io).and_then(|line| self.splitter.read_line(line)),
                None => {
                    self.lines = None;
                    self.splitter.end_game();
                    Ok(())
                }
            };
            if let Err(kind) = outcome {
                self.lines = None;
                self.splitter.ready.push_back(Err(ReadError { line: self.splitter.line, kind }));
            }
        }
        self.splitter.ready.pop_front()
    }
}

impl<R: BufRead> Iterator for Reader<R> {
    type Item = Result<Record, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.read(true)
    }
}

impl Splitter {
    /// An error is one that ends the whole text.
    fn read_line(&mut self, line: Line) -> Result<(), Kind> {
        self.line = line.number;
        if let Some(record) = line.text.as_ref().ok().and_then(|text| self.lone_fen(text)) {
            self.after_blank_line = false;
            self.ready.push_back(Ok(record));
            return Ok(());
        }
        match line.text {
            Ok(text) | Err(LineTooLong { start: text }) if text.contains('\0') => match self.layout
            {
                Layout::Lines => self.fail(self.line, Kind::Nul(text)),
                _ => return Err(Kind::Binary),
            },
            Err(error) => self.fail(self.line, Kind::LongLine(error)),
            Ok(text) => {
                let text = if text.contains(char::is_control) {
                    text.replace(char::is_control, " ")
                } else {
                    text
                };
                let mut rest = text.as_str();
                while let Some((file_end, next_file)) = split_joined_files(rest) {
                    self.read_text(file_end);
                    self.end_line();
                    rest = next_file;
                }
                self.read_text(rest);
            }
        }
        self.end_line();
        Ok(())
    }

    /// A short cut for what most of a batch is. Any fault is left for the long way to explain.
    fn lone_fen(&self, text: &str) -> Option<Record> {
        let is_alone = self.layout == Layout::Lines && self.game.bytes == 0;
        let (start, warning) =
            self.reading.start(&is_alone.then(|| Fields::as_written(text))??).ok()?;
        Some(Record { line: self.line, warning, ..Record::new(Game::new(start)) })
    }

    fn end_line(&mut self) {
        let game = &self.game;
        let flows = match self.layout {
            Layout::Flowing => true,
            Layout::List => game.is_numbered && !game.has_fen_line || game.comment.is_some(),
            Layout::Lines => false,
        };
        if game.has_result && game.comment.is_none() || game.tags == 0 && !flows {
            self.end_game();
        }
    }

    fn read_text(&mut self, text: &str) {
        let rest = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, rest.is_empty());
        (self.in_line, self.has_separators) = (false, false);
        self.game.bytes += rest.len();
        if self.game.bytes > MAX_GAME_BYTES {
            self.fail(self.line, Kind::LongGame);
        }

        let tag = Tag::split(rest);
        if let Some(Tag { name, is_quoted: true, .. }) = &tag {
            let is_known = |game: &Progress| {
                game.draft.tags.iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
            };
            // A first tag ends a comment left open, which would swallow the rest of the file. After a
            // fault or a game with no moves, nothing else shows that the next game has begun.
            let is_stuck = self.game.comment.is_some() || self.game.has_failed;
            if is_stuck && name == "Event"
                || after_blank_line && is_in_roster(name) && is_known(&self.game)
            {
                self.end_game();
            }
        }
        if self.game.comment.is_none() {
            if std::mem::take(&mut self.game.has_open_tag) && tag.is_none() && rest.ends_with(']') {
                return self.finish_tag(rest);
            } else if ["%", "#", "//", "```"].iter().any(|mark| rest.starts_with(mark)) {
                return;
            } else if self.game.nesting.0 == 0
                && starts_with_fen(rest, if self.game.moves > 0 { 3 } else { 1 })
            {
                return self.read_fen(rest);
            }
        }
        self.read_tokens(rest);
    }

    fn read_fen(&mut self, text: &str) {
        if self.game.in_movetext || self.game.has_fen_line {
            self.end_game();
        }
        self.game.has_fen_line = true;
        let fields = Fields::split(text).and_then(|fields| {
            if fields.goes_on_with_moves() { Ok(fields) } else { fields.without_rest() }
        });
        match fields {
            Ok(mut fields) => {
                let rest = std::mem::take(&mut fields.rest);
                let fen = plain(text).strip_suffix(&rest).unwrap_or(text).to_owned();
                let line = self.line;
                self.collect(|draft| draft.fen = Some((fields, fen, line)));
                self.read_tokens(&rest);
            }
            Err(cause) => self.fail(self.line, bad_fen(text, self.line, cause).kind),
        }
    }

    fn read_tokens(&mut self, whole: &str) {
        let mut rest = whole;
        while !rest.is_empty() {
            let before = whole[..whole.len() - rest.len()].chars().next_back();
            rest = self.read_token(rest, before.is_some_and(|c| !c.is_whitespace()));
        }
    }

    /// Reads what `text` starts with, and returns the rest. It `touches` the text before it, or not.
    fn read_token<'a>(&mut self, text: &'a str, touches: bool) -> &'a str {
        if self.game.comment.is_some() {
            return self.read_comment(text);
        }
        match text.as_bytes()[0] {
            b'[' => return self.read_bracket(text),
            b'{' => {
                self.game.comment = Some(self.line);
                return self.read_comment(text);
            }
            b';' => return self.read_semicolon(&text[1..], touches),
            // In a list, a mate sign touches its move, and a comment does not.
            b'#' if !touches
                && self.game.tags == 0
                && (self.layout != Layout::Flowing || self.game.has_fen_line) =>
            {
                return "";
            }
            b'(' => self.open_variation(),
            b')' if self.game.nesting.0 > 0 => {
                self.game.nesting.0 -= 1;
                self.add_note(")");
            }
            // Such as `1) Q@a1`.
            b')' if touches
                && self
                    .game
                    .draft
                    .numbers
                    .last()
                    .is_some_and(|last| last.moves == self.game.moves) => {}
            closer @ (b')' | b'}') => self.fail(self.line, Kind::Unopened(closer.into())),
            _ => {
                let is_end = |&(at, c): &(usize, char)| {
                    at > 0 && ("{}();[".contains(c) || c == '#' && text[..at].ends_with(' '))
                };
                let (stretch, rest) = text
                    .split_at(text.char_indices().find(is_end).map_or(text.len(), |(at, _)| at));
                self.read_stretch(stretch);
                return rest;
            }
        }
        &text[1..]
    }

    fn read_comment<'a>(&mut self, text: &'a str) -> &'a str {
        let end = text.find('}').inspect(|_| self.game.comment = None);
        let (comment, rest) = text.split_at(end.map_or(text.len(), |end| end + 1));
        self.add_note(&format!(" {comment}"));
        rest
    }

    /// In PGN, the rest of the line is a comment. But people part moves with semicolons too.
    fn read_semicolon<'a>(&mut self, rest: &'a str, touches: bool) -> &'a str {
        let has_moves = !self.has_separators && self.in_line && is_all_moves(&plain(rest));
        self.has_separators |= has_moves && touches;
        if self.has_separators {
            return rest;
        } else if has_moves && self.game.tags == 0 {
            let readings = "a comment, or more moves";
            self.fail(self.line, Kind::Ambiguous { text: format!(";{rest}"), readings });
        }
        self.add_remark(rest);
        ""
    }

    fn open_variation(&mut self) {
        let (depth, line) = self.game.nesting;
        self.game.nesting = (depth + 1, if depth == 0 { self.line } else { line });
        self.add_note(" (");
        if depth == MAX_NESTING {
            self.fail(self.line, Kind::DeepNesting);
        }
    }

    fn read_bracket<'a>(&mut self, text: &'a str) -> &'a str {
        let among_moves = self.game.in_movetext && !self.game.has_result;
        let is_tag =
            |tag: &Tag| !among_moves || tag.is_quoted || !self.in_line && is_in_roster(&tag.name);
        let Some(tag) = Tag::split(text).filter(is_tag) else {
            let Some((remark, rest)) = text[1..].split_once(']') else {
                self.fail(self.line, Kind::Unclosed("bracket"));
                return "";
            };
            self.add_remark(remark);
            return rest;
        };
        if self.game.in_movetext || self.game.has_fen_line {
            self.end_game();
        }
        (self.game.tags, self.game.has_open_tag) = (self.game.tags + 1, !tag.is_closed);
        if self.game.tags > MAX_TAGS {
            self.fail(self.line, Kind::ManyTags);
        }
        let line = self.line;
        self.collect(|draft| {
            draft.tags.push((tag.name, tag.value));
            draft.tag_lines.push(line);
        });
        tag.rest
    }

    /// Takes the second line of a tag that an editor has wrapped.
    fn finish_tag(&mut self, text: &str) {
        self.collect(|draft| {
            draft
                .tags
                .last_mut()
                .into_iter()
                .for_each(|(_, value)| *value += &format!(" {}", loose_value(text)))
        });
    }

    fn read_stretch(&mut self, stretch: &str) {
        if self.game.nesting.0 > 0 {
            return self.add_note(&format!(" {}", stretch.trim()));
        }
        for word in words(&plain(stretch)) {
            self.read_word(word);
        }
    }

    fn read_word(&mut self, word: Word) {
        let (line, in_line) = (self.line, std::mem::replace(&mut self.in_line, true));
        // With no tags and no result, only its first move number shows where a game begins.
        let restarts = self.game.has_result || self.game.moves > usize::from(in_line);
        if matches!(word, Word::Number(1, Color::White, _)) && restarts
            || word == Word::Keyword && !in_line && self.game.moves > 0 && self.game.tags == 0
        {
            self.end_game();
        }
        let moves = self.game.moves;
        match word {
            Word::Glyph(glyph) => return self.add_note(&format!(" {glyph}")),
            Word::Unclear(text) => self.fail(
                line,
                Kind::Ambiguous { text, readings: "one move, or a glyph and a pawn's move" },
            ),
            Word::Move(text) | Word::Number(_, _, text) if self.game.has_result => {
                self.fail(
                    line,
                    Kind::Ambiguous { text, readings: "a move after the result, or a new game" },
                );
            }
            Word::Number(value, side, text) => {
                self.game.is_numbered = true;
                self.collect(|draft| draft.numbers.push(Number { value, side, text, line, moves }));
            }
            Word::Move(text) => self.add_move(text),
            // A result with no game before it is a stray one.
            Word::Result(result) => {
                self.game.has_result = true;
                self.game.draft.result.get_or_insert((result, line));
            }
            Word::Keyword => self.collect(|_| ()),
        }
        self.game.in_movetext = true;
    }

    fn add_move(&mut self, text: String) {
        let (line, game) = (self.line, &self.game);
        // In a list, only its numbers show that a game goes on in the next line.
        let lacks_number = |last: &Number| game.moves - last.moves + last.side as usize >= 2;
        let has_wrapped = self.layout == Layout::List
            && game.tags == 0
            && game.draft.line.is_some_and(|first| first < line);
        if has_wrapped && game.draft.numbers.last().is_some_and(lacks_number) {
            let readings =
                "a move of the game above, or of a new one; number it, or end that game with *";
            self.fail(line, Kind::Ambiguous { text: text.clone(), readings });
        }
        self.game.moves += 1;
        self.collect(|draft| draft.moves.push((text, line)));
    }

    /// Adds a part of the game to the draft, unless the game has failed.
    fn collect(&mut self, add: impl FnOnce(&mut Draft)) {
        if !self.game.has_failed {
            self.game.draft.line.get_or_insert(self.line);
            add(&mut self.game.draft);
        }
    }

    fn add_note(&mut self, text: &str) {
        if !self.game.has_failed {
            self.game.draft.add_note(text);
        }
    }

    fn add_remark(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.add_note(&format!(" {{{}}}", text.trim().replace('}', ")")));
        }
    }

    fn end_game(&mut self) {
        if let Some(line) = self.game.comment {
            self.fail(line, Kind::Unclosed("comment"));
        }
        if let (1.., line) = self.game.nesting {
            self.fail(line, Kind::Unclosed("variation"));
        }
        let game = std::mem::take(&mut self.game);
        if game.has_failed || game.draft.line.is_none() {
            return;
        }
        let mut reading = self.reading;
        let is_bare = game.tags == 0 && !game.is_numbered;
        if self.layout == Layout::List && self.games_read > 0 && is_bare {
            reading.variant = Some(reading.rules.variant());
        }
        let record = game.draft.into_record(reading).inspect(|record| {
            self.games_read += 1;
            if self.layout == Layout::List && self.games_read == 1 {
                self.reading.rules =
                    reading.rules.with_variant(record.game.start().rules().variant());
            }
        });
        self.ready.push_back(record);
    }

    /// Reports the first fault of a game.
    fn fail(&mut self, line: usize, kind: Kind) {
        if !std::mem::replace(&mut self.game.has_failed, true) {
            self.ready.push_back(Err(ReadError { line, kind }));
        }
    }
}

/// A byte order mark between two words is where `cat` has joined a file to one with no last line break.
fn split_joined_files(text: &str) -> Option<(&str, &str)> {
    let mut splits =
        text.match_indices('\u{feff}').map(|(at, mark)| (&text[..at], &text[at + mark.len()..]));
    let ends_game = |c: char| c.is_ascii_digit() || "*;}+#wb-½".contains(c);
    splits.find(|(before, after)| {
        before.ends_with(ends_game) && after.starts_with(|c: char| c.is_alphanumeric() || c == '[')
    })
}
