//! Cuts each line into its parts: tags, a FEN, comments, variations and words.

use super::draft::bad_fen;
use super::error::{MAX_GAME_BYTES, ReadErrorKind as Kind};
use super::splitter::{Layout, Splitter};
use super::tags::{Tag, is_in_roster};
use super::words::{is_all_moves, words};
use crate::notation::fen::{Fields, starts_with_fen};
use crate::notation::plain::plain;
use crate::text::{Line, LineError, is_invisible};

/// It hands the parts to its splitter. What a character means depends on how far that has come.
pub(super) struct Scanner {
    pub splitter: Splitter,
    after_blank_line: bool,
    /// Whether this line's semicolons only part its moves.
    has_separators: bool,
    /// This line, if it is not UTF-8. It is still read, to see which game it spoils.
    garbled_line: Option<String>,
}

impl Scanner {
    pub fn new(splitter: Splitter) -> Self {
        Self { splitter, after_blank_line: false, has_separators: false, garbled_line: None }
    }

    /// An error is one that ends the whole text.
    pub fn read_line(&mut self, line: Line) -> Result<(), Kind> {
        self.splitter.line = line.number;
        if let Ok(text) = &line.text
            && self.splitter.take_lone_fen(text)
        {
            self.after_blank_line = false;
            return Ok(());
        }
        let text = line.text.as_deref().unwrap_or_else(|error| error.text());
        self.garbled_line = matches!(line.text, Err(LineError::NotUtf8(_))).then(|| text.into());
        if text.contains('\0') {
            match self.splitter.layout {
                Layout::Lines => self.splitter.fail(line.number, Kind::Nul(text.into())),
                _ => return Err(Kind::Binary),
            }
        } else if let Err(LineError::TooLong(error)) = line.text {
            self.splitter.fail(line.number, Kind::LongLine(error));
        } else if text.contains(char::is_control) {
            self.read_text(&text.replace(char::is_control, " "));
        } else {
            self.read_text(text);
        }
        self.splitter.end_line();
        Ok(())
    }

    fn read_text(&mut self, text: &str) {
        let rest = text.trim_matches(|c: char| c.is_whitespace() || is_invisible(c));
        let after_blank_line = std::mem::replace(&mut self.after_blank_line, rest.is_empty());
        self.splitter.in_line = false;
        self.has_separators = false;
        self.splitter.game.bytes += rest.len();
        if self.splitter.game.bytes > MAX_GAME_BYTES {
            self.splitter.fail(self.splitter.line, Kind::LongGame);
        }

        let tag = Tag::split(rest);
        if let Some(Tag { name, is_quoted: true, .. }) = &tag {
            self.splitter.end_game_before_tag(name, after_blank_line);
        }
        if self.splitter.game.comment.is_none() {
            if std::mem::take(&mut self.splitter.game.has_open_tag)
                && tag.is_none()
                && rest.ends_with(']')
            {
                self.refuse_if_garbled(rest);
                return self.splitter.finish_tag(rest);
            } else if ["%", "#", "//", "```"].iter().any(|mark| rest.starts_with(mark)) {
                return;
            } else if self.splitter.game.open_variations == 0
                && starts_with_fen(rest, if self.splitter.game.moves > 0 { 3 } else { 1 })
            {
                return self.read_fen(rest);
            }
        }
        self.read_tokens(rest);
    }

    fn read_fen(&mut self, text: &str) {
        self.splitter.start_fen_line();
        self.refuse_if_garbled(text);
        let fields = Fields::split(text).and_then(|fields| {
            if fields.goes_on_with_moves() { Ok(fields) } else { fields.without_rest() }
        });
        match fields {
            Ok(mut fields) => {
                let rest = std::mem::take(&mut fields.rest);
                let fen = plain(text).strip_suffix(&rest).unwrap_or(text).to_owned();
                let line = self.splitter.line;
                self.splitter.collect(|draft| draft.fen = Some((fields, fen, line)));
                self.read_tokens(&rest);
            }
            Err(cause) => self
                .splitter
                .fail(self.splitter.line, bad_fen(text, self.splitter.line, cause).kind),
        }
    }

