//! Who plays whom, and under what conditions. A game's number fixes all of it.

use std::time::Duration;

use chessquito::{Rules, Variant};
use serde::{Serialize, Serializer};

use crate::args::Args;
use crate::engines::entrant::Entrant;
use crate::play::openings::Source;

const DEFAULT_GAMES: u32 = 100;

pub struct Plan {
    pub entrants: Vec<Entrant>,
    /// Each holds two indices into `entrants`.
    pub pairings: Vec<[usize; 2]>,
    pub rules: Rules,
    /// `None` if only the SPRT ends the match.
    pub total_games: Option<usize>,
    pub seed: u64,
    pub timeout: Duration,
    pub time_margin: Duration,
}

/// A game's place in the match.
#[derive(Clone, Copy)]
pub struct Fixture {
    pub pairing: usize,
    pub is_return_game: bool,
    /// White, then Black, as indices into the entrants.
    pub players: [usize; 2],
}

impl Plan {
    pub fn new(args: &Args, entrants: Vec<Entrant>, rules: Rules) -> Self {
        let firsts = 0..if args.gauntlet { 1 } else { entrants.len() };
        let pairings: Vec<_> = firsts
            .flat_map(|first| (first + 1..entrants.len()).map(move |second| [first, second]))
            .collect();
        let games = args.games.or(args.sprt.is_none().then_some(DEFAULT_GAMES));
        Self {
            total_games: games.map(|games| games.div_ceil(2) as usize * 2 * pairings.len()),
            entrants,
            pairings,
            rules,
            seed: args.seed,
            timeout: Duration::from_millis(args.timeout.into()),
            time_margin: Duration::from_millis(args.time_margin.into()),
        }
    }

    /// In a round, every pairing plays the same opening twice, with colours swapped. Games are counted
    /// from 0, and their order does not depend on how many there are, so a match can be extended.
    pub fn fixture(&self, index: usize) -> Fixture {
        let (pair, is_return_game) = (index / 2, index % 2 == 1);
        let pairing = pair % self.pairings.len();
        let [first, second] = self.pairings[pairing];
        let players = if is_return_game { [second, first] } else { [first, second] };
        Fixture { pairing, is_return_game, players }
    }

    /// The seeds for White and for Black.
    pub fn engine_seeds(&self, index: usize) -> [u32; 2] {
        let mut random =
            fastrand::Rng::with_seed(fastrand::Rng::with_seed(index as u64).u64(..) ^ self.seed);
        [random.u32(..), random.u32(..)]
    }

    pub fn identity(&self, openings: Source) -> Identity<'_> {
        Identity {
            engines: &self.entrants,
            pairings: &self.pairings,
            rules: NamedRules::of(self.rules),
            seed: self.seed,
            openings,
        }
    }
}

/// All that must stay the same when a match is resumed. It is part of the state file's format.
#[derive(Serialize)]
pub struct Identity<'a> {
    engines: &'a [Entrant],
    pairings: &'a [[usize; 2]],
    #[serde(flatten)]
    rules: NamedRules,
    seed: u64,
    openings: Source,
}

/// The rules as a match's files have them: only those that were changed, by their options' names.
#[derive(Serialize)]
pub struct NamedRules {
    variant: Variant,
    #[serde(serialize_with = "changed_house_rules")]
    house_rules: Rules,
}

impl NamedRules {
    pub fn of(rules: Rules) -> Self {
        Self { variant: rules.variant(), house_rules: rules }
    }
}

fn changed_house_rules<S: Serializer>(rules: &Rules, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(rules.changed_house_rules())
}
