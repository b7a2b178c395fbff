//! The opening of each round: made from the seed, or read from a file.

use std::collections::HashSet;
use std::fmt;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chessquito_core::{Engine, Game, Move, RandomGames, Reading, Rules, Value};
use chessquito_host::Books;
use chessquito_host::engines::is_stopping;
use serde::{Deserialize, Serialize};

use super::record::fingerprint;
use crate::args::Args;
use crate::position_list::{PositionList, Purpose};

const DEFAULT_PLIES: u8 = 4;
const MAX_OPENINGS: usize = 100_000;
/// Random games tried for one usable opening, and usable ones tried for one that is new.
const MAX_TRIES: usize = 20_000;
const MAX_REPEATS: usize = 10;
/// Beyond this, openings may repeat, and memory stops growing.
const MAX_REMEMBERED: usize = 100_000;

/// What fixes a series of openings, apart from the seed. It is part of the state file's format.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Source {
    Random { plies: u8, drawn: bool },
    File { count: usize, checksum: u32 },
}

impl Source {
    /// How many openings the file has, or 0.
    pub fn listed(self) -> usize {
        match self {
            Self::Random { .. } => 0,
            Self::File { count, .. } => count,
        }
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Random { plies, drawn: false } => write!(f, "of {plies} random plies"),
            Self::Random { plies, drawn: true } => write!(f, "of {plies} random plies, all drawn"),
            Self::File { count, checksum } => {
                write!(f, "of a file ({count}, with checksum {checksum:08x})")
            }
        }
    }
}

/// An endless series of openings.
pub struct Openings {
    pub rules: Rules,
    pub identity: Source,
    games: Box<dyn Iterator<Item = Game> + Send>,
}

impl Openings {
    pub fn new(args: &Args, books: &Books) -> Result<Self> {
        let judge = |rules| args.drawn_openings.then(|| books.engine(rules)).transpose();
        let Some(path) = &args.openings else {
            let (rules, plies) = (args.rules.rules(), args.opening_plies.unwrap_or(DEFAULT_PLIES));
            let mut generator = Generator {
                games: RandomGames::new(rules, args.seed).up_to(plies.into()),
                judge: judge(rules)?,
                seen: HashSet::new(),
            };
            let kind = if args.drawn_openings { "drawn" } else { "unfinished" };
            let first = generator.fresh().with_context(|| {
                format!("found no {kind} opening of {plies} plies: try another --opening-plies")
            })?;
            let identity = Source::Random { plies, drawn: args.drawn_openings };
            // After a stop no opening is played, and drawn ones are slow to find.
            let or_repeat = move |last: &Game| {
                let fresh = if is_stopping() { None } else { generator.fresh() };
                fresh.or_else(|| Some(last.clone()))
            };
            let games = Box::new(std::iter::successors(Some(first), or_repeat));
            return Ok(Self { rules, identity, games });
        };

        let listed =
            read_file(path, args.rules.reading(args.language.language()), args.opening_plies);
        let mut games = listed.with_context(|| format!("cannot use the openings in {path:?}"))?;
        let rules = games[0].start().rules();
        if let Some(mut judge) = judge(rules)? {
            games.retain(|game| judge.value(game.position()) == Value::Draw);
            ensure!(!games.is_empty(), "none of the openings in {path:?} is drawn");
        }
        if args.shuffle_openings {
            fastrand::Rng::with_seed(args.seed).shuffle(&mut games);
        }
        let skipped = (args.first_opening as usize - 1) % games.len();
        games.rotate_left(skipped);
        let identity = Source::File { count: games.len(), checksum: checksum(&games) };
        Ok(Self { rules, identity, games: Box::new(games.into_iter().cycle()) })
    }
}

impl Iterator for Openings {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        self.games.next()
    }
}

/// The CRC-32 of a line `FEN [MOVE, MOVE]` for each opening. State files hold it, so these bytes
/// must never change.
fn checksum(openings: &[Game]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for opening in openings {
        let moves: Vec<String> = opening.moves().iter().map(Move::to_string).collect();
        hasher.update(format!("{} [{}]\n", opening.start().fen(), moves.join(", ")).as_bytes());
    }
    hasher.finalize()
}

struct Generator {
    games: RandomGames,
    /// Present if the openings must be drawn.
    judge: Option<Engine>,
    /// A hash of each opening's last position, which takes a third of the room.
    seen: HashSet<u64>,
}

impl Generator {
    /// An opening, and if there are enough of them, one that has not come before.
    fn fresh(&mut self) -> Option<Game> {
        let mut repeated = None;
        for _ in 0..MAX_REPEATS {
            let game = self.usable()?;
            if self.seen.len() >= MAX_REMEMBERED || self.seen.insert(fingerprint(game.position())) {
                return Some(game);
            }
            repeated = Some(game);
        }
        repeated
    }

    fn usable(&mut self) -> Option<Game> {
        self.games.by_ref().take(MAX_TRIES).find(|game| {
            let end = game.position();
            end.ending().is_none()
                && self.judge.as_mut().is_none_or(|judge| judge.value(end) == Value::Draw)
        })
    }
}

/// The openings of a file, cut to `plies`, and a doubt about them.
fn read_file(path: &Path, reading: Reading, plies: Option<u8>) -> Result<Vec<Game>> {
    let purpose = Purpose {
        noun: "opening",
        max_entries: MAX_OPENINGS,
        if_over: "; --opening-plies can cut it short",
        if_empty: "line 1: the file holds no opening",
    };
    PositionList::open(path)?.games(reading, purpose, |record| {
        let mut game = record.game;
        while plies.is_some_and(|plies| game.moves().len() > plies.into()) {
            game.undo();
        }
        game
    })
}
