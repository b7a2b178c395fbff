//! Sets of positions, in which mirror images count as one.

use std::collections::{HashSet, TryReserveError};

use super::random::random_action;
use crate::rules::{
    Action, Army, Board, OFF_BOARD, PLACEMENT_PLIES, Position, Rules, Symmetry, Variant, ones,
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
    let play = move |random: &mut fastrand::Rng| {
        let step = |position: Position, _| Some(position.after(random_action(&position, random)?));
        (0..plies).try_fold(Position::new(rules), step)
    };
    different_positions(seed, play)
}

/// The unfinished positions that `draw` gives, without repeats, until a long search finds no more.
pub(super) fn different_positions(
    seed: u64,
    draw: impl Fn(&mut fastrand::Rng) -> Option<Position>,
) -> impl Iterator<Item = Result<Position, TryReserveError>> {
    let (mut random, mut seen) = (fastrand::Rng::with_seed(seed), HashSet::new());
    std::iter::from_fn(move || {
        if let Err(error) = seen.try_reserve(1) {
            return Some(Err(error));
        }
        // The last of n positions takes n draws to find, or more if it is a rare one.
        let drawn = (0..1_000_000 + 50 * seen.len()).filter_map(|_| draw(&mut random));
        let mut unfinished = drawn.filter(|position| position.ending().is_none());
        unfinished.find(|position| seen.insert(position.mirror_key())).map(Ok)
    })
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
        .flat_map(move |mover| sides(plies.div_ceil(2)).map(move |waiter| mover | waiter << 4));
    let empty = Board { drops_left: PLACEMENT_PLIES - plies, ..Board::EMPTY };
    let boards = teams.flat_map(move |pieces| arrangements(empty, pieces, rules.variant()));
    let reachable = boards.filter(move |&board| is_reachable(board, rules));
    Some(reachable.map(move |board| Position::in_placement(board, rules)))
}

/// One of each set of mirror images of `empty` with `pieces` on it: the mover's roles, a bit each,
/// and then the waiter's.
pub(super) fn arrangements(
    empty: Board,
    pieces: u8,
    variant: Variant,
) -> impl Iterator<Item = Board> {
    // Each board has the pieces that it still lacks.
    let mut unfinished = vec![(empty, pieces)];
    std::iter::from_fn(move || {
        loop {
            let (board, lacking) = unfinished.pop()?;
            let Some(piece) = ones(lacking).next() else {
                if board.key(variant).1 == Symmetry::default() {
                    return Some(board);
                }
                continue;
            };
            for square in ones(!board.occupied()) {
                unfinished.push((with_piece(board, piece, square), lacking & (lacking - 1)));
            }
        }
    })
}

/// `piece` is a role of the mover's, or 4 more than one of the waiter's.
pub(super) fn with_piece(mut board: Board, piece: u8, square: u8) -> Board {
    let army = if piece < 4 { &mut board.mover } else { &mut board.waiter };
    *army = army.with(usize::from(piece % 4), square);
    board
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
