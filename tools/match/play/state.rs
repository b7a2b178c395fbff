//! The state file, from which a match is resumed.
//!
//! It is JSON lines: a header with the format's version and the match's settings, then a line for
//! each game, in the order that they ended. Lines are only ever added, so a kill can tear only the
//! last. When an engine joins, the games get new numbers, and the file is replaced whole.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::text::{self, LineError, excerpt};
use chessquito_host::{Output, OutputKind, Signature, Spool, to_json, warn};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::identity::Identity;
use super::openings::Source;
use super::plan::Plan;
use super::record::GameRecord;

const FORMAT: &str = "chessquito-match state";
pub const KIND: OutputKind =
    OutputKind { name: "the state of a match", signature: Signature::JsonLines(FORMAT) };
const VERSION: u64 = 1;
/// The header of a large tournament is far longer than a line of any other file.
const MAX_LINE: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    r#match: Identity,
}

/// What must be done to the file before a game is added. Until then it is left as it was.
enum Repair {
    /// Keep this many bytes, and end their last line if it needs that.
    Trim(u64, &'static str),
    /// Write the header and the stored games afresh.
    Rewrite(String),
}

pub struct StateFile {
    output: Output,
    /// Locked, so that no other match uses it. It is given up when the file is replaced.
    file: Option<File>,
    /// The match that the file holds games of, until it is compared with this one.
    stored: Option<Identity>,
    repair: Option<Repair>,
    spool: Spool,
    /// The number of each stored game and its place in the spool, in order.
    index: Vec<(usize, u64)>,
}

impl StateFile {
    /// Reads the header.
    pub fn open(mut output: Output, resume: bool) -> Result<Self> {
        let refusal = refusal(&output);
        let open = || {
            let is_kept = output.is_kept();
            let (spool, file) = (Spool::new()?, Some(output.open()?));
            let mut state =
                Self { output, file, stored: None, repair: None, spool, index: Vec::new() };
            if is_kept {
                state.read_header()?;
            }
            ensure!(
                resume || state.stored.is_none(),
                "it exists: add --resume to go on with it, or delete it"
            );
            Ok(state)
        };
        open().context(refusal)
    }

    /// Whether the stored match has an engine of this name.
    pub fn has_engine(&self, name: &str) -> bool {
        self.stored.iter().flat_map(|stored| &stored.engines).any(|engine| engine.name == name)
    }

    /// Checks that the stored match fits `plan`, and reads its games.
    pub fn load(&mut self, plan: &Plan, openings: Source) -> Result<()> {
        let header = Header {
            format: FORMAT.into(),
            version: VERSION,
            r#match: Identity::new(plan, openings),
        };
        if !self.read_games(plan, openings).with_context(|| refusal(&self.output))? {
            self.repair = Some(Repair::Rewrite(to_json(&header)));
        }
        Ok(())
    }

    /// The game of this number, if it was played.
    pub fn stored_game(&self, number: usize) -> io::Result<Option<GameRecord>> {
        let found = self.index.binary_search_by_key(&number, |&(number, _)| number);
        found.ok().map(|at| self.spool.json_at(self.index[at].1)).transpose()
    }

    /// Whether an earlier run played the game of this number.
    pub fn is_stored(&self, number: usize) -> bool {
        self.index.binary_search_by_key(&number, |&(number, _)| number).is_ok()
    }

    /// The number of the last stored game, or 0.
    pub fn last_stored(&self) -> usize {
        self.index.last().map_or(0, |&(number, _)| number)
    }

    /// Makes the file ready to be added to.
    pub fn begin(&mut self) -> Result<()> {
        match &self.repair {
            None => {}
            Some(Repair::Trim(length, ending)) => {
                let mut file = self.file()?;
                let mut trim = || {
                    file.set_len(*length)?;
                    file.seek(SeekFrom::End(0))?;
                    file.write_all(ending.as_bytes())
                };
                trim().with_context(|| self.output.refusal())?;
            }
            Some(Repair::Rewrite(header)) => {
                self.file = self.output.replace_open(self.file.take(), |out| {
                    writeln!(out, "{header}")?;
                    for &(_, start) in &self.index {
                        let record: GameRecord = self.spool.json_at(start)?;
                        writeln!(out, "{}", to_json(&record))?;
                    }
                    Ok(())
                })?;
            }
        }
        self.repair = None;
        Ok(())
    }

    pub fn add(&mut self, record: &GameRecord) -> Result<()> {
        let line = to_json(record) + "\n";
        self.begin()?;
        self.file()?.write_all(line.as_bytes()).with_context(|| self.output.refusal())
    }

