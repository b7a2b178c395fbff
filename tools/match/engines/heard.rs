//! Makes sense of a line that an engine printed.

use std::time::Duration;

use serde::{Deserialize, Serialize};

/// What an engine said of its search, as it said it. Scores are for the player who moves.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Claim {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub depth: Option<u32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cp: Option<i32>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub mate: Option<i32>,
}

impl Claim {
    /// Takes in an `info` line. A depth counts with its score, or while there has been none.
    pub fn note(&mut self, line: &str) {
        let mut said = Self::default();
        let mut words = line.split_ascii_whitespace();
        while let Some(word) = words.next() {
            let mut number = || words.next()?.parse::<i32>().ok();
            match word {
                "depth" => said.depth = number().and_then(|depth| depth.try_into().ok()),
                "cp" => said.cp = number(),
                "mate" => said.mate = number(),
                "multipv" if number() != Some(1) => return,
                "string" => break,
                _ => {}
            }
        }
        if said.cp.or(said.mate).is_some() || self.cp.or(self.mate).is_none() {
            *self = Self { depth: said.depth.or(self.depth), ..said };
        }
    }
}

/// A line that is not mere search output.
pub struct Heard {
    pub text: String,
    /// When it was read, so that a busy referee costs the engine no time.
    pub at: Duration,
    /// From the `info` lines since the last `bestmove` or `readyok`.
    pub claim: Claim,
}

/// The line without a terminal's codes for colours and titles.
pub fn without_escapes(line: String) -> String {
    const ESCAPE: char = '\x1b';
    if !line.contains(ESCAPE) {
        return line;
    }
    let mut parts = line.split(ESCAPE);
    let first = parts.next().unwrap_or_default();
    let rests = parts.map(|part| {
        let mut chars = part.chars();
        match chars.next() {
            Some('[') => drop(chars.find(|c| ('@'..='~').contains(c))),
            Some(']') => drop(chars.find(|&c| c == '\x07')),
            Some('(' | ')') => drop(chars.next()),
            _ => {}
        }
        chars.as_str()
    });
    std::iter::once(first).chain(rests).collect()
}
