//! The variants and the house rules.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{Piece, ROLES};

/// A rule that is unknown or out of range.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{rule} must be {allowed}, not {}", crate::text::quote(.given))]
pub struct RuleError {
    rule: &'static str,
    allowed: String,
    given: String,
}

impl RuleError {
    fn new(rule: &'static str, allowed: impl Into<String>, given: impl ToString) -> Self {
        Self { rule, allowed: allowed.into(), given: given.to_string() }
    }

    /// What was being set: `QuietLimit`, `PawnValue`, `KingPlacement`, `the variant`, or
    /// `a house rule` if the name itself is unknown.
    pub fn rule(&self) -> &'static str {
        self.rule
    }

    /// The text that was refused.
    pub fn given(&self) -> &str {
        &self.given
    }
}

/// Which piece joins the rook, the knight and the bishop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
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

    #[inline(always)]
    pub(crate) fn leader(self) -> Piece {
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

/// Whether check exists during placement, in the king variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
pub enum KingPlacement {
    /// Any drop is legal, except a last one that leaves Black's king attacked.
    #[default]
    Free,
    /// No drop may leave one's own king attacked.
    Safe,
    /// As `Safe`; also, kings are dropped first, and no drop may give check.
    First,
}

impl KingPlacement {
    /// The choices, from the loosest to the strictest.
    pub const ALL: [Self; 3] = [Self::Free, Self::Safe, Self::First];

    /// `free`, `safe` or `first`.
    pub fn name(self) -> &'static str {
        ["free", "safe", "first"][self as usize]
    }
}

impl fmt::Display for KingPlacement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for KingPlacement {
    type Err = RuleError;

    fn from_str(text: &str) -> Result<Self, RuleError> {
        let is_named = |choice: &Self| choice.name().eq_ignore_ascii_case(text.trim());
        let unknown = || RuleError::new("KingPlacement", "free, safe or first", text);
        Self::ALL.into_iter().find(is_named).ok_or_else(unknown)
    }
}

/// A variant and the three house rules.
///
/// ```
/// use chessquito::{Rules, Variant};
///
/// let rules = Rules::new(Variant::Pawn).with_quiet_limit(10)?;
/// assert_eq!(rules.to_string(), "pawn with QuietLimit 10");
///
/// let error = rules.with_pawn_value(9).unwrap_err();
/// assert_eq!((error.rule(), error.given()), ("PawnValue", "9"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    variant: Variant,
    quiet_limit: u8,
    pawn_value: u8,
    king_placement: KingPlacement,
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}

impl Rules {
    /// The values that [`with_quiet_limit`](Self::with_quiet_limit) takes.
    pub const QUIET_LIMITS: RangeInclusive<u8> = 1..=20;
    /// The values that [`with_pawn_value`](Self::with_pawn_value) takes.
    pub const PAWN_VALUES: RangeInclusive<u8> = 0..=5;

    /// A variant under the default house rules.
    pub const fn new(variant: Variant) -> Self {
        Self { variant, quiet_limit: 5, pawn_value: 1, king_placement: KingPlacement::Free }
    }

    /// The same house rules in another variant.
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Sets the number of plies without a capture that end the game, from 1 to 20.
    pub fn with_quiet_limit(self, plies: u8) -> Result<Self, RuleError> {
        self.with_house_rule("QuietLimit", &plies.to_string())
    }

    /// Sets what the pawn is worth, from 0 to 5.
    pub fn with_pawn_value(self, value: u8) -> Result<Self, RuleError> {
        self.with_house_rule("PawnValue", &value.to_string())
    }

    /// Sets whether check exists during placement.
    pub const fn with_king_placement(self, king_placement: KingPlacement) -> Self {
        Self { king_placement, ..self }
    }

    /// The variant.
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// The number of plies without a capture that end the game.
    pub fn quiet_limit(self) -> u8 {
        self.quiet_limit
    }

    /// What the pawn is worth.
    pub fn pawn_value(self) -> u8 {
        self.pawn_value
    }

    /// Whether check exists during placement.
    pub fn king_placement(self) -> KingPlacement {
        self.king_placement
    }

