//! The state file, from which a match is resumed.
//!
//! It is JSON lines: a header with the format's version, the match's settings and the engines'
//! builds, then a line for each game, in the order that they ended. A line of new builds holds for
//! the games after it. Lines are only ever added, so a kill can tear only the last. When an engine
//! joins, the games get new numbers, and the file is replaced whole.

use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};

use anyhow::{Context, Result, bail, ensure};
use chessquito_core::text::{self, LineError, excerpt};
use chessquito_host::{Output, OutputKind, Signature, to_json};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::build::Builds;
use super::identity::Identity;
use super::openings::Source;
use super::plan::Plan;
use super::record::GameRecord;
use super::stored_games::{NewBuilds, StoredGames};

const FORMAT: &str = "chessquito-match state";
pub const KIND: OutputKind =
    OutputKind { name: "the state of a match", signature: Signature::JsonLines(FORMAT) };
/// Version 1 had no builds, and the values of `env` in clear.
const VERSION: u64 = 2;
/// The header of a large tournament is far longer than a line of any other file.
const MAX_LINE: usize = 16 << 20;

#[derive(Serialize, Deserialize)]
struct Header {
    format: String,
    version: u64,
    r#match: Identity,
    #[serde(default)]
    builds: Builds,
}

/// What must be done to the file before a game is added. Until then it is left as it was.
enum Repair {
    /// Keep this many bytes, and end their last line if it needs that.
    Trim(u64, &'static str),
    /// Write the header and the stored lines afresh.
    Rewrite,
}

pub struct StateFile {
    output: Output,
    /// Locked, so that no other match uses it. It is given up when the file is replaced.
    file: Option<File>,
    /// The header of a file with games, until it is compared with this match.
    stored: Option<Header>,
    /// The first line, as this run would write it.
    header: String,
    repair: Option<Repair>,
    /// Whether the file lacks a record of some engine's build, which new games need.
    is_outdated: bool,
    /// What must be recorded before the first new game.
    new_builds: Option<NewBuilds>,
    pub games: StoredGames,
}

impl StateFile {
    /// Reads the header.
    pub fn open(mut output: Output, resume: bool) -> Result<Self> {
        let refusal = refusal(&output);
        let open = || {
            let is_kept = output.is_kept();
            let mut state = Self {
                file: Some(output.open()?),
                output,
                stored: None,
                header: String::new(),
                repair: None,
                is_outdated: false,
                new_builds: None,
                games: StoredGames::new()?,
            };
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
        let mut engines = self.stored.iter().flat_map(|stored| &stored.r#match.engines);
        engines.any(|engine| engine.name == name)
    }

    /// Checks that the stored match fits `plan`, and reads its games. `builds` are those of this run.
    pub fn load(&mut self, plan: &Plan, openings: Source, mut builds: Builds) -> Result<()> {
        let mut can_stay = false;
        if let Some(mut stored) = self.stored.take() {
            self.is_outdated = builds.keys().any(|name| !stored.builds.contains_key(name));
            self.games.compare_with(builds.clone());
            self.games.note_builds(&stored.builds);
            builds.append(&mut stored.builds);
            can_stay =
                self.read_games(stored, plan, openings).with_context(|| refusal(&self.output))?;
            self.new_builds = self.games.new_builds();
        }
        let r#match = Identity::new(plan, openings);
        self.header = to_json(&Header { format: FORMAT.into(), version: VERSION, r#match, builds });
        if !can_stay {
            self.repair = Some(Repair::Rewrite);
        }
        Ok(())
    }

    /// Makes the file ready to be added to.
    pub fn repair(&mut self) -> Result<()> {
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
            Some(Repair::Rewrite) => {
                self.file = self.output.replace_open(self.file.take(), |out| {
                    writeln!(out, "{}", self.header)?;
                    self.games.write(out)
                })?;
                self.is_outdated = false;
            }
        }
        self.repair = None;
        Ok(())
    }

    pub fn add(&mut self, record: &GameRecord) -> Result<()> {
        if self.is_outdated {
            self.repair = Some(Repair::Rewrite);
        }
        self.repair()?;
        let builds = self.new_builds.as_ref().map(|builds| to_json(builds) + "\n");
        let lines = builds.unwrap_or_default() + &to_json(record) + "\n";
        if let Err(error) = self.file()?.write_all(lines.as_bytes()) {
            // Another line after a torn one would leave damage in the middle of the file.
            self.file = None;
            return Err(error).context(self.output.refusal());
        }
        self.new_builds = None;
        Ok(())
    }

    fn file(&self) -> Result<&File> {
        self.file.as_ref().with_context(|| self.output.refusal())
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
            version.as_u64().is_some_and(|version| (1..=VERSION).contains(&version)),
            "it has format version {}, and this program reads versions 1 to {VERSION}",
            excerpt(&version.to_string())
        );
        let header: Header = serde_json::from_str(&text).context("its first line is damaged")?;
        // A header with no game holds nothing that could be lost.
        self.stored = lines.next().map(|_| header);
        Ok(())
    }

    /// Returns whether the file can stay as it is.
    fn read_games(&mut self, mut stored: Header, plan: &Plan, openings: Source) -> Result<bool> {
        let mut shows_env = false;
        if stored.version == 1 {
            for engine in &mut stored.r#match.engines {
                shows_env |= engine.hide_env();
            }
        }
        let renumbering = stored.r#match.fit(plan, openings).context("it is of another match")?;
        for line in self.lines()?.skip(1) {
            let (number, text) = line?;
            let read = self.games.read(&text, &renumbering, plan.rules);
            read.with_context(|| format!("line {number}"))?;
        }
        self.games.finish();
        Ok(!shows_env && !self.games.drops_lines() && !renumbering.changes_anything())
    }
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
