//! French names for the sides and the pieces, with their articles, and French plurals.

use super::message::join;
use crate::rules::{Color, Piece};

/// "Blancs" or "Noirs".
pub fn side(color: Color) -> &'static str {
    match color {
        Color::White => "Blancs",
        Color::Black => "Noirs",
    }
}

/// Such as "tour".
pub fn noun(piece: Piece) -> &'static str {
    match piece {
        Piece::Queen => "reine",
        Piece::Rook => "tour",
        Piece::Knight => "cavalier",
        Piece::Bishop => "fou",
        Piece::Pawn => "pion",
        Piece::King => "roi",
    }
}

/// Such as "0 case", "1 case" or "2 cases".
pub fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count < 2 { "" } else { "s" })
}

pub(crate) fn is_feminine(piece: Piece) -> bool {
    matches!(piece, Piece::Queen | Piece::Rook)
}

/// What goes with the name of a piece, and agrees with its gender.
#[derive(Clone, Copy)]
pub enum Article {
    /// "la tour".
    The,
    /// "une tour".
    A,
    /// "ta tour".
    Your,
    /// "leur tour".
    Their,
    /// "la tour noire".
    Colored(Color),
}

impl Article {
    /// The name of a piece, with this article.
    pub fn with(self, piece: Piece) -> String {
        let noun = noun(piece);
        let (masculine, feminine) = match self {
            Self::The => (format!("le {noun}"), format!("la {noun}")),
            Self::A => (format!("un {noun}"), format!("une {noun}")),
            Self::Your => (format!("ton {noun}"), format!("ta {noun}")),
            Self::Their => (format!("leur {noun}"), format!("leur {noun}")),
            Self::Colored(Color::White) => {
                (format!("le {noun} blanc"), format!("la {noun} blanche"))
            }
            Self::Colored(Color::Black) => (format!("le {noun} noir"), format!("la {noun} noire")),
        };
        if is_feminine(piece) { feminine } else { masculine }
    }

    /// Such as "ta reine et ton fou".
    pub fn list(self, pieces: &[Piece]) -> String {
        join(pieces.iter().map(|&piece| self.with(piece)), "et")
    }
}
