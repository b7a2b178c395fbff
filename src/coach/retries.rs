//! The moves of a game that are worth trying again, the clearest first.

use std::cmp::Reverse;

use super::advice;
use super::explain::Mistake;
use super::review::{Verdict, judge};
use super::tactics::lead_after_captures;
use super::why::{Why, WhyKind};
use crate::engine::{Engine, perfect};
use crate::rules::{Action, Color, Game, Move, Outcome, Position, Value};
use crate::search::{Searcher, Stopped};
use crate::sort::sort_short;
use crate::stop::StopHandle;

const MAX_FROM_LOST_POSITIONS: usize = 3;

/// A move of a game that is worth trying again.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Retry {
    /// Counted from 1.
    pub ply: usize,
    /// It has a reason.
    pub verdict: Verdict,
    /// In a lost position, where every move keeps the outcome: those that put up a better fight.
    pub right: Option<Vec<Move>>,
}

impl Retry {
    /// A short line is clearer than a long one, and that is clearer than advice.
    fn obscurity(&self) -> (bool, bool, usize, usize) {
        let why = self.verdict.why.as_ref().expect("a retry has a reason");
        let is_deep = why.kind == WhyKind::Deep;
        (!self.is_clear(), is_deep, if is_deep { 0 } else { why.line.len() }, self.ply)
    }

    fn is_clear(&self) -> bool {
        self.verdict
            .why
            .as_ref()
            .is_some_and(|why| why.kind != WhyKind::Deep || why.advice.is_some())
    }
}

impl Engine {
    /// Every mistake of both players. One who has no clear mistake gets some of the moves that they
    /// made when already lost. The reasons have no texts until [`Verdict::write_reason`].
    pub fn retries_until(&mut self, game: &Game, stop: &StopHandle) -> Option<Vec<Retry>> {
        self.until(game.start(), stop, |searcher| retries(searcher, game))
    }
}

fn retries(searcher: &mut Searcher, game: &Game) -> Result<Vec<Retry>, Stopped> {
    let verdicts = judge(searcher, game)?.verdicts;
    let mut all = Vec::new();
    for color in Color::ALL {
        let own = (1..).zip(&verdicts).filter(|(_, verdict)| verdict.position.turn() == color);
        let mistakes = own.clone().filter(|(_, verdict)| verdict.why.is_some());
        let mut retries: Vec<Retry> = mistakes
            .map(|(ply, verdict)| Retry { ply, verdict: verdict.clone(), right: None })
            .collect();
        if !retries.iter().any(Retry::is_clear)
            && game.position().ending().is_none_or(|end| end.winner != Some(color))
        {
            retries.extend(from_lost_positions(searcher, own.collect())?);
        }
        all.extend(retries);
    }
    sort_short(&mut all, Retry::obscurity);
    Ok(all)
}

/// The moves that gave points away. If there are none, the one that brought the end nearest.
fn from_lost_positions(
    searcher: &mut Searcher,
    mut moves: Vec<(usize, &Verdict)>,
) -> Result<Vec<Retry>, Stopped> {
    moves.retain(|(_, verdict)| {
        verdict.best.value.outcome() == Outcome::Loss && verdict.played.value < verdict.best.value
    });
    let plies = |value: Value| value.plies().unwrap_or_default();
    sort_short(&mut moves, |(_, own)| {
        Reverse((points_given(own).max(0), plies(own.best.value) - plies(own.played.value)))
    });
    let mut found = Vec::new();
    for (ply, verdict) in moves {
        if found.len() == MAX_FROM_LOST_POSITIONS || !found.is_empty() && points_given(verdict) <= 0
        {
            break;
        }
        found.extend(Some(lesson(searcher, ply, verdict)?).filter(Retry::is_clear));
    }
    Ok(found)
}

fn lesson(searcher: &mut Searcher, ply: usize, verdict: &Verdict) -> Result<Retry, Stopped> {
    let Verdict { position, played, best, .. } = verdict;
    let (board, rules) = (position.board, position.rules());
    let [played, best] = [played, best].map(|own| (action_of(position, own.mv), own.value));
    let mut right = perfect::valued(searcher, board, board.actions(rules))?;
    // To hold out longer is a better fight, and so is to hold out as long with more points.
    let fight = |(action, value)| (value, settled_lead(position, action));
    right.retain(|&own| fight(own) > fight(played));

    let mistake = Mistake { position, played, best };
    let why = match mistake.shortest(searcher, &[WhyKind::AllowsEnd, WhyKind::LosesMaterial])? {
        Some(why) => why,
        None => {
            let lasts_longer =
                |action| Ok(right.iter().any(|&(own, value)| own == action && value > played.1));
            let advice = advice::find(position, [played.0, best.0], lasts_longer)?;
            Why { advice, ..mistake.deep(searcher)? }
        }
    };
    let right = right.into_iter().map(|(action, _)| position.move_of(action)).collect();
    Ok(Retry { ply, verdict: Verdict { why: Some(why), ..verdict.clone() }, right: Some(right) })
}

fn action_of(position: &Position, mv: Move) -> Action {
    position.legal_action(mv).expect("a verdict's moves are legal")
}

/// How many points more the best move keeps than the one played.
fn points_given(Verdict { position, played, best, .. }: &Verdict) -> i32 {
    let lead = |mv| settled_lead(position, action_of(position, mv));
    lead(best.mv) - lead(played.mv)
}

/// The mover's lead after an action, and after any captures that pay.
fn settled_lead(position: &Position, action: Action) -> i32 {
    -lead_after_captures(position.board.after(action), position.rules())
}