    fn read_tokens(&mut self, whole: &str) {
        let mut rest = whole;
        while !rest.is_empty() {
            let before = whole[..whole.len() - rest.len()].chars().next_back();
            let after = self.read_token(rest, before.is_some_and(|c| !c.is_whitespace()));
            self.refuse_if_garbled(&rest[..rest.len() - after.len()]);
            rest = after;
        }
    }

    /// Fails the game under way, if this part of it had a byte that is not UTF-8.
    fn refuse_if_garbled(&mut self, part: &str) {
        if let Some(line) = &self.garbled_line
            && part.contains(char::REPLACEMENT_CHARACTER)
        {
            self.splitter.fail(self.splitter.line, Kind::NotUtf8(line.clone()));
        }
    }

    /// Reads what `text` starts with, and returns the rest. It `touches` the text before it, or not.
    fn read_token<'a>(&mut self, text: &'a str, touches: bool) -> &'a str {
        if self.splitter.game.comment.is_some() {
            return self.read_comment(text);
        }
        match text.as_bytes()[0] {
            b'[' => return self.read_bracket(text),
            b'{' => {
                self.splitter.game.comment = Some(self.splitter.line);
                return self.read_comment(text);
            }
            b';' => return self.read_semicolon(&text[1..], touches),
            // In a list, a mate sign touches its move, and a comment does not.
            b'#' if !touches
                && self.splitter.game.tags == 0
                && (self.splitter.layout != Layout::Flowing || self.splitter.game.has_fen_line) =>
            {
                return "";
            }
            b'(' => self.splitter.open_variation(),
            b')' if self.splitter.game.open_variations > 0 => self.splitter.close_variation(),
            // Such as `1) Q@a1`.
            b')' if touches && self.splitter.game.is_after_number() => {}
            closer @ (b')' | b'}') => {
                self.splitter.fail(self.splitter.line, Kind::Unopened(closer.into()))
            }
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
        let end = text.find('}');
        if end.is_some() {
            self.splitter.game.comment = None;
        }
        let (comment, rest) = text.split_at(end.map_or(text.len(), |end| end + 1));
        self.splitter.add_note(&format!(" {comment}"));
        rest
    }

    /// In PGN, the rest of the line is a comment. But people part moves with semicolons too.
    fn read_semicolon<'a>(&mut self, rest: &'a str, touches: bool) -> &'a str {
        let has_moves = !self.has_separators && self.splitter.in_line && is_all_moves(&plain(rest));
        self.has_separators |= has_moves && touches;
        if self.has_separators {
            return rest;
        } else if has_moves && self.splitter.game.tags == 0 {
            let readings = "a comment, or more moves";
            self.splitter
                .fail(self.splitter.line, Kind::Ambiguous { text: format!(";{rest}"), readings });
        }
        self.splitter.add_remark(rest);
        ""
    }

    fn read_bracket<'a>(&mut self, text: &'a str) -> &'a str {
        let among_moves = self.splitter.game.in_movetext && !self.splitter.game.has_result;
        let is_tag = |tag: &Tag| {
            !among_moves || tag.is_quoted || !self.splitter.in_line && is_in_roster(&tag.name)
        };
        let Some(tag) = Tag::split(text).filter(is_tag) else {
            let Some((remark, rest)) = text[1..].split_once(']') else {
                self.splitter.fail(self.splitter.line, Kind::Unclosed("bracket"));
                return "";
            };
            self.splitter.add_remark(remark);
            return rest;
        };
        let rest = tag.rest;
        self.splitter.add_tag(tag);
        rest
    }

    fn read_stretch(&mut self, stretch: &str) {
        if self.splitter.game.open_variations > 0 {
            return self.splitter.add_note(&format!(" {}", stretch.trim()));
        }
        for word in words(&plain(stretch)) {
            self.splitter.add_word(word);
        }
    }
}
