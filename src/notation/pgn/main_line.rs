//! Changes to the lines of a record, which lose none of its moves or notes.

use super::Record;
use crate::rules::{Game, IllegalMove, Move};

/// They say how the old main line ended.
const TAGS_OF_THE_END: [&str; 4] = ["Result", "Termination", "Reason", "PlyCount"];

impl Record {
    /// Makes `game`, which has the same start, the main line. What it leaves of the old one becomes
    /// a variation, with its notes, and with its result as a comment.
    ///
    /// ```
    /// # use chessquito_core as chessquito;
    /// use chessquito::Reading;
    ///
    /// let mut record = Reading::default().read("1. Q@a1 R@d4 {Bold} 1-0")?;
    /// record.set_main_line(Reading::default().game(None, &["Q@a1", "N@b3"])?);
    /// assert!(record.to_string().contains("1. Q@a1 N@b3 (1... R@d4 {Bold} {1-0}) *"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn set_main_line(&mut self, game: Game) {
        if game == self.game {
            return;
        }
        if self.result() != "*" {
            let result = self.result().to_owned();
            self.add_comment(self.game.moves().len(), &result);
        }
        self.tags
            .retain(|(name, _)| !TAGS_OF_THE_END.iter().any(|own| own.eq_ignore_ascii_case(name)));
        let old = self.clone();
        self.game = game;
        if let Some(fork) = self.fork_of(old.game.moves()) {
            self.notes.truncate(fork + 1);
            self.add_branch(fork, old.moves_from(fork).trim());
        }
    }

    /// Adds a line, given with all its moves from the start, unless the main line has them all.
    ///
    /// # Errors
    /// If one of its moves is illegal.
    pub fn add_side_line(&mut self, line: &[Move]) -> Result<(), IllegalMove> {
        if let Some(fork) = self.fork_of(line) {
            let text = self.game.after(fork).start().san_line(&line[fork..])?;
            self.add_branch(fork, &text);
        }
        Ok(())
    }

    /// How many moves come before the variation that writes `line`, if it needs one.
    fn fork_of(&self, line: &[Move]) -> Option<usize> {
        let main = self.game.moves();
        let shared = main.iter().zip(line).take_while(|(own, other)| own == other).count();
        // A variation replaces a move, so one that goes on from the end repeats the last.
        (shared < line.len()).then(|| shared.min(main.len().saturating_sub(1)))
    }

    fn add_branch(&mut self, fork: usize, text: &str) {
        if self.game.moves().is_empty() {
            // With no move to replace, PGN has no place for a variation.
            self.add_comment(0, &text.replace('{', "("));
        } else {
            self.add_note(fork + 1, &format!("({text})"));
        }
    }
}
