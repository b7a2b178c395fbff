//! The legal drops and moves of a board.

use super::attacks::{attacks, between, capture_reach, quiet_reach, unobstructed};
use super::{ActionSet, Bitboard, Board, KNIGHT, LEADER, Piece, ROLES, ROOK, Rules, bit};

type Targets = [Bitboard; ROLES];

impl Board {
    /// The legal actions. A finished game has none.
    #[inline(always)]
    pub fn actions(self, rules: Rules) -> ActionSet {
        if self.at_quiet_limit(rules) { ActionSet::default() } else { self.possible_actions(rules) }
    }

    /// Whether there is no legal action. Mostly one piece shows that there is.
    #[inline(always)]
    pub fn is_over(self, rules: Rules) -> bool {
        let reach = |piece, role| capture_reach(piece, self.mover.square(role));
        let can_move = if rules.has_kings() {
            let others = self.occupied() & !bit(self.mover.square(LEADER));
            let exits = reach(Piece::King, LEADER) & !self.mover.occupied();
            let can_step = || exits & !self.waiter.attacks(rules.variant(), others) != 0;
            if self.is_placing() { !self.must_guard_king(rules) } else { can_step() }
        } else {
            let rook = reach(Piece::Rook, ROOK) & reach(Piece::King, ROOK);
            self.is_placing() || (rook | reach(Piece::Knight, KNIGHT)) & !self.mover.occupied() != 0
        };
        self.at_quiet_limit(rules) || !can_move && self.possible_actions(rules).is_empty()
    }

    #[inline(always)]
    pub fn at_quiet_limit(self, rules: Rules) -> bool {
        self.quiet >= rules.quiet_limit()
    }

    /// What the mover could legally do if there were no quiet limit.
    #[inline(always)]
    pub fn possible_actions(self, rules: Rules) -> ActionSet {
        let mut targets = if self.is_placing() { self.drops(rules) } else { self.steps(rules) };
        if self.must_guard_king(rules) {
            self.keep_king_safe(rules, &mut targets);
        }
        ActionSet::from_targets(targets)
    }

    /// Whether the drop that led here obeyed `KingPlacement`, as far as checks go.
    /// The solver filters whole tables with this, where `possible_actions` works drop by drop.
    #[inline(always)]
    pub fn follows_legal_drop(self, rules: Rules) -> bool {
        let had_to_guard = rules.guards_every_drop() || !self.is_placing();
        !(had_to_guard && self.gives_check(rules) || rules.kings_go_first() && self.in_check(rules))
    }

    #[inline(always)]
    pub(super) fn must_guard_king(self, rules: Rules) -> bool {
        rules.has_kings() && (self.drops_left <= 1 || rules.guards_every_drop())
    }

    #[inline(always)]
    fn drops(self, rules: Rules) -> Targets {
        let occupied = self.occupied();
        let droppable = rules.droppable(self.mover.absent_roles());
        let mut targets = [0; ROLES];
        for (role, piece) in rules.variant().pieces().into_iter().enumerate() {
            if droppable >> role & 1 != 0 {
                targets[role] = !occupied;
            }
            if rules.kings_go_first() {
                targets[role] &= !attacks(piece, self.waiter.square(LEADER), occupied);
            }
        }
        targets
    }

    #[inline(always)]
    fn steps(self, rules: Rules) -> Targets {
        let enemies = self.waiter.occupied();
        let occupied = self.mover.occupied() | enemies;
        let mut targets = [0; ROLES];
        for (role, piece) in rules.variant().pieces().into_iter().enumerate() {
            let from = self.mover.square(role);
            let reach = quiet_reach(piece, from) & !occupied | capture_reach(piece, from) & enemies;
            targets[role] = reach & unobstructed(piece, from, occupied);
        }
        targets
    }

    /// Removes the targets that would leave the mover's king attacked.
    #[inline(always)]
    fn keep_king_safe(self, rules: Rules, targets: &mut Targets) {
        let king = self.mover.square(LEADER);
        let others = self.occupied() & !bit(king);
        targets[LEADER] &= !self.waiter.attacks(rules.variant(), others);

        for (role, piece) in rules.variant().pieces().into_iter().enumerate() {
            let enemy = self.waiter.square(role);
            if capture_reach(piece, enemy) & bit(king) == 0 {
                continue;
            }
            // A check and a pin are one case: no other piece shields the king from this enemy.
            let path = between(enemy, king);
            for (own, targets) in targets.iter_mut().enumerate().skip(LEADER + 1) {
                if path & others & !bit(self.mover.square(own)) == 0 {
                    *targets &= path | bit(enemy);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::{Action, Board, KingPlacement, Rules, Variant};

    #[test]
    fn a_game_is_over_exactly_when_it_has_no_action() {
        let mut random = fastrand::Rng::with_seed(2);
        for (variant, placement) in
            Variant::ALL.into_iter().flat_map(|v| KingPlacement::ALL.map(|p| (v, p)))
        {
            let rules = Rules::new(variant).with_king_placement(placement);
            for _ in 0..3000 {
                let mut next = Some(Board::EMPTY);
                while let Some(board) = next {
                    next = random.choice(board.children(rules).collect::<Vec<_>>());
                    assert_eq!(board.is_over(rules), next.is_none(), "{board:?}");
                }
            }
        }
    }

    /// Pins and checks are found by masks. Here every action is played and the result is looked at.
    #[test]
    fn the_masks_allow_exactly_the_actions_that_leave_no_forbidden_check() {
        let mut random = fastrand::Rng::with_seed(1);
        for placement in KingPlacement::ALL {
            let rules = Rules::new(Variant::King).with_king_placement(placement);
            let unguarded = Rules::new(Variant::King);
            for _ in 0..5000 {
                let mut board = Board::EMPTY;
                loop {
                    let legal = board.possible_actions(rules);
                    let hand = rules.droppable(board.mover.absent_roles());
                    let targets = if board.is_placing() {
                        board.drops(unguarded)
                    } else {
                        board.steps(rules)
                    };
                    for action in (0..64).map(Action) {
                        let reachable = targets[action.role()] >> action.to() & 1 != 0;
                        let expected = reachable
                            && if board.is_placing() {
                                hand >> action.role() & 1 != 0
                                    && board.after(action).follows_legal_drop(rules)
                            } else {
                                !board.after(action).gives_check(rules)
                            };
                        assert_eq!(legal.contains(action), expected, "{board:?} {action:?}");
                    }
                    match random.choice(board.children(rules).collect::<Vec<_>>()) {
                        Some(child) => board = child,
                        None => break,
                    }
                }
            }
        }
    }
}