    /// What a piece counts for when totals are compared.
    #[inline(always)]
    pub fn piece_value(self, piece: Piece) -> u8 {
        match piece {
            Piece::Queen => 5,
            Piece::Rook => 4,
            Piece::Knight => 3,
            Piece::Bishop => 2,
            Piece::Pawn => self.pawn_value,
            Piece::King => 0,
        }
    }

    /// The house rules by the names that options and PGN tags give them.
    pub fn house_rules(self) -> [(&'static str, String); 3] {
        [
            ("QuietLimit", self.quiet_limit.to_string()),
            ("PawnValue", self.pawn_value.to_string()),
            ("KingPlacement", self.king_placement.to_string()),
        ]
    }

    /// The house rules that differ from the defaults and that this variant uses.
    pub fn changed_house_rules(self) -> impl Iterator<Item = (&'static str, String)> {
        let defaults = Self::default().house_rules();
        self.essential().house_rules().into_iter().filter(move |rule| !defaults.contains(rule))
    }

    /// Whether `name` is that of a house rule, in any letter case.
    pub(crate) fn is_house_rule(name: &str) -> bool {
        Self::default().house_rules().iter().any(|(own, _)| own.eq_ignore_ascii_case(name))
    }

    /// Sets a house rule from the text of an option or a tag.
    pub fn with_house_rule(mut self, name: &str, value: &str) -> Result<Self, RuleError> {
        let number = |rule, range: RangeInclusive<u8>| {
            let allowed = format!("a number from {} to {}", range.start(), range.end());
            let number = value.trim().parse().ok().filter(|number| range.contains(number));
            number.ok_or_else(|| RuleError::new(rule, allowed, value))
        };
        match name.to_ascii_lowercase().as_str() {
            "quietlimit" => self.quiet_limit = number("QuietLimit", Self::QUIET_LIMITS)?,
            "pawnvalue" => self.pawn_value = number("PawnValue", Self::PAWN_VALUES)?,
            "kingplacement" => self.king_placement = value.parse()?,
            _ => {
                let allowed = "QuietLimit, PawnValue or KingPlacement";
                return Err(RuleError::new("a house rule", allowed, name));
            }
        }
        Ok(self)
    }

    /// These rules, with those that the variant does not use at their defaults.
    /// Two sets of rules give the same game when their essentials are equal.
    pub fn essential(self) -> Self {
        let plain = Self { quiet_limit: self.quiet_limit, ..Self::new(self.variant) };
        match self.variant {
            Variant::Queen => plain,
            Variant::Pawn => Self { pawn_value: self.pawn_value, ..plain },
            Variant::King => Self { king_placement: self.king_placement, ..plain },
        }
    }

    #[inline(always)]
    pub(crate) fn has_kings(self) -> bool {
        self.variant == Variant::King
    }

    pub(crate) fn kings_go_first(self) -> bool {
        self.has_kings() && self.king_placement == KingPlacement::First
    }

    /// Whether every drop, and not just the last, must leave one's own king unattacked.
    pub(crate) fn guards_every_drop(self) -> bool {
        self.has_kings() && self.king_placement != KingPlacement::Free
    }

    /// The roles that a player may drop out of `hand`. Both are sets of roles, a bit each.
    #[inline(always)]
    pub(crate) fn droppable(self, hand: u8) -> u8 {
        let king = hand & 1 << super::LEADER;
        if self.kings_go_first() && king != 0 { king } else { hand }
    }

    /// The value of each role.
    #[inline(always)]
    pub(crate) fn values(self) -> [u8; ROLES] {
        let [leader, rook, knight, bishop] = self.variant.pieces();
        let value = |piece| self.piece_value(piece);
        [value(leader), value(rook), value(knight), value(bishop)]
    }
}

impl fmt::Display for Rules {
    /// Such as `pawn`, or `king with QuietLimit 10, KingPlacement safe`.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.variant)?;
        for (index, (name, value)) in self.changed_house_rules().enumerate() {
            write!(f, "{} {name} {value}", if index == 0 { " with" } else { "," })?;
        }
        Ok(())
    }
}
