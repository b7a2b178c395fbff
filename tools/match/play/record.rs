//! A finished game, as the JSON and state files hold it.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

use anyhow::Result;
use chessquito_core::{Color, Game, Move, Position, Reading, Rules};
use chessquito_host::engines::Claim;
use serde::{Deserialize, Serialize};

use super::end_reason::EndReason;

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
    pub fn won_by(winner: Option<Color>) -> Self {
        match winner {
            Some(Color::White) => Self::WhiteWins,
            Some(Color::Black) => Self::BlackWins,
            None => Self::Draw,
        }
    }

    /// White's half points, then Black's.
    pub fn half_points(self) -> [usize; 2] {
        match self {
            Self::WhiteWins => [2, 0],
            Self::Draw => [1, 1],
            Self::BlackWins => [0, 2],
        }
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
    pub reason: EndReason,
    /// What the loser did, if it lost by a fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub detail: Option<String>,
    /// The loser's last lines on stderr, if it crashed or hung.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub stderr: Vec<String>,
    /// The day that it was played, in UTC, such as `2026-12-25`. The first release kept none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub date: Option<String>,
    /// An entry for each move, empty for those of the opening. The first release kept none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub searches: Vec<Option<Search>>,
}

/// What a move took, and what the engine said of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Search {
    pub ms: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
    /// The words of its `pv`, if they cannot be played. A legal line is not kept.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub illegal_line: Vec<String>,
    /// The length of its `mate`, if its `pv` shows that the loser's move ends the game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mate_plies: Option<u8>,
    /// The first move of its `pv`, if it played another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pv_move: Option<Move>,
}

impl Search {
    /// `position` is the one that was searched.
    pub fn new(position: &Position, time: Duration, claim: Claim) -> Self {
        let end = claim.end_of_line(position).ok();
        let mate_plies = end.and_then(|end| claim.mate_plies(position, &end));
        let Claim { depth, cp, mate, line, pv_move, .. } = claim;
        let illegal_line = if end.is_some() { Vec::new() } else { line };
        let ms = time.as_micros() as f64 / 1000.0;
        Self { ms, depth, cp, mate, illegal_line, mate_plies, pv_move }
    }

    pub fn claim(&self) -> Claim {
        let Self { depth, cp, mate, illegal_line: line, pv_move, .. } = self.clone();
        Claim { depth, cp, mate, line, pv_move, ..Claim::default() }
    }
}

impl GameRecord {
    pub fn game(&self, rules: Rules) -> Result<Game> {
        let moves: Vec<&str> = self.moves.iter().map(String::as_str).collect();
        Ok(Reading::under(rules).game(self.fen.as_deref(), &moves)?)
    }

    /// Each search, with the side that made it: 0 for White, and 1 for Black.
    pub fn searches_by_side(&self) -> impl Iterator<Item = (usize, &Search)> {
        let black_starts = self.fen.as_ref().is_some_and(|fen| fen.contains(" b "));
        let sides = (usize::from(black_starts)..).map(|ply| ply % 2);
        sides.zip(&self.searches).filter_map(|(side, search)| Some((side, search.as_ref()?)))
    }
}

/// A hash that is the same in every run.
pub fn fingerprint(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}
