//! A reason in words that a child can follow.

use super::advice::Comparison;
use super::message::{Message, Voice};
use super::why::{Pattern, Why, WhyKind};
use super::{advice, english, french};
use crate::notation::Language;

impl Why {
    /// A few words for all the reasons of its sort, such as "a piece left hanging".
    pub fn headline(&self) -> &'static str {
        let [allowed, missed] = match self.pattern {
            _ if self.kind == WhyKind::Deep => ["no short reason"; 2],
            None => ["a piece lost to a threat", "a threat missed"],
            Some(Pattern::Check) => ["a piece lost to a check", "a strong check missed"],
            Some(Pattern::Hanging) => ["a piece left hanging", "a capture missed"],
            Some(Pattern::Trade) => ["a bad trade", "a good trade missed"],
            Some(Pattern::Fork) => ["a fork allowed", "a fork missed"],
            Some(Pattern::Mate) => ["a mate allowed", "a mate missed"],
            Some(Pattern::Stalemate) => ["a stalemate allowed", "a stalemate missed"],
            Some(Pattern::Count) => ["the countdown let run out", "the countdown not used"],
            Some(Pattern::Elimination) => ["the last piece lost", "the last piece not taken"],
            Some(Pattern::Blocked) => ["a block allowed", "a block missed"],
        };
        if self.kind.is_miss() { missed } else { allowed }
    }
}

pub(super) fn sentence(message: &Message, language: Language, voice: Voice) -> String {
    let mut text = match language {
        Language::English => english::text(message, voice),
        Language::French => french::text(message, voice),
    };
    // Words such as "your" are written once, and may come first or later.
    if let Some(first) = text.get_mut(..1) {
        first.make_ascii_uppercase();
    }
    text
}

pub(super) fn advice_sentence(comparison: &Comparison, language: Language, voice: Voice) -> String {
    match language {
        Language::English => advice::english_text(comparison, voice),
        Language::French => advice::french_text(comparison, voice),
    }
}
