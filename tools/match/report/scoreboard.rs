//! The results so far, for each pairing and each engine.

use std::collections::{BTreeMap, HashSet};

use chessquito_core::Game;
use chessquito_host::engines::FaultKind;

use crate::play::end_reason::EndReason;
use crate::play::plan::Plan;
use crate::play::record::{GameRecord, fingerprint};
use crate::statistics::{PairFilter, PairedGame, Pentanomial};

/// One pairing's results, for its first engine.
#[derive(Default)]
pub struct Results {
    pub wins: u64,
    pub draws: u64,
    pub losses: u64,
    /// The games that White won, and those that Black won, whichever engine that was.
    pub wins_by_color: [u64; 2],
    /// All the pairs, repeats too. They are shown, and no statistic takes them.
    pub pairs: Pentanomial,
    pub filter: PairFilter,
    /// The last game, with its number.
    last_game: Option<(usize, PairedGame)>,
    /// A hash of each sequence of moves.
    seen: HashSet<u64>,
}

impl Results {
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

/// How one engine behaved.
#[derive(Clone, Default)]
pub struct Conduct {
    /// For each kind of fault: how many games it forfeited, and the first of them.
    pub faults: BTreeMap<FaultKind, (u64, GameRecord)>,
    /// The moves that took longer than `movetime` and the margin together.
    pub overruns: u64,
    /// The milliseconds of its longest move, and the number of that game.
    pub longest: Option<(f64, usize)>,
    timed_moves: u64,
    total_ms: f64,
}

impl Conduct {
    pub fn fault_count(&self) -> u64 {
        self.faults.values().map(|(count, _)| count).sum()
    }

    pub fn ms_per_move(&self) -> Option<f64> {
        (self.timed_moves > 0).then(|| self.total_ms / self.timed_moves as f64)
    }
}

pub struct Scoreboard {
    /// In the order of the plan's pairings.
    pub results: Vec<Results>,
    /// In the order of its engines.
    pub conduct: Vec<Conduct>,
    pub games: u64,
}

impl Scoreboard {
    pub fn new(plan: &Plan) -> Self {
        let results = plan.schedule.0.iter().map(|_| Results::default()).collect();
        Self { results, conduct: vec![Conduct::default(); plan.engines.len()], games: 0 }
    }

    /// Games must be added in order. A pair counts once both its games are in.
    pub fn add(&mut self, plan: &Plan, record: &GameRecord, game: &Game) {
        self.games += 1;
        let scheduled = plan.schedule.game(record.number - 1);
        let [for_white, for_black] = record.result.half_points();
        let scored = if scheduled.is_return_game { for_black } else { for_white };
        let results = &mut self.results[scheduled.pairing];
        match scored {
            0 => results.losses += 1,
            1 => results.draws += 1,
            _ => results.wins += 1,
        }
        results.wins_by_color[0] += u64::from(for_white == 2);
        results.wins_by_color[1] += u64::from(for_black == 2);
        results.seen.insert(fingerprint((&record.fen, &record.moves)));
        let outcome =
            PairedGame { half_points: scored, course: course(game, record.opening_plies) };
        if let Some((last_number, first)) = results.last_game.replace((record.number, outcome))
            && scheduled.is_return_game
            && last_number + 1 == record.number
        {
            results.pairs[first.half_points + scored] += 1;
            results.filter.add([first, outcome]);
        }

        if let EndReason::Fault(kind) = record.reason {
            let [white, black] = scheduled.players;
            let loser = if for_white == 0 { white } else { black };
            let faults = &mut self.conduct[loser].faults;
            let (count, _first) = faults.entry(kind).or_insert_with(|| (0, record.clone()));
            *count += 1;
        }
        for (side, search) in record.searches_by_side() {
            let engine = scheduled.players[side];
            let limits = plan.engines[engine].limits;
            let allowed = limits.move_time().map(|time| time + limits.margin(plan.margins));
            let conduct = &mut self.conduct[engine];
            if allowed.is_some_and(|time| search.ms > 1000.0 * time.as_secs_f64()) {
                conduct.overruns += 1;
            }
            if conduct.longest.is_none_or(|(ms, _)| search.ms > ms) {
                conduct.longest = Some((search.ms, record.number));
            }
            conduct.timed_moves += 1;
            conduct.total_ms += search.ms;
        }
    }
}

/// A hash of the positions that the engines were given and reached. So a game is a repeat even if
/// its opening was played in another order, or is a mirror image.
fn course(game: &Game, opening_plies: usize) -> u64 {
    game.positions()
        .skip(opening_plies)
        .fold(0, |hash, position| fingerprint((hash, position.mirror_key())))
}
