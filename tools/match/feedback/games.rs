//! Each entry's own games: how they ended, and a few to step through.

use std::io;

use chessquito_core::Color;
use chessquito_host::Spool;

use crate::play::plan::Plan;
use crate::play::record::GameRecord;

/// How many of an entry's games its page has.
const KEPT: usize = 10;

#[derive(Clone, Default)]
pub struct OwnGames {
    /// As White and as Black: the losses, the draws and the wins.
    pub results: [[u64; 3]; 2],
    /// Its losses first, and then its draws. None was forfeited, and no two have the same moves.
    pub kept: Vec<OwnGame>,
}

#[derive(Clone)]
pub struct OwnGame {
    pub color: Color,
    pub half_points: usize,
    pub record: GameRecord,
}

/// In the order of the plan's engines.
pub fn own_games(plan: &Plan, spool: &Spool) -> io::Result<Vec<OwnGames>> {
    let mut all = vec![OwnGames::default(); plan.engines.len()];
    for record in spool.json_values::<GameRecord>() {
        let record = record?;
        let players = plan.schedule.game(record.number - 1).players;
        for color in Color::ALL {
            all[players[color as usize]].add(color, &record);
        }
    }
    Ok(all)
}

impl OwnGames {
    fn add(&mut self, color: Color, record: &GameRecord) {
        let half_points = record.result.half_points()[color as usize];
        self.results[color as usize][half_points] += 1;
        let place = self.kept.partition_point(|game| game.half_points <= half_points);
        let is_new = || self.kept.iter().all(|game| game.record.moves != record.moves);
        if place < KEPT && record.detail.is_none() && is_new() {
            self.kept.insert(place, OwnGame { color, half_points, record: record.clone() });
            self.kept.truncate(KEPT);
        }
    }
}
