//! Tells the ways of writing a position or a game apart.

/// What a text holds, going by its first word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Fen,
    Pgn,
    /// Moves with no numbers, or nothing that is known.
    Moves,
}

impl Form {
    pub fn of(text: &str) -> Self {
        match text.split_whitespace().next().unwrap_or_default() {
            word if word.starts_with(['[', '{']) || word.starts_with("1.") => Self::Pgn,
            word if word.contains('/') => Self::Fen,
            _ => Self::Moves,
        }
    }
}
