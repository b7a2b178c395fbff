//! Collects the parts of a text into games, and decides where each game ends.

use std::collections::VecDeque;

use super::draft::{Draft, Number};
use super::error::{MAX_NESTING, MAX_TAGS, ReadError, ReadErrorKind as Kind};
use super::tags::{Tag, is_in_roster, loose_value};
use super::words::Word;
use crate::notation::fen::Fields;
use crate::notation::{Reading, Record};
use crate::rules::{Color, Game};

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
pub(super) struct OpenGame {
    /// It is dropped at the first fault, and the rest of the game is then only skipped.
    draft: Draft,
    has_failed: bool,
    pub bytes: usize,
    pub tags: usize,
    pub moves: usize,
    /// Whether the last tag lacks its end, which the next line may have.
    pub has_open_tag: bool,
    pub in_movetext: bool,
    is_numbered: bool,
    pub has_fen_line: bool,
    pub has_result: bool,
    /// The line of the open comment.
    pub comment: Option<usize>,
    pub open_variations: usize,
    /// The line of the outermost open variation.
    variation_line: usize,
}

impl OpenGame {
    /// Whether no move has come since the last move number.
    pub fn is_after_number(&self) -> bool {
        self.draft.numbers.last().is_some_and(|last| last.moves == self.moves)
    }
}

pub(super) struct Splitter {
    reading: Reading,
    pub layout: Layout,
    pub line: usize,
    /// Whether this line has had a word of the game.
    pub in_line: bool,
    pub game: OpenGame,
    games_read: usize,
    /// The games that have ended, and the faults, in order.
    pub ready: VecDeque<Result<Record, ReadError>>,
}

impl Splitter {
    pub fn new(reading: Reading, layout: Layout) -> Self {
        Self {
            reading,
            layout,
            line: 1,
            in_line: false,
            game: OpenGame::default(),
            games_read: 0,
            ready: VecDeque::new(),
        }
    }

    /// Takes a line that is only a sound FEN, and says whether it was one. This is a short cut for
    /// what most of a batch is. Any fault is left for the long way to explain.
    pub fn take_lone_fen(&mut self, text: &str) -> bool {
        if self.layout != Layout::Lines || self.game.bytes > 0 {
            return false;
        }
        let Some(fields) = Fields::as_written(text) else { return false };
        let Ok(start) = self.reading.start(&fields) else { return false };
        let record = Record { line: self.line, ..Record::new(Game::new(start)) };
        self.ready.push_back(Ok(record));
        true
    }

    /// Ends the game, if a line that starts with this tag can only be the next game's.
    pub fn end_game_before_tag(&mut self, name: &str, after_blank_line: bool) {
        // A first tag ends a comment left open, which would swallow the rest of the file. After a
        // fault or a game with no moves, nothing else shows that the next game has begun.
        let is_stuck = self.game.comment.is_some() || self.game.has_failed;
        let is_repeated =
            || self.game.draft.tags.iter().any(|(own, _)| own.eq_ignore_ascii_case(name));
        if is_stuck && name == "Event" || after_blank_line && is_in_roster(name) && is_repeated() {
            self.end_game();
        }
    }

    pub fn start_fen_line(&mut self) {
        self.end_game_if_past_tags();
        self.game.has_fen_line = true;
    }

    pub fn add_tag(&mut self, tag: Tag) {
        self.end_game_if_past_tags();
        self.game.tags += 1;
        self.game.has_open_tag = !tag.is_closed;
        if self.game.tags > MAX_TAGS {
            self.fail(self.line, Kind::ManyTags);
        }
        let line = self.line;
        self.collect(|draft| {
            draft.tags.push((tag.name, tag.value));
            draft.tag_lines.push(line);
        });
    }

    /// Takes the second line of a tag that an editor has wrapped.
    pub fn finish_tag(&mut self, text: &str) {
        self.collect(|draft| {
            if let Some((_, value)) = draft.tags.last_mut() {
                *value += &format!(" {}", loose_value(text));
            }
        });
    }

    fn end_game_if_past_tags(&mut self) {
        if self.game.in_movetext || self.game.has_fen_line {
            self.end_game();
        }
    }

    pub fn open_variation(&mut self) {
        if self.game.open_variations == 0 {
            self.game.variation_line = self.line;
        }
        self.game.open_variations += 1;
        self.add_note(" (");
        if self.game.open_variations > MAX_NESTING {
            self.fail(self.line, Kind::DeepNesting);
        }
    }

    pub fn close_variation(&mut self) {
        self.game.open_variations -= 1;
        self.add_note(")");
    }

    pub fn end_line(&mut self) {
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

    pub fn add_word(&mut self, word: Word) {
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
    pub fn collect(&mut self, add: impl FnOnce(&mut Draft)) {
        if !self.game.has_failed {
            self.game.draft.line.get_or_insert(self.line);
            add(&mut self.game.draft);
        }
    }

    pub fn add_note(&mut self, text: &str) {
        if !self.game.has_failed {
            self.game.draft.add_note(text);
        }
    }

    pub fn add_remark(&mut self, text: &str) {
        if !text.trim().is_empty() {
            self.add_note(&format!(" {{{}}}", text.trim().replace('}', ")")));
        }
    }

    pub fn end_game(&mut self) {
        if let Some(line) = self.game.comment {
            self.fail(line, Kind::Unclosed("comment"));
        }
        if self.game.open_variations > 0 {
            self.fail(self.game.variation_line, Kind::Unclosed("variation"));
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
    pub fn fail(&mut self, line: usize, kind: Kind) {
        if !std::mem::replace(&mut self.game.has_failed, true) {
            self.ready.push_back(Err(ReadError { line, kind }));
        }
    }
}
