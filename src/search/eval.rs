//! The static evaluation: a guess at a position's worth to the mover, in hundredths of a point of material.

use crate::rules::attacks::attacks;
use crate::rules::{Army, Bitboard, Board, CENTRE, LEADER, ROLES, Rules, bit};

const POINT: i32 = 100;
/// What a point of material under attack is worth to the side that moves first, and to the other.
const FIRST_STRIKE: i32 = 70;
const SECOND_STRIKE: i32 = 20;
/// For each point in hand. A strong piece dropped late is harder to answer.
const IN_HAND: i32 = 10;
const CENTRAL_PIECE: i32 = 8;
const SQUARE_COVERED: i32 = 4;
const KING_EXIT: i32 = 15;
/// A king still in hand counts as having this many exits: it is safe, and can choose its square.
const KING_IN_HAND: i32 = 4;
/// A king that is dropped early can be mated by the drops that follow.
const EARLY_KING: i32 = 500;

#[inline(always)]
pub(super) fn evaluate(board: Board, rules: Rules) -> i32 {
    let occupied = board.occupied();
    let (our_reach, their_reach) =
        (reach(board.mover, rules, occupied), reach(board.waiter, rules, occupied));
    let (ours, theirs) = (union(our_reach), union(their_reach));
    let posture = standing(board, rules, board.mover, ours, theirs)
        - standing(board, rules, board.waiter, theirs, ours);

    let our_gain = best_gain(our_reach, board.waiter, theirs, rules);
    let their_gain = best_gain(their_reach, board.mover, ours, rules);
    let strikes = if board.drops_left.is_multiple_of(2) {
        FIRST_STRIKE * our_gain - SECOND_STRIKE * their_gain
    } else {
        SECOND_STRIKE * our_gain - FIRST_STRIKE * their_gain
    };
    posture + strikes + if board.is_placing() { 0 } else { material(board, rules) }
}

/// After placement, the least and the most that [`evaluate`] can give. They take far less time.
#[inline(always)]
pub(super) fn range(board: Board, rules: Rules) -> [i32; 2] {
    const DEAREST: i32 = 5;
    let posture =
        16 * SQUARE_COVERED + 4 * CENTRAL_PIECE + i32::from(rules.has_kings()) * 10 * KING_EXIT;
    let material = material(board, rules);
    [material - posture - SECOND_STRIKE * DEAREST, material + posture + FIRST_STRIKE * DEAREST]
}

/// A lead is safer the nearer the quiet limit is.
#[inline(always)]
fn material(board: Board, rules: Rules) -> i32 {
    let lead = board.lead(rules);
    let safety = POINT as u16 * u16::from(board.quiet) / u16::from(rules.quiet_limit().max(1));
    POINT * lead + lead.signum() * i32::from(safety)
}

/// What each piece attacks.
#[inline(always)]
fn reach(army: Army, rules: Rules, occupied: Bitboard) -> [Bitboard; ROLES] {
    let mut reach = [0; ROLES];
    for (role, piece) in rules.variant().pieces().into_iter().enumerate() {
        reach[role] = attacks(piece, army.square(role), occupied);
    }
    reach
}

#[inline(always)]
fn union(reach: [Bitboard; ROLES]) -> Bitboard {
    reach[0] | reach[1] | reach[2] | reach[3]
}

/// All but material and captures. `cover` is what this army attacks, and `danger` what the other does.
#[inline(always)]
fn standing(board: Board, rules: Rules, army: Army, cover: Bitboard, danger: Bitboard) -> i32 {
    let count = |squares: Bitboard| squares.count_ones() as i32;
    let mut score = SQUARE_COVERED * count(cover) + CENTRAL_PIECE * count(army.occupied() & CENTRE);
    if board.is_placing() {
        score -= IN_HAND * i32::from(army.total(rules));
    }
    if rules.has_kings() {
        let king = army.square(LEADER);
        let exits = attacks(rules.variant().leader(), king, 0) & !army.occupied() & !danger;
        let drops_last = (army == board.mover) != board.drops_left.is_multiple_of(2);
        if bit(king) != 0 && board.is_placing() && (drops_last || rules.guards_every_drop()) {
            score -= EARLY_KING;
        }
        let in_check = i32::from(danger & bit(king) != 0);
        score +=
            KING_EXIT * if bit(king) == 0 { KING_IN_HAND } else { count(exits) - 2 * in_check };
    }
    score
}

/// Roughly the most points that one capture wins. A defended piece costs something to take.
#[inline(always)]
fn best_gain(mut reach: [Bitboard; ROLES], defender: Army, guarded: Bitboard, rules: Rules) -> i32 {
    if rules.has_kings() {
        reach[LEADER] &= !guarded;
    }
    let (values, undefended) = (rules.values(), union(reach) & !guarded);
    let mut best = 0;
    for victim in 0..ROLES {
        let hits = |squares: Bitboard| (u32::from(squares) >> (defender.square(victim) % 32)) & 1;
        best = best.max(hits(undefended) * u32::from(values[victim]));
        for role in 0..ROLES {
            best = best
                .max(hits(reach[role]) * u32::from(values[victim].saturating_sub(values[role])));
        }
    }
    best as i32
}
