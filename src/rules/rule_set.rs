//! The rules of one game: a variant, and a value for each house rule.

use std::fmt;
use std::ops::RangeInclusive;

use super::house::{HouseRule, KING_PLACEMENT, KingPlacement, PAWN_VALUE, QUIET_LIMIT};
use super::{Piece, ROLES, RuleError, Variant};

/// A value for each of [`HouseRule::ALL`], in its order. Code that lists the rules one by one goes
/// through an array of this length, so that it stops compiling when a rule is added.
type PerHouseRule<T> = [T; HouseRule::ALL.len()];

/// A variant and the house rules.
///
/// ```
/// # use chessquito_core as chessquito;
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
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename = "RuleFields", try_from = "RuleFields")
)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename = "Rules"))]
pub struct Rules {
    variant: Variant,
    quiet_limit: u8,
    pawn_value: u8,
    king_placement: KingPlacement,
}

/// Rules as they are read, before their ranges are checked. Some formats store this name.
#[cfg(feature = "serde")]
#[derive(serde::Deserialize)]
struct RuleFields {
    variant: Variant,
    quiet_limit: u8,
    pawn_value: u8,
    king_placement: KingPlacement,
}

#[cfg(feature = "serde")]
impl TryFrom<RuleFields> for Rules {
    type Error = RuleError;

    fn try_from(fields: RuleFields) -> Result<Self, RuleError> {
        let RuleFields { variant, quiet_limit, pawn_value, king_placement } = fields;
        Self::from_values(variant, [quiet_limit, pawn_value, king_placement as u8])
    }
}

impl Default for Rules {
    fn default() -> Self {
        Self::new(Variant::default())
    }
}

impl Rules {
    /// The values that [`with_quiet_limit`](Self::with_quiet_limit) takes.
    pub const QUIET_LIMITS: RangeInclusive<u8> = QUIET_LIMIT.range();
    /// The values that [`with_pawn_value`](Self::with_pawn_value) takes.
    pub const PAWN_VALUES: RangeInclusive<u8> = PAWN_VALUE.range();

    /// A variant under the default house rules.
    pub const fn new(variant: Variant) -> Self {
        Self::from_array(variant, [QUIET_LIMIT.default, PAWN_VALUE.default, KING_PLACEMENT.default])
    }

    /// Each value must be in its rule's range.
    const fn from_array(variant: Variant, values: PerHouseRule<u8>) -> Self {
        let [quiet_limit, pawn_value, king_placement] = values;
        let king_placement = KingPlacement::ALL[king_placement as usize];
        Self { variant, quiet_limit, pawn_value, king_placement }
    }

    pub(crate) fn to_array(self) -> PerHouseRule<u8> {
        let Self { variant: _, quiet_limit, pawn_value, king_placement } = self;
        [quiet_limit, pawn_value, king_placement as u8]
    }

    /// The rules with a value for each of [`HouseRule::ALL`], unless one is out of its range.
    pub fn from_values(
        variant: Variant,
        values: [u8; HouseRule::ALL.len()],
    ) -> Result<Self, RuleError> {
        for (rule, value) in HouseRule::ALL.iter().zip(values) {
            rule.check(value)?;
        }
        Ok(Self::from_array(variant, values))
    }

    /// The same house rules in another variant.
    #[inline]
    pub const fn with_variant(self, variant: Variant) -> Self {
        Self { variant, ..self }
    }

    /// Sets the number of plies without a capture that end the game, from 1 to 20.
    pub fn with_quiet_limit(self, plies: u8) -> Result<Self, RuleError> {
        self.with_house_rule(QUIET_LIMIT.name, &plies.to_string())
    }

    /// Sets what the pawn is worth, from 0 to 5.
    pub fn with_pawn_value(self, value: u8) -> Result<Self, RuleError> {
        self.with_house_rule(PAWN_VALUE.name, &value.to_string())
    }

    /// Sets whether check exists during placement.
    pub const fn with_king_placement(self, king_placement: KingPlacement) -> Self {
        Self { king_placement, ..self }
    }

    /// The variant.
    #[inline]
    pub fn variant(self) -> Variant {
        self.variant
    }

    /// The number of plies without a capture that end the game.
    #[inline]
    pub fn quiet_limit(self) -> u8 {
        self.quiet_limit
    }

    /// What the pawn is worth.
    #[inline]
    pub fn pawn_value(self) -> u8 {
        self.pawn_value
    }

    /// Whether check exists during placement.
    #[inline]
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

    /// Every house rule, with its value: a number, or the index of a choice.
    pub fn house_values(self) -> impl Iterator<Item = (&'static HouseRule, u8)> {
        HouseRule::ALL.iter().zip(self.to_array())
    }

    /// The house rules that differ from the defaults and that this variant uses.
    pub fn changed_house_rules(self) -> impl Iterator<Item = (&'static str, String)> {
        self.changed_values().map(|(rule, value)| (rule.name, rule.spell(value)))
    }

    /// The same, as [`house_values`](Self::house_values) gives them.
    pub fn changed_values(self) -> impl Iterator<Item = (&'static HouseRule, u8)> {
        self.essential().house_values().filter(|&(rule, value)| value != rule.default)
    }

    /// Sets a house rule from the text of an option or a tag.
    pub fn with_house_rule(self, name: &str, value: &str) -> Result<Self, RuleError> {
        let index = HouseRule::index_of(name)?;
        let mut values = self.to_array();
        values[index] = HouseRule::ALL[index].parse(value)?;
        Ok(Self::from_array(self.variant, values))
    }

    /// These rules, with those that the variant does not use at their defaults.
    /// Two sets of rules give the same game when their essentials are equal.
    pub fn essential(self) -> Self {
        let mut values = self.to_array();
        for (rule, value) in HouseRule::ALL.iter().zip(&mut values) {
            if !rule.applies_to(self.variant) {
                *value = rule.default;
            }
        }
        Self::from_array(self.variant, values)
    }

    #[inline(always)]
    pub(crate) fn has_kings(self) -> bool {
        self.variant == Variant::King
    }

    #[inline]
    pub(crate) fn kings_go_first(self) -> bool {
        self.has_kings() && self.king_placement == KingPlacement::First
    }

    /// Whether every drop, and not just the last, must leave one's own king unattacked.
    #[inline]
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
