//! The options that both protocols offer.

use crate::{Engine, KingPlacement, Level, Rules, Variant};

pub(super) const DEFAULT_OVERHEAD_MS: u64 = 10;
/// The `Seed` that stands for none.
const NO_SEED: i64 = -1;

pub(super) enum Kind {
    Spin { default: i64, min: i64, max: i64 },
    Combo { default: &'static str, choices: [&'static str; 3] },
    Check(bool),
    Button,
    File,
}

/// Every option, in the order that they are listed, for an engine that starts with `rules`.
pub(super) fn all(rules: Rules) -> [(&'static str, Kind); 18] {
    let spin = |default, min, max| Kind::Spin { default, min, max };
    let rule = |default: u8, range: std::ops::RangeInclusive<u8>| {
        spin(default.into(), (*range.start()).into(), (*range.end()).into())
    };
    let combo = |default, choices| Kind::Combo { default, choices };
    let perfect = Level::PERFECT.number().into();
    [
        ("UCI_Variant", combo(rules.variant().long_name(), Variant::ALL.map(Variant::long_name))),
        ("QuietLimit", rule(rules.quiet_limit(), Rules::QUIET_LIMITS)),
        ("PawnValue", rule(rules.pawn_value(), Rules::PAWN_VALUES)),
        (
            "KingPlacement",
            combo(rules.king_placement().name(), KingPlacement::ALL.map(KingPlacement::name)),
        ),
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
    ]
}

/// The option of this name, in any letter case.
pub(super) fn find(name: &str) -> Option<(&'static str, Kind)> {
    all(Rules::default()).into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name))
}

/// Whether an option changes the game itself.
pub(super) fn is_rule(name: &str) -> bool {
    name.eq_ignore_ascii_case("UCI_Variant") || Rules::is_house_rule(name)
}
