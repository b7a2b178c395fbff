//! The lines of a state file that follow its header, and which of its games count in this run.

use std::collections::BTreeMap;
use std::io::{self, Write};

use anyhow::{Context, Result};
use chessquito_core::Rules;
use chessquito_core::text::{counted, quote};
use chessquito_host::Spool;
use serde::{Deserialize, Serialize};

use super::build::Builds;
use super::identity::Renumbering;
use super::record::GameRecord;

/// A line that says which builds played the games after it.
#[derive(Serialize, Deserialize)]
pub struct NewBuilds {
    pub builds: Builds,
}

pub struct StoredGames {
    /// Every line that stays in the file, with the games' new numbers.
    spool: Spool,
    /// The number of each game that counts and its place in the spool, in order.
    index: Vec<(usize, u64)>,
    /// Those of this run. An engine that cannot start has none.
    builds: Builds,
    /// How each engine's build at this line differs from this run's, if it does.
    differences: BTreeMap<String, String>,
    /// For each engine, the games that do not count since its build differs.
    superseded: BTreeMap<String, u64>,
    never_played: u64,
}

impl StoredGames {
    pub fn new() -> Result<Self> {
        Ok(Self {
            spool: Spool::new()?,
            index: Vec::new(),
            builds: Builds::new(),
            differences: BTreeMap::new(),
            superseded: BTreeMap::new(),
            never_played: 0,
        })
    }

    /// Only the games of these builds are to count.
    pub fn compare_with(&mut self, builds: Builds) {
        self.builds = builds;
    }

    /// Notes which builds played the games that follow. An engine with no record is trusted.
    pub fn note_builds(&mut self, stored: &Builds) {
        for (name, old) in stored {
            match self.builds.get(name).and_then(|new| new.difference(old)) {
                Some(difference) => self.differences.insert(name.clone(), difference),
                None => self.differences.remove(name),
            };
        }
    }

    /// Takes in the next line.
    pub fn read(&mut self, line: &str, renumbering: &Renumbering, rules: Rules) -> Result<()> {
        let mut record: GameRecord = match serde_json::from_str(line) {
            Ok(record) => record,
            Err(error) => {
                let new: NewBuilds =
                    serde_json::from_str(line).map_err(|_| error).context("it is damaged")?;
                self.note_builds(&new.builds);
                // For an engine that cannot start, its last build is the one that counts.
                let absent: Vec<&String> =
                    new.builds.keys().filter(|name| !self.builds.contains_key(*name)).collect();
                self.set_aside(&absent)?;
                return Ok(self.spool.add_json(&new).map(drop)?);
            }
        };
        renumbering.apply(&mut record)?;
        record.game(rules)?;
        if was_never_played(&record) {
            self.never_played += 1;
            return Ok(());
        }
        let start = self.spool.add_json(&record)?;
        let mut counts = true;
        for name in [record.white, record.black] {
            if self.differences.contains_key(&name) {
                *self.superseded.entry(name).or_default() += 1;
                counts = false;
            }
        }
        if counts {
            self.index.push((record.number, start));
        }
        Ok(())
    }

    /// Keeps the games so far of these engines from counting.
    fn set_aside(&mut self, names: &[&String]) -> io::Result<()> {
        if names.is_empty() {
            return Ok(());
        }
        for (number, start) in std::mem::take(&mut self.index) {
            let GameRecord { white, black, .. } = self.spool.json_at(start)?;
            if !names.contains(&&white) && !names.contains(&&black) {
                self.index.push((number, start));
            }
        }
        Ok(())
    }

    /// Call it after the last line. Of two games with one number, the later counts.
    pub fn finish(&mut self) {
        self.index.sort_unstable_by_key(|&(number, start)| (number, std::cmp::Reverse(start)));
        self.index.dedup_by_key(|&mut (number, _)| number);
    }

    /// Whether any line of the file is to go.
    pub fn drops_lines(&self) -> bool {
        self.never_played > 0
    }

    /// The line that must come before any new game, if an engine has changed.
    pub fn new_builds(&self) -> Option<NewBuilds> {
        let changed = self.differences.keys().map(|name| (name.clone(), self.builds[name].clone()));
        (!self.differences.is_empty()).then(|| NewBuilds { builds: changed.collect() })
    }

    /// Why some games are played again.
    pub fn warnings(&self) -> Vec<String> {
        let changed = self.differences.iter().filter_map(|(name, difference)| {
            Some(format!(
                "the engine {} has changed ({difference} differs), so its games are played again. The state file keeps {} of another build",
                quote(name),
                counted(*self.superseded.get(name)?, "game")
            ))
        });
        let unplayed = self.drops_lines().then(|| {
            let count = self.never_played;
            format!("stored games that were lost only for lack of open files, and will be played: {count}")
        });
        changed.chain(unplayed).collect()
    }

    /// The game of this number, if it was played and counts.
    pub fn game(&self, number: usize) -> io::Result<Option<GameRecord>> {
        let found = self.index.binary_search_by_key(&number, |&(number, _)| number);
        found.ok().map(|at| self.spool.json_at(self.index[at].1)).transpose()
    }

    /// The number of the last game that counts, or 0.
    pub fn last_number(&self) -> usize {
        self.index.last().map_or(0, |&(number, _)| number)
    }

    pub fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        io::copy(&mut self.spool.reader(), out).map(drop)
    }
}

/// Earlier releases stored their own shortage of files as a crash of the engine that they were starting.
fn was_never_played(record: &GameRecord) -> bool {
    let cause = record.detail.as_deref().and_then(|detail| detail.split_once(": "));
    cause.is_some_and(|(_loser, cause)| {
        cause.starts_with("cannot start the engine") && cause.contains(": Too many open files")
    })
}
