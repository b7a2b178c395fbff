//! The books that are built into the program. `regenerate`, beside them, writes them.

use std::sync::OnceLock;

use super::Book;
use crate::rules::{KingPlacement, Rules, Variant};

const KING_FIRST: Rules = Rules::new(Variant::King).with_king_placement(KingPlacement::First);

static FILES: [(Rules, &[u8]); 4] = [
    (Rules::new(Variant::Queen), include_bytes!("queen.book")),
    (Rules::new(Variant::Pawn), include_bytes!("pawn.book")),
    (Rules::new(Variant::King), include_bytes!("king.book")),
    (KING_FIRST, include_bytes!("king-first.book")),
];

impl Book {
    /// The built-in book for these rules. There is one for each variant under the default house
    /// rules, and one for [`KingPlacement::First`].
    pub fn embedded(rules: Rules) -> Option<&'static Self> {
        static BOOKS: [OnceLock<Book>; FILES.len()] = [const { OnceLock::new() }; FILES.len()];
        let index = FILES.iter().position(|(own, _)| *own == rules.essential())?;
        let (rules, bytes) = FILES[index];
        Some(BOOKS[index].get_or_init(|| Self::trusted(bytes.into(), rules)))
    }
}
