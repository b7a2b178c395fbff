//! A finished game, as the JSON and state files hold it.

use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};

use anyhow::Result;
use chessquito::{Game, Reading, Record, Rules};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum GameResult {
    #[serde(rename = "1-0")]
    WhiteWins,
    #[serde(rename = "1/2-1/2")]
    Draw,
    #[serde(rename = "0-1")]
    BlackWins,
}

impl GameResult {
    pub fn won_by(winner: Option<chessquito::Color>) -> Self {
        winner.map_or(Self::Draw, |color| [Self::WhiteWins, Self::BlackWins][color as usize])
    }

    /// White's half points, then Black's.
    pub fn half_points(self) -> [usize; 2] {
        [2 - self as usize, self as usize]
    }

    pub fn name(self) -> &'static str {
        ["1-0", "1/2-1/2", "0-1"][self as usize]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct GameRecord {
    /// Counted from 1.
    pub number: usize,
    pub white: String,
    pub black: String,
    /// Present if the game did not start from the empty board.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fen: Option<String>,
    pub moves: Vec<String>,
    /// How many of the moves were given, and not chosen by the engines.
    pub opening_plies: usize,
    pub result: GameResult,
    pub reason: String,
    /// What the loser did, if it lost by a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
}

impl GameRecord {
    pub fn game(&self, rules: Rules) -> Result<Game> {
        let moves: Vec<&str> = self.moves.iter().map(String::as_str).collect();
        Ok(Reading::under(rules).game(self.fen.as_deref(), &moves)?)
    }

    pub fn to_pgn(&self, rules: Rules) -> Result<Record> {
        let mut record = Record::new(self.game(rules)?)
            .with_tag("Event", "chessquito-match")
            .with_tag("Round", self.number)
            .with_tag("White", &self.white)
            .with_tag("Black", &self.black)
            .with_tag("Result", self.result.name())
            .with_tag("Termination", &self.reason);
        if let Some(detail) = &self.detail {
            record.add_comment(self.moves.len(), detail);
        }
        Ok(record)
    }

    /// The record as one line of JSON, with its line break.
    pub fn to_line(&self) -> io::Result<String> {
        Ok(serde_json::to_string(self)? + "\n")
    }
}

/// Records kept in a temporary file, so that a long match takes no more memory than a short one.
pub struct Spool(BufWriter<std::fs::File>);

impl Spool {
    pub fn new() -> io::Result<Self> {
        Ok(Self(BufWriter::new(tempfile::tempfile()?)))
    }

    pub fn push(&mut self, record: &GameRecord) -> io::Result<()> {
        self.0.write_all(record.to_line()?.as_bytes())
    }

    /// Each record's JSON, from the first. Nothing may be pushed after this.
    pub fn lines(&mut self) -> io::Result<impl Iterator<Item = io::Result<String>> + Send + use<>> {
        self.0.rewind()?;
        Ok(BufReader::new(self.0.get_ref().try_clone()?).lines())
    }

    /// As [`lines`](Self::lines), but parsed.
    pub fn records(
        &mut self,
    ) -> io::Result<impl Iterator<Item = io::Result<GameRecord>> + Send + use<>> {
        Ok(self.lines()?.map(|line| Ok(serde_json::from_str(&line?)?)))
    }
}
