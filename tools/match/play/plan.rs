//! Who plays whom, and under what conditions. A game's number fixes all of it.

use std::time::Duration;

use chessquito_core::Rules;
use chessquito_host::engines::{EngineConfig, TimeMargins};

use crate::args::Args;
use crate::statistics::Sprt;

const DEFAULT_GAMES: u32 = 100;

pub struct Plan {
    pub engines: Vec<EngineConfig>,
    pub schedule: Schedule,
    pub rules: Rules,
    /// `None` if only the SPRT ends the match.
    pub total_games: Option<usize>,
    pub sprt: Option<Sprt>,
    pub seed: u64,
    pub margins: TimeMargins,
}

/// The pairings, each as two indices into the engines. In a round, every pairing plays the same
/// opening twice, with colours swapped. Games are counted from 0, and their order does not depend on
/// how many there are, so a match can be extended.
pub struct Schedule(pub Vec<[usize; 2]>);

/// A game's place in the match.
#[derive(Clone, Copy)]
pub struct ScheduledGame {
    pub round: usize,
    pub pairing: usize,
    pub is_return_game: bool,
    /// White, then Black, as indices into the engines.
    pub players: [usize; 2],
}

impl Schedule {
    pub fn games_in_round(&self) -> usize {
        2 * self.0.len()
    }

    pub fn game(&self, index: usize) -> ScheduledGame {
        let (round, pairing) = (index / self.games_in_round(), index % self.games_in_round() / 2);
        let ([first, second], is_return_game) = (self.0[pairing], index % 2 == 1);
        let players = if is_return_game { [second, first] } else { [first, second] };
        ScheduledGame { round, pairing, is_return_game, players }
    }

    /// The game of the first round that has this White and this Black. The pairings are in order.
    pub fn first_game(&self, [white, black]: [usize; 2]) -> Option<usize> {
        let pairing = self.0.binary_search(&[white.min(black), white.max(black)]).ok()?;
        Some(2 * pairing + usize::from(white > black))
    }
}

impl Plan {
    pub fn new(
        args: &Args,
        engines: Vec<EngineConfig>,
        rules: Rules,
        listed_openings: usize,
    ) -> Self {
        let firsts = 0..args.gauntlet_size().unwrap_or(engines.len());
        let pairings =
            firsts.flat_map(|first| (first + 1..engines.len()).map(move |second| [first, second]));
        let schedule = Schedule(pairings.collect());
        let games = args.games.or(args.sprt.is_none().then_some(DEFAULT_GAMES));
        Self {
            total_games: games.map(|games| games.div_ceil(2) as usize * schedule.games_in_round()),
            engines,
            schedule,
            rules,
            sprt: args.sprt.map(|bounds| {
                Sprt::new(
                    bounds,
                    args.sprt_model,
                    [args.sprt_alpha, args.sprt_beta],
                    listed_openings,
                )
            }),
            seed: args.seed,
            margins: TimeMargins {
                timeout: args.timeout(),
                time_margin: Duration::from_millis(args.time_margin.into()),
            },
        }
    }

    /// The seeds for White and for Black.
    pub fn engine_seeds(&self, index: usize) -> [u32; 2] {
        let mut random =
            fastrand::Rng::with_seed(fastrand::Rng::with_seed(index as u64).u64(..) ^ self.seed);
        [random.u32(..), random.u32(..)]
    }
}
