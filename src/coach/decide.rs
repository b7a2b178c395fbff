//! Chooses the message for a reason, once for all languages.

use super::aim::{Aim, Proof, Step};
use super::message::{BetterMove, End, Gain, Loss, Message, Outcomes, Recapture, Standing};
use super::tactics::{can_force_end, lead};
use super::why::{MAX_PLIES, Pattern, Why, WhyKind};
use crate::rules::{Move, Outcome, Piece, Position, Reason, Square};

/// In `position`, the move played has the outcome `played`, and the best move has `best`.
pub(super) fn message(why: &Why, position: &Position, played: Outcome, best: Outcome) -> Message {
    let line = Line { why, position };
    match why.kind {
        WhyKind::AllowsEnd => Message::AllowsEnd(line.end(played)),
        WhyKind::MissesEnd => Message::MissesEnd(line.first_move(), line.end(best)),
        WhyKind::LosesMaterial => Message::LosesMaterial(line.loss()),
        WhyKind::MissesMaterial => Message::MissesMaterial(line.first_move(), line.gain()),
        WhyKind::Deep => Message::Deep(match (played, best) {
            (Outcome::Draw, _) => Outcomes::DrawForWin,
            (_, Outcome::Draw) => Outcomes::LossForDraw,
            _ => Outcomes::LossForWin,
        }),
    }
}

/// A reason's line, with the position that it starts from.
struct Line<'a> {
    why: &'a Why,
    position: &'a Position,
}

/// The captures of a line, as the side that suffers sees them.
struct Balance {
    taken: Vec<Piece>,
    given: Vec<Piece>,
    /// Both sides lose these, so they are in neither of the other lists.
    traded: Vec<Piece>,
}

impl Line<'_> {
    fn first_move(&self) -> BetterMove {
        match self.why.line[0] {
            Move::Drop { piece, to } => BetterMove::Drop { piece, to },
            Move::Step { from, to } => {
                let (_, piece) = self.position.piece_at(from).expect("the line is legal");
                match self.position.piece_at(to) {
                    Some((_, victim)) => BetterMove::Capture { piece, to, victim },
                    None => BetterMove::Step { piece, to },
                }
            }
        }
    }

    /// Where the fork is made, or else the first capture.
    fn square(&self) -> Square {
        self.why.square.expect("the line takes a piece")
    }

    /// `outcome` is the mover's, at the end of the line.
    fn end(&self, outcome: Outcome) -> End {
        let Why { kind, line, pattern, taken, given, .. } = self.why;
        let plies = line.len();
        let moves = if kind.is_miss() { plies.div_ceil(2) } else { plies / 2 };
        let standing = match outcome {
            Outcome::Loss => Standing::Behind,
            Outcome::Draw => Standing::Level,
            Outcome::Win => Standing::Ahead,
        };
        let horizon = usize::from(MAX_PLIES);
        match pattern {
            Some(Pattern::Mate) if self.forces(&[Reason::Checkmate], plies) => End::Mate { moves },
            // A side that is mated has no move either.
            Some(Pattern::Stalemate)
                if self.forces(&[Reason::Stalemate, Reason::Checkmate], horizon) =>
            {
                End::Stalemate
            }
            Some(Pattern::Elimination) if self.forces(&[Reason::Elimination], horizon) => {
                if moves == 1 {
                    End::LastPieceTaken { square: self.square() }
                } else if taken.len() == 1 {
                    End::LastPieceTrapped
                } else {
                    End::AllPiecesTaken
                }
            }
            Some(Pattern::Mate | Pattern::Stalemate | Pattern::Elimination) => End::Win { moves },
            Some(Pattern::Blocked) => End::Blocked(standing),
            _ if taken.is_empty() && given.is_empty() => End::Count(standing),
            _ => End::CountAfterCapture(standing),
        }
    }

    /// Whether the winner can reach one of these ends against every defence, and not only against
    /// that of the line. `plies` counts the line's first move.
    fn forces(&self, ends: &[Reason], plies: usize) -> bool {
        let after = self.position.play(self.why.line[0]).expect("the line is legal");
        let is_winners_turn = !self.why.kind.is_miss();
        can_force_end(after.board, after.rules(), is_winners_turn, ends, plies - 1)
    }

    fn loss(&self) -> Loss {
        let Balance { taken: lost, given: won, traded } = self.balance();
        let is_later = self.position.board.drops_left > 1;
        match (self.why.pattern, &lost[..]) {
            (Some(Pattern::Hanging), &[piece]) => {
                let recapture = self.recapture();
                Loss::Hanging { piece, square: self.square(), recapture, is_later }
            }
            (Some(Pattern::Hanging), &[first, ref rest @ ..]) => {
                Loss::SeveralHanging { first, square: self.square(), rest: rest.to_vec(), is_later }
            }
            (Some(Pattern::Fork), _) => Loss::Fork {
                attacker: self.why.attacker.expect("a piece makes the fork"),
                square: self.square(),
                targets: self.why.targets.clone(),
            },
            (Some(Pattern::Trade), _) if won.is_empty() => Loss::Trade { lost, traded },
            (Some(Pattern::Trade), _) => Loss::UnevenTrade { lost, won, traded },
            (Some(Pattern::Check), _) => Loss::Check { lost },
            _ if self.has_threat() => Loss::Threat { lost },
            _ => Loss::Zugzwang { lost },
        }
    }

    /// Whether the other side's first move after placement would win points even if the mover passed.
    fn has_threat(&self) -> bool {
        let (rules, mut position) = (self.position.rules(), *self.position);
        for &mv in &self.why.line {
            let is_that_move = position.turn() != self.position.turn() && !position.is_placing();
            position = position.play(mv).expect("the line is legal");
            if is_that_move {
                break;
            }
        }
        let aim = Aim::Lead(1 - lead(self.position.board, rules));
        let proof = Proof { rules, aim, outcome: Outcome::Win };
        proof.is_forced(Step::new(position.board.passed(), true), MAX_PLIES - 1)
    }

    fn gain(&self) -> Gain {
        let Balance { taken: won, given: lost, traded } = self.balance();
        // After a drop, the pattern is that of a later move, which the sentence does not name.
        let pattern = if self.position.is_placing() { None } else { self.why.pattern };
        match pattern {
            Some(Pattern::Hanging) if won.len() == 1 => Gain::Hanging(self.recapture()),
            Some(Pattern::Fork) => Gain::Fork { targets: self.why.targets.clone() },
            Some(Pattern::Check) => Gain::Check { won },
            _ if lost.is_empty() => Gain::Pieces { won, traded },
            _ => Gain::UnevenTrade { won, lost, traded },
        }
    }

    /// For a line with one capture.
    fn recapture(&self) -> Recapture {
        let mut position = *self.position;
        for &mv in &self.why.line {
            let is_capture = position.piece_at(mv.to()).is_some();
            position = position.play(mv).expect("the line is legal");
            if is_capture && position.legal_moves().iter().any(|reply| reply.to() == mv.to()) {
                return Recapture::Useless;
            }
        }
        Recapture::Impossible
    }

    fn balance(&self) -> Balance {
        let Why { taken, given, .. } = self.why;
        let (traded, taken): (Vec<Piece>, Vec<Piece>) =
            taken.iter().partition(|piece| given.contains(piece));
        let given = given.iter().copied().filter(|piece| !traded.contains(piece)).collect();
        Balance { taken, given, traded }
    }
}
