//! The options that both protocols offer.

use anyhow::{Result, bail};

use crate::text::quote;
use crate::{Engine, HouseRule, Level, Rules, Variant};

pub(super) const DEFAULT_OVERHEAD_MS: u64 = 10;
const MAX_TABLE_MEMORY: i64 = 16384;
/// The `Seed` that stands for none.
const NO_SEED: i64 = -1;

/// What an option takes, with its default.
#[derive(Clone)]
#[non_exhaustive]
pub enum Kind {
    /// A whole number.
    Spin {
        /// Its value, unless another is set.
        default: i64,
        /// The least that it takes.
        min: i64,
        /// The most that it takes.
        max: i64,
    },
    /// One of a few words.
    Combo {
        /// Its value, unless another is set.
        default: &'static str,
        /// The words.
        choices: Vec<&'static str>,
    },
    /// True or false.
    Check(bool),
    /// An action, with no value.
    Button,
    /// A path, which is empty by default.
    File,
    /// Any text.
    Text(String),
}

impl Kind {
    /// Reads a value for the option `name`, which is of this kind.
    pub fn number(&self, name: &str, value: &str) -> Result<i64> {
        let Self::Spin { min, max, .. } = *self else { bail!("{name} takes no number") };
        match value.parse() {
            Ok(number) if (min..=max).contains(&number) => Ok(number),
            _ => bail!("{name} must be a number from {min} to {max}, not {}", quote(value)),
        }
    }

    /// Reads a value for the option `name`, which is a check.
    pub fn switch(name: &str, value: &str) -> Result<bool> {
        match value.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => bail!("{name} must be true or false, not {}", quote(value)),
        }
    }
}

/// Every option, in the order that they are listed, for an engine that starts with `rules` and with
/// so many megabytes for tablebases.
pub(super) fn all(rules: Rules, table_memory: usize) -> Vec<(&'static str, Kind)> {
    let spin = |default, min, max| Kind::Spin { default, min, max };
    let perfect = Level::PERFECT.number().into();
    let variants = Variant::ALL.map(Variant::long_name).into();
    let mut options = vec![(
        "UCI_Variant",
        Kind::Combo { default: rules.variant().long_name(), choices: variants },
    )];
    options.extend(rules.house_values().map(|(rule, value)| (rule.name, kind_of(rule, value))));
    options.extend([
        ("Hash", spin(Engine::DEFAULT_HASH_MEGABYTES as i64, 1, 16384)),
        ("Clear Hash", Kind::Button),
        ("Threads", spin(1, 1, 256)),
        ("MultiPV", spin(1, 1, 500)),
        ("Ponder", Kind::Check(false)),
        ("Move Overhead", spin(DEFAULT_OVERHEAD_MS as i64, 0, 5000)),
        ("Skill Level", spin(perfect, 0, perfect)),
        ("Seed", spin(NO_SEED, NO_SEED, i32::MAX.into())),
        ("OwnBook", Kind::Check(true)),
        ("BookFile", Kind::File),
        ("UCI_AnalyseMode", Kind::Check(false)),
        ("UCI_ShowWDL", Kind::Check(true)),
        ("ClaimResult", Kind::Check(false)),
        ("AutoBook", Kind::Check(true)),
        ("TableMemory", spin((table_memory as i64).min(MAX_TABLE_MEMORY), 0, MAX_TABLE_MEMORY)),
    ]);
    options
}

fn kind_of(rule: &HouseRule, value: u8) -> Kind {
    let (min, max) = rule.range().into_inner();
    match rule.choices() {
        Some(names) => Kind::Combo { default: names[usize::from(value)], choices: names.into() },
        None => Kind::Spin { default: value.into(), min: min.into(), max: max.into() },
    }
}

/// The option of this name, in any letter case.
pub(super) fn find(name: &str) -> Option<(&'static str, Kind)> {
    all(Rules::default(), 0).into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
}

/// Whether an option changes the game itself.
pub(super) fn is_rule(name: &str) -> bool {
    name.eq_ignore_ascii_case("UCI_Variant") || HouseRule::named(name).is_some()
}

/// Refuses a name that a player's own option cannot have, since a protocol would misread it.
pub fn check_option_name(name: &str) -> Result<()> {
    const LONGEST: usize = 80;
    const UCI_KEYWORDS: [&str; 6] = ["name", "type", "default", "min", "max", "var"];
    if name.is_empty() || name.chars().count() > LONGEST {
        bail!("its name must have from 1 to {LONGEST} characters");
    }
    let first_word = name.split(' ').next().unwrap_or_default();
    if find(name).is_some() || is_rule(first_word) {
        bail!("its name clashes with that of a built-in option");
    }
    for word in name.split(' ') {
        let is_plain = word.chars().all(|c| c.is_alphanumeric() || "_-./()".contains(c));
        // XBoard takes a word such as `-spin` for the end of the name.
        if word.is_empty() || word.starts_with('-') || !is_plain {
            bail!("its name must be words of letters and digits, with single spaces between them");
        }
        if UCI_KEYWORDS.contains(&word) || word.eq_ignore_ascii_case("value") {
            bail!("the protocol would misread the word \"{word}\", so join it to another");
        }
    }
    Ok(())
}
