//! Sets of positions, in which mirror images count as one.

use std::collections::{HashSet, TryReserveError};

use super::random::random_action;
use crate::rules::{
    Action, Army, Board, OFF_BOARD, PLACEMENT_PLIES, Position, Rules, Symmetry, ones,
};

/// Different unfinished positions after `plies` of random play. A seed gives the same ones on any
/// machine. They end when a long search finds no more, and each is remembered, in about 20 bytes.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Rules, random_positions};
///
/// assert_eq!(random_positions(Rules::default(), 9, 7).take(100).count(), 100);
/// assert_eq!(random_positions(Rules::default(), 1, 7).count(), 12);
/// ```
///
/// # Panics
///
/// If the memory runs out. [`try_random_positions`] gives an error instead.
pub fn random_positions(rules: Rules, plies: usize, seed: u64) -> impl Iterator<Item = Position> {
    try_random_positions(rules, plies, seed).map(|position| position.expect("out of memory"))
}

/// The same positions as [`random_positions`], with an error wherever one cannot be remembered.
pub fn try_random_positions(
    rules: Rules,
    plies: usize,
    seed: u64,
) -> impl Iterator<Item = Result<Position, TryReserveError>> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
    std::iter::from_fn(move || match seen.try_reserve(1) {
        Ok(()) => new_position(rules, plies, &mut random, &mut seen).map(Ok),
        Err(error) => Some(Err(error)),
    })
}

fn new_position(
    rules: Rules,
    plies: usize,
    random: &mut fastrand::Rng,
    seen: &mut HashSet<u64>,
) -> Option<Position> {
    // The last of n positions takes n games to find, or more if it is a rare one.
    let max_games = 1_000_000 + 50 * seen.len();
    let mut play = |position: Position, _| Some(position.after(random_action(&position, random)?));
    let games = (0..max_games).filter_map(|_| (0..plies).try_fold(Position::new(rules), &mut play));
    games
        .filter(|position| position.ending().is_none())
        .find(|position| seen.insert(position.board.key(rules.variant()).0))
}

/// One of each set of mirror images that `plies` drops can reach, finished or not, in bounded
/// memory. It is `None` past the 8 plies of placement.
///
/// ```
/// # use chessquito_core as chessquito;
/// use chessquito::{Rules, all_positions};
///
/// assert_eq!(all_positions(Rules::default(), 2).unwrap().count(), 528);
/// assert!(all_positions(Rules::default(), 9).is_none());
/// ```
pub fn all_positions(rules: Rules, plies: usize) -> Option<impl Iterator<Item = Position>> {
    let plies = u8::try_from(plies).ok().filter(|&plies| plies <= PLACEMENT_PLIES)?;
    let sides = |count: u8| (0..16u8).filter(move |roles| roles.count_ones() == u32::from(count));
    let teams = sides(plies / 2)
        .flat_map(|mover| sides(plies.div_ceil(2)).map(move |waiter| mover | waiter << 4));
    let empty = Board { drops_left: PLACEMENT_PLIES - plies, ..Board::EMPTY };
    let mut unfinished: Vec<_> = teams.map(|pieces| (empty, pieces)).collect();
    unfinished.reverse();
    Some(std::iter::from_fn(move || next_arrangement(rules, &mut unfinished)))
}

/// Each board of `unfinished` has the pieces that it still lacks: the mover's roles, then the waiter's.
fn next_arrangement(rules: Rules, unfinished: &mut Vec<(Board, u8)>) -> Option<Position> {
    loop {
        let (board, lacking) = unfinished.pop()?;
        let Some(piece) = ones(lacking).next() else {
            let is_first_image = board.key(rules.variant()).1 == Symmetry::default();
            if is_first_image && is_reachable(board, rules) {
                return Some(Position::in_placement(board, rules));
            }
            continue;
        };
        for square in ones(!board.occupied()) {
            let mut next = board;
            let army = if piece < 4 { &mut next.mover } else { &mut next.waiter };
            *army = army.with(usize::from(piece % 4), square);
            unfinished.push((next, lacking & (lacking - 1)));
        }
    }
}

/// Whether the pieces could have been dropped in some legal order. Only kings can prevent that.
fn is_reachable(board: Board, rules: Rules) -> bool {
    let was_dropped_last = |role: u8| {
        let role = usize::from(role);
        let before = Board {
            mover: board.waiter.with(role, OFF_BOARD),
            waiter: board.mover,
            quiet: 0,
            drops_left: board.drops_left + 1,
        };
        before.actions(rules).contains(Action::new(role, board.waiter.square(role)))
            && is_reachable(before, rules)
    };
    !rules.has_kings()
        || board.waiter == Army::EMPTY
        || ones(board.waiter.roles()).any(was_dropped_last)
}
