//! The options that both protocols offer, and the settings that they change.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Result, bail};

use super::auto_book::{AutoBook, Delay};
use super::host::Host;
use crate::platform::now;
use crate::text::quote;
use crate::{Engine, KingPlacement, Level, Limits, Rules, Variant};

const DEFAULT_OVERHEAD_MS: u64 = 10;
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
fn all(rules: Rules) -> [(&'static str, Kind); 18] {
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

pub(super) struct Settings {
    pub engine: Engine,
    pub rules: Rules,
    starting_rules: Rules,
    pub ponder: bool,
    pub shows_wdl: bool,
    pub claims_result: bool,
    pub overhead: Duration,
    pub auto_book: AutoBook,
    /// Set while a search is put off.
    pub delay: Option<Delay>,
    pub host: Arc<dyn Host>,
    own_book: bool,
    lines: usize,
    analysing: bool,
    level: Level,
    seed: Option<u64>,
}

impl Settings {
    pub fn new(engine: Engine, rules: Rules, host: Arc<dyn Host>) -> Self {
        Self {
            engine,
            rules,
            starting_rules: rules,
            ponder: false,
            shows_wdl: true,
            claims_result: false,
            overhead: Duration::from_millis(DEFAULT_OVERHEAD_MS),
            auto_book: AutoBook::new(Arc::clone(&host), true),
            delay: None,
            host,
            own_book: true,
            lines: 1,
            analysing: false,
            level: Level::PERFECT,
            seed: None,
        }
    }

    /// The options that the handshake lists.
    pub fn offered(&self) -> impl Iterator<Item = (&'static str, Kind)> {
        let is_own = self.host.player().is_none();
        let suits_any =
            |name| is_rule(name) || ["Move Overhead", "Seed", "ClaimResult"].contains(&name);
        all(self.starting_rules).into_iter().filter(move |(name, _)| is_own || suits_any(name))
    }

    /// Sets an option. A bad value changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        let (name, kind) =
            find(name).with_context(|| format!("there is no option {}", quote(name)))?;
        let number = || match (&kind, value.parse::<i64>()) {
            (&Kind::Spin { min, max, .. }, Ok(number)) if (min..=max).contains(&number) => {
                Ok(number)
            }
            (Kind::Spin { min, max, .. }, _) => {
                bail!("{name} must be a number from {min} to {max}, not {}", quote(value))
            }
            _ => bail!("{name} takes no number"),
        };
        let switch = || match value.to_ascii_lowercase().as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => bail!("{name} must be true or false, not {}", quote(value)),
        };
        match name {
            "UCI_Variant" => self.rules = self.rules.with_variant(value.parse()?),
            "Hash" => self.engine.set_hash(number()? as usize)?,
            "Clear Hash" => self.engine.clear(),
            "Threads" => self.engine.set_threads(number()? as usize),
            "MultiPV" => self.lines = number()? as usize,
            "Ponder" => self.ponder = switch()?,
            "Move Overhead" => self.overhead = Duration::from_millis(number()? as u64),
            "Skill Level" => self.level = Level::new(number()? as u8).unwrap_or(Level::PERFECT),
            // GUIs keep a spin in 32 bits, but a script may give any seed.
            "Seed" => self.seed = value.parse().map(Some).or_else(|_| number().map(|_| None))?,
            "OwnBook" => {
                self.own_book = switch()?;
                self.engine.set_uses_books(self.own_book);
            }
            "AutoBook" if switch()? => self.auto_book.solves = true,
            "AutoBook" => {
                self.auto_book = AutoBook::new(Arc::clone(&self.host), false);
                self.engine.set_found_book(None);
            }
            "BookFile" => self.load_book(value)?,
            "UCI_ShowWDL" => self.shows_wdl = switch()?,
            "ClaimResult" => self.claims_result = switch()?,
            "UCI_AnalyseMode" => self.analysing = switch()?,
            _ => self.rules = self.rules.with_house_rule(name, value)?,
        }
        Ok(())
    }

    fn load_book(&mut self, path: &str) -> Result<()> {
        if matches!(path, "" | "<empty>") {
            self.engine.set_book(None);
            return Ok(());
        }
        let refusal = || format!("cannot use the book {}", quote(path));
        let book = Arc::new(self.host.load_book(path).with_context(refusal)?);
        // A GUI may send the rules after the book, so it is kept for when they match.
        self.engine.set_book(Some(Arc::clone(&book)));
        book.check_rules(self.rules).with_context(|| format!("{} until the rules match", refusal()))
    }

    /// A search with these settings, and no limits yet.
    pub fn limits(&self) -> Limits {
        let limits = self.analysis_limits();
        if self.analysing {
            limits
        } else {
            Limits { analysing: false, level: self.level, ..limits }
        }
    }

    /// As [`limits`](Self::limits), for analysis, which is at full strength whatever the level.
    pub fn analysis_limits(&self) -> Limits {
        Limits {
            lines: self.lines,
            analysing: true,
            level: Level::PERFECT,
            seed: self.seed.unwrap_or_else(|| self.host.random_seed()),
            ..Limits::default()
        }
    }

    pub fn lacks_book(&self, rules: Rules) -> bool {
        self.own_book && !self.engine.has_book(rules)
    }

    /// Gives the engine the book that it lacks, if that takes no solve.
    pub fn look_for_book(&mut self, rules: Rules) {
        if self.lacks_book(rules) && self.auto_book.serves(rules) {
            self.auto_book.turn_to(rules);
            self.engine.set_found_book(self.auto_book.book());
        }
    }

    /// Whether the engine lacks a book that the host may yet get.
    pub fn hopes_for_book(&self, rules: Rules) -> bool {
        self.lacks_book(rules) && self.auto_book.serves(rules) && self.auto_book.failure().is_none()
    }

    /// When the search that comes next was asked for.
    pub fn search_start(&self) -> Duration {
        self.delay.map_or_else(now, |delay| delay.start)
    }

    /// Why there is no book, and how to get one.
    pub fn book_advice(&self, rules: Rules) -> String {
        let failure = self.auto_book.failure().filter(|_| self.auto_book.serves(rules));
        let cause = failure.map(|cause| format!(", and the solve failed ({cause})"));
        let advice = self.host.book_advice(rules).map(|advice| format!(": {advice}"));
        format!("no book for {rules}{}{}", cause.unwrap_or_default(), advice.unwrap_or_default())
    }
}
