//! Finds the shortest true reason for a move that changed the outcome.

use super::advice;
use super::aim::{Aim, Proof, Step};
use super::proof::keeps;
use super::tactics::lead;
use super::why::{MAX_PLIES, Why, WhyKind};
use crate::book::section::BOOK_PIECES;
use crate::engine::perfect::{line_from, line_of_at_most};
use crate::rules::{Action, PLACEMENT_PLIES, Position, Value};
use crate::search::{Searcher, Stopped};

/// Of two reasons of one length, the earlier is given.
const SHORT_KINDS: [WhyKind; 4] =
    [WhyKind::AllowsEnd, WhyKind::MissesEnd, WhyKind::LosesMaterial, WhyKind::MissesMaterial];

type Line = Option<Vec<Action>>;

pub(super) struct Mistake<'a> {
    pub position: &'a Position,
    pub played: (Action, Value),
    pub best: (Action, Value),
}

impl Mistake<'_> {
    /// All but the text.
    pub fn explain(&self, searcher: &mut Searcher) -> Result<Why, Stopped> {
        if let Some(why) = self.shortest(searcher, &SHORT_KINDS)? {
            return Ok(why);
        }
        let mut why = self.deep(searcher)?;
        let (board, outcome) = (self.position.board, self.best.1.outcome());
        let is_good = |action| keeps(searcher, board, action, outcome);
        why.advice = advice::find(self.position, [self.played.0, self.best.0], is_good)?;
        Ok(why)
    }

    pub fn deep(&self, searcher: &mut Searcher) -> Result<Why, Stopped> {
        Ok(Why::new(WhyKind::Deep, self.position, &self.best_play(searcher)?))
    }

    pub fn shortest(
        &self,
        searcher: &mut Searcher,
        kinds: &[WhyKind],
    ) -> Result<Option<Why>, Stopped> {
        for plies in 1..=MAX_PLIES {
            for &kind in kinds {
                let line = match kind {
                    WhyKind::LosesMaterial => self.loses_material(searcher, plies)?,
                    WhyKind::MissesMaterial => self.misses_material(searcher, plies)?,
                    _ => self.end(searcher, kind, plies)?,
                };
                if let Some(line) = line {
                    return Ok(Some(Why::new(kind, self.position, &line)));
                }
            }
        }
        Ok(None)
    }

    /// To the end of the game. After an early drop, that would take longer than all the rest of a
    /// review, so there it goes as far as a book does, and has at least the reply.
    fn best_play(&self, searcher: &mut Searcher) -> Result<Vec<Action>, Stopped> {
        let (board, (played, value)) = (self.position.board, self.played);
        let in_book = (BOOK_PIECES + board.drops_left).saturating_sub(PLACEMENT_PLIES);
        let plies = if board.drops_left > 2 { in_book.max(2) } else { u8::MAX };
        line_of_at_most(searcher, board, (played, value), plies.into())
    }

    /// `value` is the gainer's.
    fn proof(&self, aim: Aim, value: Value) -> Proof {
        Proof { rules: self.position.rules(), aim, outcome: value.outcome() }
    }

    /// The line in which the opponent reaches an aim, after the move played.
    fn after_played(&self, searcher: &mut Searcher, aim: Aim, plies: u8) -> Result<Line, Stopped> {
        let (played, value) = self.played;
        let step = Step::new(self.position.board, false).after(played);
        let line = self.proof(aim, -value).line(searcher, step, plies - 1)?;
        Ok(line.map(|line| [played].into_iter().chain(line.into_iter().rev()).collect()))
    }

    /// The line in which the player reaches an aim, by a move that keeps the outcome.
    fn instead(&self, searcher: &mut Searcher, aim: Aim, plies: u8) -> Result<Line, Stopped> {
        let line = self.proof(aim, self.best.1).line(
            searcher,
            Step::new(self.position.board, true),
            plies,
        )?;
        Ok(line.map(|line| line.into_iter().rev().collect()))
    }

    fn end(&self, searcher: &mut Searcher, kind: WhyKind, plies: u8) -> Result<Line, Stopped> {
        let (action, value) = if kind.is_miss() { self.best } else { self.played };
        match value.plies() {
            Some(distance) if distance == plies => {
                line_from(searcher, self.position.board, action, value).map(Some)
            }
            Some(_) => Ok(None),
            None if kind.is_miss() => self.instead(searcher, Aim::Draw, plies),
            None => self.after_played(searcher, Aim::Draw, plies),
        }
    }

    fn loses_material(&self, searcher: &mut Searcher, plies: u8) -> Result<Line, Stopped> {
        let (board, rules) = (self.position.board, self.position.rules());
        let aim = Aim::Lead(1 - lead(board, rules));
        let Some(line) = self.after_played(searcher, aim, plies)? else { return Ok(None) };
        // The better move must not lose points as well, nor only put that off.
        let after_best = Step::new(board, false).after(self.best.0);
        let refutation = self.proof(aim, -self.best.1);
        let is_avoided = !refutation.is_forced(after_best, MAX_PLIES - 1)
            && refutation.can_be_avoided(searcher, after_best, plies - 1)?;
        Ok(is_avoided.then_some(line))
    }

    fn misses_material(&self, searcher: &mut Searcher, plies: u8) -> Result<Line, Stopped> {
        let (board, rules) = (self.position.board, self.position.rules());
        // Only more than the move played wins by force was missed.
        let after_played = Step::new(board, true).after(self.played.0);
        let is_won_anyway = |&least: &i32| {
            self.proof(Aim::Lead(least), self.played.1).is_forced(after_played, plies - 1)
        };
        let least =
            (lead(board, rules) + 1..).find(|least| !is_won_anyway(least)).unwrap_or(i32::MAX);
        self.instead(searcher, Aim::Lead(least), plies)
    }
}
