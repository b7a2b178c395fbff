//! The table of house rules. Options, flags, tags, JSON, keywords and the cache's names come from it.
//!
//! `docs/architecture.md` says how to add a rule.

use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;

use super::{RuleError, Variant};

/// A point on which families differ, with its spelling in each of our programs.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{HouseRule, Rules};
///
/// let rule = HouseRule::named("quietlimit").unwrap();
/// assert_eq!((rule.flag, rule.key), ("quiet-limit", "quiet_limit"));
///
/// let settings = Rules::default().house_values().map(|(rule, value)| rule.spell(value));
/// assert_eq!(Vec::from_iter(settings.take(3)), ["5", "1", "free"]);
/// ```
#[derive(Debug, PartialEq, Eq)]
pub struct HouseRule {
    /// The name of its option and its PGN tag.
    pub name: &'static str,
    /// Its flag, without the two hyphens.
    pub flag: &'static str,
    /// Its key in JSON, and its keyword in Python.
    pub key: &'static str,
    /// Its line in `--help`.
    pub help: &'static str,
    /// What stands for the value in the help.
    pub placeholder: &'static str,
    values: Values,
    /// Its value, unless another is set.
    pub default: u8,
    /// Those in which it changes the game.
    variants: &'static [Variant],
}

#[derive(Debug, PartialEq, Eq)]
enum Values {
    Numbers {
        least: u8,
        most: u8,
    },
    /// The value is an index into these names.
    Choices(&'static [&'static str]),
}

pub(super) const QUIET_LIMIT: HouseRule = HouseRule {
    name: "QuietLimit",
    flag: "quiet-limit",
    key: "quiet_limit",
    help: "Plies without a capture that end the game",
    placeholder: "PLIES",
    values: Values::Numbers { least: 1, most: 20 },
    default: 5,
    variants: &Variant::ALL,
};

pub(super) const PAWN_VALUE: HouseRule = HouseRule {
    name: "PawnValue",
    flag: "pawn-value",
    key: "pawn_value",
    help: "What the pawn is worth",
    placeholder: "POINTS",
    values: Values::Numbers { least: 0, most: 5 },
    default: 1,
    variants: &[Variant::Pawn],
};

pub(super) const KING_PLACEMENT: HouseRule = HouseRule {
    name: "KingPlacement",
    flag: "king-placement",
    key: "king_placement",
    help: "Whether check exists during placement",
    placeholder: "RULE",
    values: Values::Choices(&KingPlacement::NAMES),
    default: KingPlacement::Free as u8,
    variants: &[Variant::King],
};

impl HouseRule {
    /// Every house rule. A later release may add more, at the end.
    pub const ALL: &'static [Self] = &[QUIET_LIMIT, PAWN_VALUE, KING_PLACEMENT];

    /// The rule of this name, in any letter case.
    pub fn named(name: &str) -> Option<&'static Self> {
        Self::ALL.iter().find(|rule| rule.name.eq_ignore_ascii_case(name))
    }

    /// Whether it changes the game in this variant.
    pub fn applies_to(&self, variant: Variant) -> bool {
        self.variants.contains(&variant)
    }

    /// Its values: the numbers that it takes, or the indexes of its choices.
    #[inline]
    pub const fn range(&self) -> RangeInclusive<u8> {
        match self.values {
            Values::Numbers { least, most } => least..=most,
            Values::Choices(names) => 0..=names.len() as u8 - 1,
        }
    }

    /// The names of its values, unless it takes a number.
    pub fn choices(&self) -> Option<&'static [&'static str]> {
        match self.values {
            Values::Numbers { .. } => None,
            Values::Choices(names) => Some(names),
        }
    }

    /// A value, as an option, a flag or a tag gives it.
    pub fn spell(&self, value: u8) -> String {
        match self.choices().and_then(|names| names.get(usize::from(value))) {
            Some(&name) => name.into(),
            None => value.to_string(),
        }
    }

    /// The value that a text gives.
    pub fn parse(&self, text: &str) -> Result<u8, RuleError> {
        let is_named = |name: &&str| name.eq_ignore_ascii_case(text.trim());
        let value = match self.values {
            Values::Numbers { .. } => text.trim().parse().ok(),
            Values::Choices(names) => names.iter().position(is_named).map(|index| index as u8),
        };
        value.filter(|value| self.range().contains(value)).ok_or_else(|| self.refusal(text))
    }

    pub(super) fn check(&self, value: u8) -> Result<(), RuleError> {
        if self.range().contains(&value) { Ok(()) } else { Err(self.refusal(&value.to_string())) }
    }

    fn refusal(&self, given: &str) -> RuleError {
        let allowed = match self.values {
            Values::Numbers { least, most } => format!("a number from {least} to {most}"),
            Values::Choices(names) => alternatives(names),
        };
        RuleError::new(self.name, allowed, given)
    }

    /// Where the rule of this name is in [`ALL`](Self::ALL).
    pub(super) fn index_of(name: &str) -> Result<usize, RuleError> {
        Self::ALL.iter().position(|rule| rule.name.eq_ignore_ascii_case(name)).ok_or_else(|| {
            let names: Vec<&str> = Self::ALL.iter().map(|rule| rule.name).collect();
            RuleError::new("a house rule", alternatives(&names), name)
        })
    }
}

/// Such as `free, safe or first`.
fn alternatives(names: &[&str]) -> String {
    match names {
        [others @ .., last] if !others.is_empty() => format!("{} or {last}", others.join(", ")),
        _ => names.concat(),
    }
}

/// Whether check exists during placement, in the king variant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS), ts(rename_all = "kebab-case"))]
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
    const NAMES: [&'static str; 3] = ["free", "safe", "first"];

    /// `free`, `safe` or `first`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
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
        KING_PLACEMENT.parse(text).map(|index| Self::ALL[usize::from(index)])
    }
}
