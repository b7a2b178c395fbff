//! The PGN file of the command line. It is read in the background, into an index.

use std::collections::BTreeSet;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};
use chessquito_core::{Language, ReadError, ReadErrorKind, Reading, Record};
use chessquito_host::{Input, warn};
use serde_json::{Value as Json, json};

use crate::pgn_index::{self, PgnIndex};

const MAX_PLAYERS: usize = 1000;

pub struct PgnFile {
    name: String,
    pub index: PgnIndex,
    so_far: Mutex<ReadSoFar>,
}

/// What has been read so far.
#[derive(Default)]
struct ReadSoFar {
    games: usize,
    players: BTreeSet<String>,
    is_complete: bool,
    /// Why the reading ended before the file did.
    error: Option<String>,
}

fn ends_reading(error: &ReadError) -> bool {
    matches!(error.kind, ReadErrorKind::Io(_) | ReadErrorKind::Binary)
}

impl PgnFile {
    /// Waits for the first game, so that a wrong file is an error at once.
    pub fn open(path: &Path, language: Language) -> Result<Arc<Self>> {
        let Input { reader, bar } = Input::open(path)?;
        // The page shows the progress.
        bar.finish_and_clear();
        let mut reading = Reading::default();
        reading.language = language;
        let mut games = reading.games(reader).peekable();
        match games.peek() {
            None => bail!("{path:?} holds no game"),
            Some(Err(error)) if ends_reading(error) => {
                bail!("cannot read {path:?}: {}", error.kind)
            }
            Some(_) => {}
        }
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into();
        let file = Arc::new(Self { name, index: PgnIndex::new()?, so_far: Mutex::default() });
        let own = Arc::clone(&file);
        std::thread::Builder::new().spawn(move || own.read_all(games))?;
        Ok(file)
    }

    fn read_all(&self, mut games: impl Iterator<Item = Result<Record, ReadError>>) {
        let error = games.try_for_each(|game| self.add(game)).err();
        let error = error.map(|error| format!("the rest of the file is left out: {error:#}"));
        if let Some(error) = &error {
            warn(format_args!("warning: {error}"));
        }
        let mut so_far = self.so_far();
        (so_far.is_complete, so_far.error) = (true, error);
    }

    fn add(&self, game: Result<Record, ReadError>) -> Result<()> {
        let game = match game {
            Err(error) if ends_reading(&error) => return Err(error.into()),
            game => game,
        };
        let names = game.as_ref().map(pgn_index::names).unwrap_or_default();
        self.index.add(game).context("cannot write to a temporary file")?;
        let mut so_far = self.so_far();
        so_far.games += 1;
        for name in names {
            if !name.is_empty() && so_far.players.len() < MAX_PLAYERS {
                so_far.players.insert(name);
            }
        }
        Ok(())
    }

    fn so_far(&self) -> MutexGuard<'_, ReadSoFar> {
        self.so_far.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn describe(&self) -> Json {
        let so_far = self.so_far();
        json!({
            "name": self.name,
            "games": so_far.games,
            "players": so_far.players,
            "complete": so_far.is_complete,
            "error": so_far.error,
        })
    }

    /// How many games have been read, and so are in the index.
    pub fn games(&self) -> usize {
        self.so_far().games
    }
}
