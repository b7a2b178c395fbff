//! A guess at a position's worth to the mover, in hundredths of a point of material.

use crate::rules::attacks::attacks;
use crate::rules::{Army, Board, CENTRE, LEADER, ROLES, Rules, SquareSet, bit};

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

pub(super) fn evaluate(board: Board, rules: Rules) -> i32 {
    let occupied = board.occupied();
    let cover = |army: Army| army.attacks(rules.variant(), occupied);
    let (ours, theirs) = (cover(board.mover), cover(board.waiter));
    let posture = standing(board, rules, board.mover, ours, theirs)
        - standing(board, rules, board.waiter, theirs, ours);

    let our_gain = best_gain(board.mover, board.waiter, ours, theirs, rules);
    let their_gain = best_gain(board.waiter, board.mover, theirs, ours, rules);
    let strikes = if board.drops_left.is_multiple_of(2) {
        FIRST_STRIKE * our_gain - SECOND_STRIKE * their_gain
    } else {
        SECOND_STRIKE * our_gain - FIRST_STRIKE * their_gain
    };
    if board.is_placing() {
        return posture + strikes;
    }
    // A lead is safer the nearer the quiet limit is.
    let (lead, limit) = (board.lead(rules), i32::from(rules.quiet_limit()));
    posture + strikes + POINT * lead + POINT * lead.signum() * i32::from(board.quiet) / limit
}

/// All but material and captures. `cover` is what this army attacks, and `danger` what the other does.
#[inline(always)]
fn standing(board: Board, rules: Rules, army: Army, cover: SquareSet, danger: SquareSet) -> i32 {
    let count = |squares: SquareSet| squares.count_ones() as i32;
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
fn best_gain(
    attacker: Army,
    defender: Army,
    cover: SquareSet,
    guarded: SquareSet,
    rules: Rules,
) -> i32 {
    let (pieces, values) = (rules.variant().pieces(), rules.values().map(i32::from));
    let occupied = attacker.occupied() | defender.occupied();
    if cover & defender.occupied() == 0 {
        return 0;
    }
    let mut best = 0;
    for role in 0..ROLES {
        let targets = attacks(pieces[role], attacker.square(role), occupied);
        let is_king = rules.has_kings() && role == LEADER;
        let targets = if is_king { targets & !guarded } else { targets };
        for (victim, value) in values.into_iter().enumerate() {
            let square = bit(defender.square(victim));
            let cost = i32::from(guarded & square != 0) * values[role];
            best = best.max(i32::from(targets & square != 0) * (value - cost));
        }
    }
    best
}
