//! What the material and the quiet count prove about a value, with no search. It is this game's form of
//! mate distance pruning.
//!
//! A capture restarts the count, so a win that needs one is far away. That answers most questions
//! of the kind "can this be won within n plies?".
//!
//! This restates the quiet limit, the endings and what can block a side. Change it with those rules.

use crate::rules::{
    Army, BISHOP, Board, CENTRE, CORNERS, KNIGHT, LEADER, OFF_BOARD, Piece, ROOK, Rules, Value,
    Variant, bit,
};

/// Limits on the value of an unfinished game for the mover, as [ranks](Value::rank).
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    /// The value if the quiet limit comes with no further capture.
    pub at_limit: i32,
    /// The worst value of a game that ends in any other way.
    pub worst_otherwise: i32,
    /// The best such value.
    pub best_otherwise: i32,
}

impl Bounds {
    #[inline(always)]
    pub fn new(board: Board, rules: Rules, can_capture: bool) -> Self {
        // Mate may come at any ply, and little can be said during placement.
        if rules.has_kings() || board.is_placing() {
            let soonest_loss = (rules.quiet_limit() - board.quiet).min(2);
            let (worst, best) = (Value::Loss(soonest_loss), Value::Win(1));
            return Self {
                at_limit: 0,
                worst_otherwise: worst.rank(),
                best_otherwise: best.rank(),
            };
        }
        let [mover, waiter] = Side::both(board, can_capture);
        let lead = board.lead(rules);
        Self {
            at_limit: lead.signum() * Value::Win(rules.quiet_limit() - board.quiet).rank(),
            worst_otherwise: waiter.soonest_win(mover, lead < 0, rules) - Value::WON,
            best_otherwise: Value::WON - mover.soonest_win(waiter, lead > 0, rules),
        }
    }

    #[inline(always)]
    pub fn worst(self) -> i32 {
        self.worst_otherwise.min(self.at_limit)
    }

    #[inline(always)]
    pub fn best(self) -> i32 {
        self.best_otherwise.max(self.at_limit)
    }
}

/// The fewest plies after which the points could decide the game, whatever is played.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn soonest_end_by_points(board: Board, rules: Rules) -> u8 {
    /// A side is not blocked before it has lost its rook and its knight.
    const TWO_CAPTURES: i32 = 3;
    let [mover, waiter] = Side::both(board, true);
    let by_block = match rules.variant() {
        Variant::Pawn if board.is_placing() => TWO_CAPTURES,
        Variant::Pawn => mover.soonest_blocked(waiter).min(waiter.soonest_blocked(mover)),
        _ => Value::WON,
    };
    board.drops_left + (rules.quiet_limit() - board.quiet).min(by_block as u8)
}

/// It is false only if no play at all can end the game within `plies`.
#[cfg_attr(not(target_family = "wasm"), inline(always))]
pub(crate) fn may_end_within(board: Board, rules: Rules, plies: u8) -> bool {
    let [mover, waiter] = Side::both(board, true);
    let eliminates = |side: Side, enemy: Side| {
        side.time_to_capture(enemy.army.count().into())
            <= plies.saturating_sub(board.drops_left).into()
    };
    rules.has_kings()
        || soonest_end_by_points(board, rules) <= plies
        || eliminates(mover, waiter)
        || eliminates(waiter, mover)
}

/// An army, with the first plies at which it could move and capture.
#[derive(Clone, Copy)]
struct Side {
    army: Army,
    first_move: i32,
    first_capture: i32,
}

impl Side {
    /// The mover and the waiter.
    #[inline(always)]
    fn both(board: Board, can_capture: bool) -> [Self; 2] {
        let first_capture = if can_capture { 1 } else { 3 };
        [
            Self { army: board.mover, first_move: 1, first_capture },
            Self { army: board.waiter, first_move: 2, first_capture: 2 },
        ]
    }

