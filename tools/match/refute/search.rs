//! Tries defences until the engine goes wrong. The *defender* is the engine's opponent, and the
//! *judge* is our own engine, which knows the value of every position.

use anyhow::{Result, ensure};
use chessquito_core::{Color, Engine, Game, Level, Outcome, Position};
use chessquito_host::engines::Fault;

use super::frontier::{Frontier, Line};
use super::progress::RefuteProgress;
use super::questioner::{Questioner, Reply};
use crate::play::end_reason::EndReason;

/// A draw refutes an engine that should win. The search then asks this many more questions, in the
/// hope of beating it.
const QUESTIONS_FOR_A_DEFEAT: u32 = 1000;

/// What the engine is set to do.
pub struct Challenge {
    /// It is not over.
    pub start: Game,
    /// The engine's colour.
    pub side: Color,
    /// What the engine gets with perfect play: a win or a draw.
    pub worth: Outcome,
    pub seed: u32,
}

impl Challenge {
    pub fn new(start: Game, side: Option<Color>, seed: u32, judge: &mut Engine) -> Result<Self> {
        let position = start.position();
        let winner = position.winner(judge.value(position).outcome());
        let side = side.or(winner).unwrap_or(position.turn());
        let worth = outcome_for(side, position, judge);
        ensure!(
            worth != Outcome::Loss,
            "{side} loses this start even with perfect play, so it has nothing to throw away: \
             use --side {}, or give another start",
            (!side).name()
        );
        Ok(Self { start, side, worth, seed })
    }
}

/// A game in which the engine gets less than its start is worth.
pub struct Refutation {
    /// It goes on to its end by the rules, or to the fault.
    pub game: Game,
    pub fault: Option<Fault>,
    /// How many of the last moves are best play for both sides, since the search stopped first.
    pub assumed_plies: usize,
}

pub struct Findings {
    pub refutation: Option<Refutation>,
    /// Whether the engine has answered in every position that a defender can bring about.
    pub is_exhausted: bool,
}

pub fn search(
    challenge: &Challenge,
    questioner: &mut Questioner,
    judge: &mut Engine,
) -> Result<Findings> {
    let Challenge { start, side, worth, seed } = challenge;
    let mut frontier = Frontier::new(start, *seed);
    if start.position().turn() == *side {
        frontier.add(Line::START, start.position(), judge);
    } else {
        frontier.add_defences(Line::START, start.position(), judge);
    }
    let mut progress = RefuteProgress::new();
    let mut draw = None;
    let mut to_keep = *worth;
    let mut last_question = u32::MAX;

    while let Some(line) = frontier.pop() {
        let mut game = frontier.game(line);
        let reply = if questioner.asked() < last_question {
            questioner.ask(&game)?
        } else {
            Reply::Stopped
        };
        let mv = match reply {
            Reply::Move(mv) => mv,
            Reply::Fault(fault) => return Ok(Findings::of(Refutation::by_fault(game, fault))),
            Reply::Stopped => return Ok(Findings { refutation: draw, is_exhausted: false }),
        };
        game.play(mv).expect("the move has been checked");
        let position = *game.position();
        if outcome_for(*side, &position, judge) < to_keep {
            let found = play_out(game, *side, questioner, judge)?;
            if found.assumed_plies > 0 {
                // A game that was really played to its end is the better evidence.
                return Ok(Findings::of(draw.unwrap_or(found)));
            }
            if !found.is_draw() {
                return Ok(Findings::of(found));
            }
            // From here on, only a defeat is news.
            draw = Some(found);
            to_keep = Outcome::Draw;
            last_question = questioner.asked() + QUESTIONS_FOR_A_DEFEAT;
        }
        let longer = frontier.extend(line, mv);
        frontier.add_defences(longer, &position, judge);
        progress.update(questioner.asked(), frontier.waiting(), draw.is_some());
    }
    Ok(Findings { refutation: draw, is_exhausted: true })
}

/// Finishes a game in which the engine has gone wrong, with perfect play for the defender.
fn play_out(
    mut game: Game,
    side: Color,
    questioner: &mut Questioner,
    judge: &mut Engine,
) -> Result<Refutation> {
    let mut stopped_at = None;
    while game.position().ending().is_none() {
        let mut engines_move = None;
        if game.position().turn() == side && stopped_at.is_none() {
            match questioner.ask(&game)? {
                Reply::Move(mv) => engines_move = Some(mv),
                Reply::Fault(fault) => return Ok(Refutation::by_fault(game, fault)),
                Reply::Stopped => stopped_at = Some(game.moves().len()),
            }
        }
        // Of equal moves, this plays the one that leaves the most ways to go wrong.
        let mv = engines_move.or_else(|| judge.choose_move(game.position(), Level::PERFECT, 0));
        game.play(mv.expect("the game is not over")).expect("the move is legal");
    }
    let assumed_plies = stopped_at.map_or(0, |plies| game.moves().len() - plies);
    Ok(Refutation { game, fault: None, assumed_plies })
}

/// What `side` gets from a position, with perfect play.
fn outcome_for(side: Color, position: &Position, judge: &mut Engine) -> Outcome {
    let value = judge.value(position);
    if position.turn() == side { value.outcome() } else { (-value).outcome() }
}

impl Refutation {
    fn by_fault(game: Game, fault: Fault) -> Self {
        Self { game, fault: Some(fault), assumed_plies: 0 }
    }

    /// If it is not, the engine has lost.
    pub fn is_draw(&self) -> bool {
        self.game.position().ending().is_some_and(|ending| ending.winner.is_none())
    }

    pub fn reason(&self) -> EndReason {
        match &self.fault {
            Some(fault) => EndReason::Fault(fault.kind()),
            None => {
                EndReason::Rules(self.game.position().ending().expect("it was played out").reason)
            }
        }
    }
}

impl Findings {
    fn of(refutation: Refutation) -> Self {
        Self { refutation: Some(refutation), is_exhausted: false }
    }
}
