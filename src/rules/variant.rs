//! The three games of the rule sheet.

use std::fmt;
use std::str::FromStr;

use super::{Piece, ROLES, RuleError};

/// Which piece joins the rook, the knight and the bishop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum Variant {
    /// Rule no. 1 of the sheet.
    #[default]
    Queen,
    /// Rule no. 2, "reine-pion".
    Pawn,
    /// Rule no. 3, "reine-roi".
    King,
}

impl Variant {
    /// The variants, in the order of the rule sheet.
    pub const ALL: [Self; 3] = [Self::Queen, Self::Pawn, Self::King];

    /// `queen`, `pawn` or `king`.
    pub fn name(self) -> &'static str {
        self.leader().name()
    }

    /// The name that GUIs and PGN use: `chessquito`, `chessquito-pawn` or `chessquito-king`.
    pub fn long_name(self) -> &'static str {
        ["chessquito", "chessquito-pawn", "chessquito-king"][self as usize]
    }

    /// The four pieces of a side: the variant's own, then rook, knight and bishop.
    #[inline(always)]
    pub fn pieces(self) -> [Piece; ROLES] {
        [self.leader(), Piece::Rook, Piece::Knight, Piece::Bishop]
    }

    /// The piece that gives the variant its name.
    #[inline(always)]
    pub fn leader(self) -> Piece {
        match self {
            Self::Queen => Piece::Queen,
            Self::Pawn => Piece::Pawn,
            Self::King => Piece::King,
        }
    }

    pub(crate) fn led_by(piece: Piece) -> Option<Self> {
        Self::ALL.into_iter().find(|variant| variant.leader() == piece)
    }

    pub(crate) fn role_of(self, piece: Piece) -> Option<usize> {
        self.pieces().iter().position(|&own| own == piece)
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = RuleError;

    /// Reads the English, French or long name, or the number on the rule sheet, in any case.
    fn from_str(text: &str) -> Result<Self, RuleError> {
        let other_names =
            [["1", "reine", "dame"], ["2", "pion", "reine-pion"], ["3", "roi", "reine-roi"]];
        let name = text.trim().to_ascii_lowercase();
        let name = match name.strip_prefix("chessquito") {
            Some("") => "queen",
            Some(rest) => rest.trim_matches([' ', '-', '_', '(', ')']),
            None => &name,
        };
        let is_named = |variant: &Self| {
            variant.name() == name || other_names[*variant as usize].contains(&name)
        };
        let unknown = || RuleError::new("the variant", "queen, pawn or king", text);
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}
