//! The books that are built into the program. `regenerate`, beside them, writes them.

use std::sync::OnceLock;

use super::Book;
use crate::rules::{KingPlacement, Rules, Variant};

const KING_FIRST: Rules = Rules::new(Variant::King).with_king_placement(KingPlacement::First);

const RULES: [Rules; 4] =
    [Rules::new(Variant::Queen), Rules::new(Variant::Pawn), Rules::new(Variant::King), KING_FIRST];

/// Apart from their rules, so that the linker can drop them from a program that never reads them.
static FILES: [&[u8]; RULES.len()] = [
    include_bytes!("queen.book"),
    include_bytes!("pawn.book"),
    include_bytes!("king.book"),
    include_bytes!("king-first.book"),
];

impl Book {
    /// The built-in book for these rules. There is one for each variant under the default house
    /// rules, and one for [`KingPlacement::First`].
    pub fn embedded(rules: Rules) -> Option<&'static Self> {
        static BOOKS: [OnceLock<Book>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let index = Self::built_in_index(rules)?;
        Some(BOOKS[index].get_or_init(|| Self::trusted(FILES[index].into(), RULES[index])))
    }

    pub(crate) fn built_in_index(rules: Rules) -> Option<usize> {
        RULES.iter().position(|own| *own == rules.essential())
    }
}
