//! Reads a file of positions, as `--openings` and `--suite` take it: EPD, FENs, move lists or PGN.

use std::path::Path;

use anyhow::{Result, bail, ensure};
use chessquito_core::{Game, Reading, Record, text};
use chessquito_host::Input;

const MAX_FILE_MEBIBYTES: u64 = 16;

/// What a list is for: its limit, and the words of its errors.
pub struct Purpose {
    /// What one entry is called.
    pub noun: &'static str,
    pub max_entries: usize,
    /// What follows "the game is already over (…)".
    pub if_over: &'static str,
    pub if_empty: &'static str,
}

/// The bytes of the file, which may be read as a list more than once.
pub struct PositionList(Vec<u8>);

impl PositionList {
    pub fn open(path: &Path) -> Result<Self> {
        Input::read(path, MAX_FILE_MEBIBYTES).map(Self)
    }

    /// Whether the file has this line, and no other.
    pub fn is_only(&self, line: &str) -> bool {
        let texts = text::lines(&self.0[..]).map(|line| line.ok()?.text.ok());
        texts.filter(|text| text.as_deref() != Some("")).eq([Some(line.to_owned())])
    }

    /// The first entry, if it can be read.
    pub fn first(&self, reading: Reading) -> Option<Record> {
        reading.list(&self.0[..]).next()?.ok()
    }

    /// The game that `game_of` makes of each entry. There is at least one, none is over, and all
    /// have the same rules.
    pub fn games(
        &self,
        reading: Reading,
        purpose: Purpose,
        game_of: impl Fn(Record) -> Game,
    ) -> Result<Vec<Game>> {
        let Purpose { noun, max_entries, if_over, if_empty } = purpose;
        let mut games: Vec<Game> = Vec::new();
        for record in reading.list(&self.0[..]) {
            let record = record?;
            let (line, rules) = (record.line, record.game.start().rules());
            if let Some(first) = games.first().map(|first| first.start().rules())
                && first.essential() != rules.essential()
            {
                bail!("line {line}: this {noun} is for {rules}, and the first is for {first}");
            }
            let game = game_of(record);
            if let Some(ending) = game.position().ending() {
                bail!("line {line}: the game is already over ({ending}){if_over}");
            }
            ensure!(
                games.len() < max_entries,
                "line {line}: there are more than {max_entries} {noun}s"
            );
            games.push(game);
        }
        ensure!(!games.is_empty(), "{if_empty}");
        Ok(games)
    }
}
