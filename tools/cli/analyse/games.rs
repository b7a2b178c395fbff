//! `analyse --games`: how each move has fared in the games of a file.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::path::Path;

use anyhow::{Result, bail, ensure};
use chessquito_core::text::counted;
use chessquito_core::{Color, Language, Position, Reading};
use chessquito_host::{Input, explain, rule_flags, warn};
use serde::Serialize;

/// The games after one move, for the player who makes it. An unfinished one is only among the `games`.
#[derive(Clone, Copy, Default, Serialize)]
pub(super) struct Results {
    pub games: u64,
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
}

impl Results {
    /// The share of the points, if any game has a result.
    pub fn score(self) -> Option<f64> {
        let finished = self.wins + self.draws + self.losses;
        (finished > 0).then(|| (self.wins as f64 + self.draws as f64 / 2.0) / finished as f64)
    }

    /// The best score first, and of equals the one with most games.
    pub fn cmp_best_first(self, other: Self) -> Ordering {
        let [own, others] = [self, other].map(|results| results.score().unwrap_or(-1.0));
        others.total_cmp(&own).then(other.games.cmp(&self.games))
    }

    fn add(&mut self, result: &str, player: Color) {
        self.games += 1;
        match (result, player) {
            ("1-0", Color::White) | ("0-1", Color::Black) => self.wins += 1,
            ("1-0" | "0-1", _) => self.losses += 1,
            ("1/2-1/2", _) => self.draws += 1,
            _ => {}
        }
    }
}

/// What a file says of the positions that one move leads to. Nothing else of it is kept.
pub(super) struct Games {
    by_mirror_key: HashMap<u64, Results>,
    total: u64,
    bad: u64,
}

impl Games {
    /// Bad games, and the count of those under other rules, are told on stderr.
    pub fn read(path: &Path, position: &Position, language: Language) -> Result<Self> {
        let (rules, mover) = (position.rules(), position.turn());
        let children = position.legal_moves().into_iter().flat_map(|mv| position.play(mv));
        let by_mirror_key =
            children.map(|child| (child.mirror_key(), Results::default())).collect();
        let mut games = Self { by_mirror_key, total: 0, bad: 0 };
        let (mut others, mut first_other) = (0, None);

        let Input { reader, bar } = Input::open(path)?;
        let mut reading = Reading::new(None, rules, language);
        reading.trusts_tags = true;
        for record in reading.games(reader) {
            games.total += 1;
            let record = match record {
                Ok(record) => record,
                Err(error) => {
                    games.bad += 1;
                    let (number, cause) = (games.total, explain(&error.into()));
                    bar.suspend(|| warn(format_args!("error: game {number}: {cause}")));
                    continue;
                }
            };
            let game = &record.game;
            if game.start().rules().essential() != rules.essential() {
                others += 1;
                first_other.get_or_insert(game.start().rules());
                continue;
            }
            // A key does not tell the colours. No game has the same position twice, since the quiet count grows.
            for position in game.positions().filter(|position| position.turn() != mover) {
                if let Some(results) = games.by_mirror_key.get_mut(&position.mirror_key()) {
                    results.add(record.result(), mover);
                }
            }
        }
        bar.finish_and_clear();

        ensure!(games.total > 0, "{path:?} holds no game");
        if let Some(other) = first_other {
            if others + games.bad == games.total {
                bail!(
                    "no game of {path:?} is for {rules}: for its first, give {}",
                    rule_flags(other)
                );
            }
            warn(format_args!(
                "Left out: {} under other rules than {rules}.",
                counted(others, "game")
            ));
        }
        Ok(games)
    }

    /// The games that reached `child`, which a legal move leads to.
    pub fn results(&self, child: &Position) -> Results {
        self.by_mirror_key[&child.mirror_key()]
    }

    /// An error if any game could not be read.
    pub fn check(&self) -> Result<()> {
        ensure!(self.bad == 0, "{} of {} games could not be read", self.bad, self.total);
        Ok(())
    }
}
