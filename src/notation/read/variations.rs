//! The moves of a record's variations, which its notes hold as text.

use std::collections::HashSet;

use super::words::{Word, words};
use crate::notation::plain::plain;
use crate::notation::{Language, Record};
use crate::rules::{Game, Move};

const MAX_SIDE_LINES: usize = 100;

/// A variation whose closing bracket is still to come.
struct Open {
    game: Game,
    /// The moves that it shares with the line from which it branches.
    shared: usize,
    /// After a move that cannot be played, the rest is only text.
    is_broken: bool,
}

impl Record {
    /// The first hundred variations, each with all its moves from the start, as far as they are legal.
    pub fn side_lines(&self) -> Vec<Vec<Move>> {
        let (mut lines, mut seen) = (Vec::new(), HashSet::new());
        let mut game = self.game.clone();
        while !game.moves().is_empty() {
            let note = self.note(game.moves().len());
            if note.contains('(') {
                // A note is kept as it was written, so its letters may be French when the game's are not.
                let [english, french] = [Language::English, Language::French]
                    .map(|language| variations(note, &game, language));
                let length = |lines: &[Vec<Move>]| lines.iter().map(Vec::len).sum::<usize>();
                lines.push(if length(&french) > length(&english) { french } else { english });
            }
            game.undo();
        }
        let in_order = lines.into_iter().rev().flatten();
        in_order.filter(|line| seen.insert(line.clone())).take(MAX_SIDE_LINES).collect()
    }
}

/// Those in the note that follows the last move of `game`.
fn variations(note: &str, game: &Game, language: Language) -> Vec<Vec<Move>> {
    let mut lines = Vec::new();
    let mut open: Vec<Open> = Vec::new();
    for stretch in without_comments(note).split_inclusive(['(', ')']) {
        if let Some(variation) = open.last_mut() {
            variation.play(stretch.trim_end_matches(['(', ')']), language);
        }
        if stretch.ends_with('(') {
            let parent = open.last();
            let is_broken = parent.is_some_and(|parent| parent.is_broken);
            let mut game = parent.map_or(game, |parent| &parent.game).clone();
            game.undo();
            open.push(Open { shared: game.moves().len(), game, is_broken });
        } else if let Some(Open { game, shared, .. }) = open.pop()
            && game.moves().len() > shared
        {
            lines.push(game.moves().to_vec());
        }
    }
    lines
}

impl Open {
    fn play(&mut self, text: &str, language: Language) {
        for word in words(&plain(text)) {
            if let Word::Move(text) | Word::Unclear(text) = word
                && !self.is_broken
            {
                let mv = self.game.position().parse_move_in(language, &text);
                self.is_broken = !mv.is_ok_and(|mv| self.game.play(mv).is_ok());
            }
        }
    }
}

fn without_comments(note: &str) -> String {
    let before_comments = note.split('}').filter_map(|stretch| stretch.split('{').next());
    before_comments.collect::<Vec<_>>().join(" ")
}
