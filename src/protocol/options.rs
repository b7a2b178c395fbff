//! The options that both protocols offer.

use crate::{Engine, HouseRule, Level, Rules, Variant};

pub(super) const DEFAULT_OVERHEAD_MS: u64 = 10;
/// The `Seed` that stands for none.
const NO_SEED: i64 = -1;

pub(super) enum Kind {
    Spin { default: i64, min: i64, max: i64 },
    Combo { default: &'static str, choices: Vec<&'static str> },
    Check(bool),
    Button,
    File,
}

/// Every option, in the order that they are listed, for an engine that starts with `rules`.
pub(super) fn all(rules: Rules) -> Vec<(&'static str, Kind)> {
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
    all(Rules::default()).into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
}

/// Whether an option changes the game itself.
pub(super) fn is_rule(name: &str) -> bool {
    name.eq_ignore_ascii_case("UCI_Variant") || HouseRule::named(name).is_some()
}