    fn file(&self) -> Result<&File> {
        self.file.as_ref().context("it could not be replaced")
    }

    /// The lines that are not blank, with their numbers, up to any that a kill has torn.
    fn lines(&self) -> Result<impl Iterator<Item = Result<(usize, String)>> + use<>> {
        let mut file = self.file()?.try_clone()?;
        file.rewind()?;
        let length = if let Some(Repair::Trim(length, _)) = self.repair { length } else { 0 };
        let lines =
            text::lines(BufReader::new(file.take(length))).with_limit(MAX_LINE).map(|line| {
                let line = line?;
                Ok((
                    line.number,
                    match line.text {
                        Ok(text) => text,
                        Err(LineError::TooLong(_)) => bail!("line {} is too long", line.number),
                        Err(error) => bail!("line {}: {error}", line.number),
                    },
                ))
            });
        Ok(lines.filter(|line| !line.as_ref().is_ok_and(|(_, text)| text.trim().is_empty())))
    }

    fn read_header(&mut self) -> Result<()> {
        let (tail_start, tail) = unfinished_line(self.file()?)?;
        ensure!(!tail.contains(&0), "it is not UTF-8 text");
        self.repair = Some(match serde_json::from_slice::<Json>(&tail) {
            Ok(_) => Repair::Trim(tail_start + tail.len() as u64, "\n"),
            Err(_) => Repair::Trim(tail_start, ""),
        });

        let mut lines = self.lines()?;
        // The file is blank, or has only the torn start of a header.
        let Some((_, text)) = lines.next().transpose()? else { return Ok(()) };
        let header: Json = serde_json::from_str(&text).unwrap_or_default();
        ensure!(header["format"] == FORMAT, "it is not the state of a match");
        let version = &header["version"];
        ensure!(
            *version == VERSION,
            "it has format version {}, and this program reads version {VERSION}",
            excerpt(&version.to_string())
        );
        let header: Header = serde_json::from_str(&text).context("its first line is damaged")?;
        // A header with no game holds nothing that could be lost.
        self.stored = lines.next().map(|_| header.r#match);
        Ok(())
    }

    /// Returns whether the file can stay as it is.
    fn read_games(&mut self, plan: &Plan, openings: Source) -> Result<bool> {
        let Some(stored) = self.stored.take() else { return Ok(false) };
        let renumbering = stored.fit(plan, openings).context("it is of another match")?;
        let mut unplayed = 0;
        for line in self.lines()?.skip(1) {
            let (number, text) = line?;
            let read = || {
                let mut record: GameRecord =
                    serde_json::from_str(&text).context("it is damaged")?;
                renumbering.apply(&mut record)?;
                record.game(plan.rules).map(|_| record)
            };
            let record = read().with_context(|| format!("line {number}"))?;
            if was_never_played(&record) {
                unplayed += 1;
            } else {
                self.index.push((record.number, self.spool.add_json(&record)?));
            }
        }
        if unplayed > 0 {
            warn(format_args!(
                "warning: stored games that were lost only for lack of open files, and will be played: {unplayed}"
            ));
        }
        self.index.sort_unstable();
        Ok(unplayed == 0 && !renumbering.changes_anything())
    }
}

/// Earlier releases stored their own shortage of files as a crash of the engine that they were starting.
fn was_never_played(record: &GameRecord) -> bool {
    let cause = record.detail.as_deref().and_then(|detail| detail.split_once(": "));
    cause.is_some_and(|(_loser, cause)| {
        cause.starts_with("cannot start the engine") && cause.contains(": Too many open files")
    })
}

fn refusal(output: &Output) -> String {
    format!("cannot use the state file {:?}", output.name())
}

/// What follows the last line break, and where it starts.
fn unfinished_line(mut file: &File) -> io::Result<(u64, Vec<u8>)> {
    let mut longest = 4096;
    loop {
        let start = file.seek(SeekFrom::Start(file.metadata()?.len().saturating_sub(longest)))?;
        let mut end = Vec::new();
        file.take(longest).read_to_end(&mut end)?;
        let last_break = end.iter().rposition(|&byte| byte == b'\n' || byte == b'\r');
        if last_break.is_some() || start == 0 || longest >= MAX_LINE as u64 {
            let skipped = last_break.map_or(0, |at| at + 1);
            return Ok((start + skipped as u64, end.split_off(skipped)));
        }
        longest *= 16;
    }
}
