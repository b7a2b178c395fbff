//! The state file, from which a match is resumed.
//!
//! It is JSON lines: a header with the format's version and the match's settings, then a line for
//! each game, in the order that they ended. Lines are only ever added, so a kill can tear only the last.

use std::collections::BTreeMap;
use std::fs::{File, TryLockError};
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Mutex, PoisonError};

use anyhow::{Context, Result, ensure};
use chessquito::internal::{Lines, to_json};
use serde::Serialize;
use serde_json::Value as Json;

use crate::play::plan::{Identity, Plan};
use crate::play::record::{GameRecord, Spool};

const FORMAT: &str = "chessquito-match state";
const VERSION: u64 = 1;

#[derive(Serialize)]
struct Header<'a> {
    format: &'static str,
    version: u64,
    r#match: &'a Identity<'a>,
}

pub struct StateFile(Mutex<File>);

impl StateFile {
    /// Opens or creates the file, and returns the games that it already holds.
    pub fn open(
        path: &Path,
        plan: &Plan,
        identity: &Identity,
        resume: bool,
    ) -> Result<(Self, StoredGames)> {
        let open = || {
            let mut file =
                File::options().read(true).write(true).create(true).truncate(false).open(path)?;
            // Some file systems have no locks, which is no reason to refuse.
            ensure!(
                !matches!(file.try_lock(), Err(TryLockError::WouldBlock)),
                "another match is using it"
            );
            ensure!(
                resume || file.metadata()?.len() == 0,
                "it exists: add --resume to go on with it, or delete it"
            );

            let header = to_json(&Header { format: FORMAT, version: VERSION, r#match: identity });
            let mut spool = Spool::new()?;
            if !read(&mut file, &header, plan, &mut spool)? {
                file.write_all(format!("{header}\n").as_bytes())?;
            }
            let stored = StoredGames { unread: Box::new(spool.records()?), early: BTreeMap::new() };
            Ok((Self(Mutex::new(file)), stored))
        };
        open().with_context(|| format!("cannot use the state file {path:?}"))
    }

    pub fn add(&self, record: &GameRecord) -> Result<()> {
        let mut file = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        file.write_all(record.to_line()?.as_bytes()).context("cannot write the state file")
    }
}

/// Checks the file and copies its games. Leaves it ready to add to, and tells if it has a header.
fn read(file: &mut File, header: &str, plan: &Plan, spool: &mut Spool) -> Result<bool> {
    let (tail_start, tail) = unfinished_line(file)?;
    ensure!(!tail.contains(&0), "it is not UTF-8 text");
    let is_torn = serde_json::from_slice::<Json>(&tail).is_err();
    let whole = tail_start + if is_torn { 0 } else { tail.len() as u64 };

    file.rewind()?;
    let mut has_header = false;
    for line in Lines::new(BufReader::new((&*file).take(whole))) {
        let line = line?;
        let place = || format!("line {}", line.number);
        match line.text.with_context(place)?.trim() {
            "" => {}
            text if has_header => spool.push(&read_game(text, plan).with_context(place)?)?,
            text => check_header(text, header).map(|()| has_header = true)?,
        }
    }
    // Only the torn start of our own header may be dropped from a file that has no other line.
    ensure!(has_header || header.as_bytes().starts_with(&tail), "it is not the state of a match");
    file.set_len(whole)?;
    file.seek(SeekFrom::End(0))?;
    if !is_torn {
        file.write_all(b"\n")?;
    }
    Ok(has_header)
}

/// What follows the last line break, and where it starts.
fn unfinished_line(file: &mut File) -> io::Result<(u64, Vec<u8>)> {
    const LONGEST: u64 = 64 * 1024;
    let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(LONGEST)))?;
    let mut end = Vec::new();
    file.take(LONGEST).read_to_end(&mut end)?;
    let skipped =
        end.iter().rposition(|&byte| byte == b'\n' || byte == b'\r').map_or(0, |at| at + 1);
    Ok((start + skipped as u64, end.split_off(skipped)))
}

fn check_header(text: &str, expected: &str) -> Result<()> {
    let expected: Json = serde_json::from_str(expected)?;
    let header: Json = serde_json::from_str(text).unwrap_or_default();
    ensure!(header["format"] == FORMAT, "it is not the state of a match");
    ensure!(
        header["version"] == VERSION,
        "it has format version {}, and this program reads version {VERSION}",
        header["version"]
    );
    for (setting, wanted) in expected["match"].as_object().into_iter().flatten() {
        let stored = &header["match"][setting];
        ensure!(
            stored == wanted,
            "it is of another match: it has {setting} {stored}, and this one has {wanted}"
        );
    }
    Ok(())
}

fn read_game(text: &str, plan: &Plan) -> Result<GameRecord> {
    let record: GameRecord = serde_json::from_str(text).context("it is damaged")?;
    let index = record.number.checked_sub(1).context("games are numbered from 1")?;
    let names = plan.fixture(index).players.map(|entrant| &plan.entrants[entrant].name);
    ensure!(
        names == [&record.white, &record.black],
        "game {} has the wrong players",
        record.number
    );
    record.game(plan.rules)?;
    Ok(record)
}

/// The games of an earlier run. They are nearly in order, so few are held at a time.
pub struct StoredGames {
    unread: Box<dyn Iterator<Item = io::Result<GameRecord>> + Send>,
    early: BTreeMap<usize, GameRecord>,
}

impl Default for StoredGames {
    fn default() -> Self {
        Self { unread: Box::new(std::iter::empty()), early: BTreeMap::new() }
    }
}

impl StoredGames {
    /// The game of this number, if it was played. Numbers must be asked for in rising order.
    pub fn take(&mut self, number: usize) -> io::Result<Option<GameRecord>> {
        while !self.early.contains_key(&number)
            && let Some(record) = self.unread.next().transpose()?
        {
            self.early.insert(record.number, record);
        }
        Ok(self.early.remove(&number))
    }
}
