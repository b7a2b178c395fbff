//! The results so far, for each pairing.

use std::collections::{BTreeMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use crate::play::plan::Plan;
use crate::play::record::GameRecord;

/// One pairing's results, for its first engine.
#[derive(Default)]
pub struct Tally {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The pairs that scored 0, ½, 1, 1½ and 2.
    pub pairs: [u64; 5],
    /// The number of the last game, and the first engine's half points in it.
    last_game: (usize, usize),
    /// A hash of each sequence of moves.
    seen: HashSet<u64>,
}

impl Tally {
    pub fn games(&self) -> u64 {
        self.wins + self.draws + self.losses
    }

    /// The points of the first engine, and those of the second.
    pub fn points(&self) -> [f64; 2] {
        [self.wins, self.losses].map(|wins| wins as f64 + self.draws as f64 / 2.0)
    }

    pub fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    pub fn ties_every_pair(&self) -> bool {
        matches!(self.pairs, [0, 0, tied, 0, 0] if tied > 0)
    }
}

pub struct Standings {
    /// In the order of the plan's pairings.
    pub tallies: Vec<Tally>,
    /// By entrant and reason: how many games it forfeited, and the story of the first.
    pub faults: BTreeMap<(usize, String), (u64, String)>,
}

impl Standings {
    pub fn new(plan: &Plan) -> Self {
        Self {
            tallies: plan.pairings.iter().map(|_| Tally::default()).collect(),
            faults: BTreeMap::new(),
        }
    }

    /// Games must be added in order. A pair counts once both its games are in.
    pub fn add(&mut self, plan: &Plan, record: &GameRecord) {
        let fixture = plan.fixture(record.number - 1);
        let half_points = record.result.half_points();
        let first_scored = half_points[usize::from(fixture.is_return_game)];
        let tally = &mut self.tallies[fixture.pairing];
        *[&mut tally.losses, &mut tally.draws, &mut tally.wins][first_scored] += 1;
        let (last_number, last_scored) =
            std::mem::replace(&mut tally.last_game, (record.number, first_scored));
        if fixture.is_return_game && last_number + 1 == record.number {
            tally.pairs[last_scored + first_scored] += 1;
        }
        tally.seen.insert(
            BuildHasherDefault::<DefaultHasher>::new().hash_one((&record.fen, &record.moves)),
        );

        if let Some(detail) = &record.detail {
            let loser = fixture.players[usize::from(half_points[0] > 0)];
            let first_story = || (0, format!("game {}, {detail}", record.number));
            self.faults.entry((loser, record.reason.clone())).or_insert_with(first_story).0 += 1;
        }
    }
}
