//! How a session's engine gets its book: from the file that `BookFile` names, or from `AutoBook`.

use std::sync::Arc;

use anyhow::{Context, Result};

use super::settings::Settings;
use crate::Rules;
use crate::text::quote;

impl Settings {
    pub fn load_book(&mut self, path: &str) -> Result<()> {
        if matches!(path, "" | "<empty>") {
            self.engine.set_book(None);
            return Ok(());
        }
        let refusal = || format!("cannot use the book {}", quote(path));
        let book = Arc::new(self.host.load_book(path).with_context(refusal)?);
        // A GUI may send the rules after the book, so it is kept for when they match.
        self.engine.set_book(Some(Arc::clone(&book)));
        book.check_rules(self.rules).with_context(|| format!("{} until the rules match", refusal()))
    }

    pub fn lacks_book(&self, rules: Rules) -> bool {
        self.own_book && !self.engine.has_book(rules)
    }

    /// Gives the engine the book that it lacks, if that takes no solve.
    pub fn look_for_book(&mut self, rules: Rules) {
        if self.lacks_book(rules) && self.auto_book.serves(rules) {
            self.auto_book.turn_to(rules);
            self.engine.set_found_book(self.auto_book.book());
        }
    }

    /// Whether the engine lacks a book that the host may yet get.
    pub fn hopes_for_book(&self, rules: Rules) -> bool {
        self.lacks_book(rules) && self.auto_book.serves(rules) && self.auto_book.failure().is_none()
    }

    /// Why there is no book, and how to get one.
    pub fn book_advice(&self, rules: Rules) -> String {
        let failure = self.auto_book.failure().filter(|_| self.auto_book.serves(rules));
        let cause = failure.map(|cause| {
            if self.auto_book.was_interrupted() {
                format!(", for now ({cause})")
            } else {
                format!(", and the solve failed ({cause})")
            }
        });
        let advice = self.host.book_advice(rules).map(|advice| format!(": {advice}"));
        format!("no book for {rules}{}{}", cause.unwrap_or_default(), advice.unwrap_or_default())
    }
}