    /// The fewest plies to a win by the count after a capture, by elimination, or by a block.
    #[inline(always)]
    fn soonest_win(self, enemy: Self, leads: bool, rules: Rules) -> i32 {
        // The side that leads may also win after a capture by the other.
        let restart = self.first_capture.min(if leads { enemy.first_capture } else { i32::MAX });
        let by_count = restart + i32::from(rules.quiet_limit());
        let soonest = by_count.min(self.time_to_capture(enemy.army.count().into()));
        if rules.variant() != Variant::Pawn {
            return soonest;
        }
        // A blocked side has a pawn and a bishop at most, so it wins only once nothing dearer is left.
        let most = rules.piece_value(Piece::Pawn) + rules.piece_value(Piece::Bishop);
        let dearer = enemy.has(ROOK) * i32::from(rules.piece_value(Piece::Rook) >= most)
            + enemy.has(KNIGHT) * i32::from(rules.piece_value(Piece::Knight) >= most);
        let by_own_block = self.soonest_blocked(enemy).max(self.time_to_capture(dearer));
        soonest.min(enemy.soonest_blocked(self)).min(by_own_block)
    }

    #[inline(always)]
    fn time_to_capture(self, pieces: i32) -> i32 {
        if pieces == 0 { 1 } else { self.first_capture + 2 * (pieces - 1) }
    }

    /// A side is never blocked while it has a rook or a knight. Nor while it has a bishop, unless
    /// its own pawn, which is then in the centre, shuts that in a corner.
    #[inline(always)]
    fn soonest_blocked(self, enemy: Self) -> i32 {
        let mobile = self.has(ROOK) + self.has(KNIGHT);
        let by_capture = enemy.time_to_capture(mobile + self.has(BISHOP));
        let strays = i32::from(bit(self.army.square(BISHOP)) & CORNERS == 0)
            + i32::from(bit(self.army.square(LEADER)) & CENTRE == 0);
        let shut_in = enemy.time_to_capture(mobile).max(self.first_move - 1 + 2 * strays);
        if self.has(LEADER) == 0 { Value::WON } else { by_capture.min(shut_in) }
    }

    /// 1 or 0.
    #[inline(always)]
    fn has(self, role: usize) -> i32 {
        i32::from(self.army.square(role) != OFF_BOARD)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Reason;

    #[test]
    fn no_random_game_ends_sooner_than_it_may() {
        let mut random = fastrand::Rng::with_seed(4);
        for variant in Variant::ALL {
            let rules = Rules::new(variant).with_quiet_limit(12).unwrap();
            for _ in 0..20_000 {
                let next = |board: &Board| random.choice(board.children(rules).collect::<Vec<_>>());
                let game: Vec<Board> = std::iter::successors(Some(Board::EMPTY), next).collect();
                let reason = game[game.len() - 1].end_reason(rules);
                let is_by_points = matches!(reason, Some(Reason::QuietLimit | Reason::Blocked));
                for (plies_left, &board) in (0..).zip(game.iter().rev()).skip(1) {
                    assert!(may_end_within(board, rules, plies_left), "{board:?}");
                    let soonest = soonest_end_by_points(board, rules);
                    assert!(!is_by_points || soonest <= plies_left, "{board:?}");
                }
            }
        }
    }

    /// Enemy pieces block only the pawn, so with the pawn's steps ignored they need not be placed.
    #[test]
    fn only_a_pawn_and_a_cornered_bishop_can_be_left_with_no_move() {
        for variant in [Variant::Queen, Variant::Pawn] {
            for number in 1..17u32.pow(4) {
                let square = |role: usize| OFF_BOARD - (number / 17u32.pow(role as u32) % 17) as u8;
                let mover = (0..4).fold(Army::EMPTY, |army, role| army.with(role, square(role)));
                let board = Board { mover, waiter: Army::EMPTY, quiet: 0, drops_left: 0 };
                let actions = board.actions(Rules::new(variant));
                let is_pawn = |role| variant == Variant::Pawn && role == LEADER;
                let stuck = (0..4).all(|role| is_pawn(role) || actions.targets(role) == 0);
                if stuck && mover.occupied().count_ones() == u32::from(mover.count()) {
                    let cornered =
                        bit(square(BISHOP)) & CORNERS != 0 && bit(square(LEADER)) & CENTRE != 0;
                    assert_eq!(variant, Variant::Pawn);
                    assert_eq!(mover.roles(), 1 << LEADER | u8::from(cornered) << BISHOP);
                }
            }
        }
    }
}
