//! Chooses the endings that tell a sound search from one with a bug.
//!
//! In most endings almost any move will do. So each model of a flaw gets positions of its own, in
//! which it would give itself away.

use std::collections::{HashMap, HashSet};

use chessquito_core::{Color, Engine, Game, Move, MoveValue, RandomGames, Reason, Rules, Value};
use chessquito_host::was_interrupted;

use super::flaws::{DEPTH, Flaw, Forecast, plies_since_placement, reasons};

/// The random games that are played, and the most of them that are examined for one way of ending.
const GAMES: usize = 40_000;
const EXAMINED: usize = 600;
/// Some purposes are rarely served, but where one is, similar games often serve it too. So many of
/// those are tried for each.
const VARIATIONS: usize = 600;

/// What a position is wanted for.
#[derive(Clone, Copy)]
enum Purpose {
    /// It ends in this way, and most moves are wrong.
    Kind { reason: Reason, is_at_once: bool },
    /// The moves that a model likes best are wrong.
    Trap(Flaw),
    /// Most of the moves that a model could play are wrong, whatever its evaluation.
    Risk(Flaw),
    /// These two models like different moves.
    Contrast(Flaw, Flaw),
}

/// Each purpose, with how many positions it needs for each colour.
fn purposes(rules: Rules) -> Vec<(Purpose, usize)> {
    let mut purposes = Vec::new();
    for &reason in reasons(rules) {
        purposes.extend([true, false].map(|is_at_once| (Purpose::Kind { reason, is_at_once }, 2)));
    }
    for flaw in Flaw::all(rules).into_iter().filter(|&flaw| flaw != Flaw::None) {
        purposes.push((Purpose::Trap(flaw), 6));
        purposes.push((Purpose::Risk(flaw), 2));
        purposes.push((Purpose::Contrast(flaw, Flaw::None), 6));
    }
    // Late in a game, these two play alike.
    purposes.push((Purpose::Contrast(Flaw::NoRestartOnce, Flaw::NoCount), 6));
    purposes
}

/// Games up to a position that the right move ends within three plies, each with how it ends.
pub fn endings(rules: Rules, seed: u64, engine: &mut Engine) -> Vec<(Game, Reason)> {
    let wants = Color::ALL.into_iter().flat_map(|color| {
        let want = move |(purpose, count)| Want { color, purpose, count, found: Vec::new() };
        purposes(rules).into_iter().map(want)
    });
    let mut selection =
        Selection { engine, wants: wants.collect(), chosen: Vec::new(), seen: HashSet::new() };
    last_positions(rules, seed).for_each(|game| selection.consider(game, None));

    let mut random = fastrand::Rng::with_seed(seed);
    for place in 0..selection.wants.len() {
        for turn in 0..VARIATIONS {
            let Want { found, count, .. } = &selection.wants[place];
            if found.is_empty() || found.len() == *count {
                break;
            }
            let (like, _) = &selection.chosen[found[turn % found.len()]];
            selection.consider(variation(like, &mut random), Some(place));
        }
    }
    selection.chosen
}

struct Want {
    color: Color,
    purpose: Purpose,
    count: usize,
    /// The places of the chosen games that serve it.
    found: Vec<usize>,
}

struct Selection<'a> {
    engine: &'a mut Engine,
    wants: Vec<Want>,
    chosen: Vec<(Game, Reason)>,
    seen: HashSet<(Color, u64)>,
}

impl Selection<'_> {
    /// Chooses a game if it serves any want, or with `only`, the want at that place.
    fn consider(&mut self, game: Game, only: Option<usize>) {
        let (position, turn) = (game.position(), game.position().turn());
        if was_interrupted()
            || position.is_placing()
            || !self.seen.insert((turn, position.mirror_key()))
        {
            return;
        }
        let Some(ending) = Ending::of(&game, self.engine) else { return };
        let mut candidate = Candidate { game: &game, ending: &ending, forecasts: Vec::new() };
        if only.is_some_and(|place| !candidate.serves(self.wants[place].purpose)) {
            return;
        }
        let mut is_useful = false;
        for want in self.wants.iter_mut().filter(|want| want.color == turn) {
            if want.found.len() < want.count && candidate.serves(want.purpose) {
                want.found.push(self.chosen.len());
                is_useful = true;
            }
        }
        if is_useful {
            self.chosen.push((game, ending.reason));
        }
    }
}

