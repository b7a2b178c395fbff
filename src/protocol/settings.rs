//! The settings of a session, and how each option changes them.

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, Result};

use super::auto_book::{AutoBook, Delay};
use super::host::Host;
use super::options::{DEFAULT_OVERHEAD_MS, Kind, all, find, is_rule};
use crate::platform::now;
use crate::text::quote;
use crate::{Engine, Level, Limits, Rules, Tablebases};

pub(super) struct Settings {
    pub engine: Engine,
    pub rules: Rules,
    starting_rules: Rules,
    starting_table_memory: usize,
    pub ponder: bool,
    pub shows_wdl: bool,
    pub claims_result: bool,
    pub overhead: Duration,
    pub auto_book: AutoBook,
    /// Set while a search is put off.
    pub delay: Option<Delay>,
    pub host: Arc<dyn Host>,
    pub own_book: bool,
    lines: usize,
    analysing: bool,
    level: Level,
    seed: Option<u64>,
}

impl Settings {
    pub fn new(engine: Engine, rules: Rules, host: Arc<dyn Host>) -> Self {
        Self {
            starting_table_memory: engine.tablebases().map_or(0, |own| own.memory()),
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
    pub fn offered(&self) -> Vec<(&str, Kind)> {
        let mut options = all(self.starting_rules, self.starting_table_memory);
        if let Some(player) = self.host.player() {
            let suits_any = ["Move Overhead", "Seed", "ClaimResult"];
            options.retain(|(name, _)| is_rule(name) || suits_any.contains(name));
            player.add_own_options(&mut options);
        }
        options
    }

    /// Sets an option. A bad value changes nothing.
    pub fn set(&mut self, name: &str, value: &str) -> Result<()> {
        if let Some(player) = self.host.player()
            && player.set_own_option(name, value).map_err(Error::msg)?
        {
            return Ok(());
        }
        let (name, kind) =
            find(name).with_context(|| format!("there is no option {}", quote(name)))?;
        let number = || kind.number(name, value);
        let switch = || Kind::switch(name, value);
        match name {
            "UCI_Variant" => self.rules = self.rules.with_variant(value.parse()?),
            "Hash" => self.engine.set_hash(number()? as usize)?,
            "Clear Hash" => self.engine.clear(),
            "TableMemory" => self.set_table_memory(number()? as usize),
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

    fn set_table_memory(&mut self, megabytes: usize) {
        match self.engine.tablebases() {
            Some(tablebases) => tablebases.set_memory(megabytes),
            None => self.engine.set_tablebases(Some(Tablebases::new(megabytes))),
        }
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

    /// When the search that comes next was asked for.
    pub fn search_start(&self) -> Duration {
        self.delay.map_or_else(now, |delay| delay.start)
    }
}