/// Random games, cut short of their end by one to three plies. The rare endings get their share, and
/// so do the short games, in which a count from the end of placement is still below the limit.
fn last_positions(rules: Rules, seed: u64) -> impl Iterator<Item = Game> {
    let mut examined = HashMap::new();
    let games = RandomGames::new(rules, seed).take(GAMES).filter(move |game| {
        let reason = game.position().ending().map(|ending| ending.reason);
        let is_short = plies_since_placement(game) <= usize::from(rules.quiet_limit()) + 2;
        let count = examined.entry((reason, is_short)).or_insert(0);
        *count += 1;
        *count <= EXAMINED
    });
    let earlier = |mut game: Game| std::iter::from_fn(move || game.undo().map(|_| game.clone()));
    games.flat_map(move |game| earlier(game).take(DEPTH.into()))
}

/// The same game, with its last few moves chosen afresh.
fn variation(game: &Game, random: &mut fastrand::Rng) -> Game {
    let (mut varied, plies) = (game.clone(), random.u8(2..=4));
    for _ in 0..plies {
        varied.undo();
    }
    for _ in 0..plies {
        let moves = varied.position().legal_moves();
        if !moves.is_empty() {
            // Drawn as a `u8`, so that a seed gives the same game on any machine.
            let mv = moves[usize::from(random.u8(..moves.len() as u8))];
            varied.play(mv).expect("the move is legal");
        }
    }
    varied
}

struct Ending {
    reason: Reason,
    is_at_once: bool,
    right: Vec<Move>,
}

impl Ending {
    /// `None` unless a move can go wrong, and every sound search of three plies finds a right one.
    fn of(game: &Game, engine: &mut Engine) -> Option<Self> {
        let is_near = |value: Value| value.plies().is_some_and(|plies| plies <= DEPTH);
        let position = game.position();
        match engine.value(position) {
            Value::Draw => {}
            value @ Value::Win(_) if is_near(value) => {}
            _ => return None,
        }
        let analysis = engine.analyse(position);
        let (right, wrong): (Vec<MoveValue>, Vec<_>) =
            analysis.moves.iter().partition(|own| own.value.outcome() == analysis.value.outcome());
        let right: Vec<Move> = right.iter().map(|own| own.mv).collect();
        let end_after = |line: &[Move]| {
            line.iter().try_fold(*position, |before, &mv| before.play(mv)).ok()?.ending()
        };
        if wrong.is_empty() {
            None
        } else if analysis.value != Value::Draw {
            let reason = end_after(&analysis.pv)?.reason;
            Some(Self { reason, is_at_once: analysis.pv.len() == 1, right })
        } else if wrong.iter().all(|own| is_near(own.value)) {
            // An evaluation may prefer anything to a draw, except a loss that is in sight.
            let reason = right.iter().find_map(|&mv| end_after(&[mv]))?.reason;
            Some(Self { reason, is_at_once: true, right })
        } else {
            None
        }
    }
}

/// An ending that may be chosen.
struct Candidate<'a> {
    game: &'a Game,
    ending: &'a Ending,
    /// Those that have been needed so far.
    forecasts: Vec<(Flaw, Forecast)>,
}

impl Candidate<'_> {
    fn serves(&mut self, purpose: Purpose) -> bool {
        let (ending, right) = (self.ending, &self.ending.right);
        let share_wrong = |moves: &[Move]| {
            moves.iter().filter(|mv| !right.contains(mv)).count() as f64 / moves.len() as f64
        };
        match purpose {
            Purpose::Kind { reason, is_at_once } => {
                (reason, is_at_once) == (ending.reason, ending.is_at_once)
                    && share_wrong(&self.game.position().legal_moves()) >= 0.5
            }
            Purpose::Trap(flaw) => self.forecast(flaw).likely.iter().all(|mv| !right.contains(mv)),
            Purpose::Risk(flaw) => share_wrong(&self.forecast(flaw).possible) >= 0.6,
            Purpose::Contrast(flaw, other) => {
                let likely = self.forecast(flaw).likely.clone();
                let Forecast { likely: others_likely, possible } = self.forecast(other);
                // No sound engine passes over a win that it sees, whatever its evaluation.
                let others = if other == Flaw::None { possible } else { others_likely };
                likely.iter().all(|mv| !others.contains(mv))
            }
        }
    }

    fn forecast(&mut self, flaw: Flaw) -> &Forecast {
        let known = self.forecasts.iter().position(|(own, _)| *own == flaw);
        let place = known.unwrap_or_else(|| {
            self.forecasts.push((flaw, flaw.forecast(self.game)));
            self.forecasts.len() - 1
        });
        &self.forecasts[place].1
    }
}
