//! The positions that the engine has yet to be asked about, and the order in which to ask.
//!
//! An engine is likeliest to go wrong where it cannot see the end. So draws come first, those with
//! the most ways to lose at their head, and then the longest wins. But an engine may be sound in one
//! stage of the game and weak in another. So each move number has a queue of its own, and the queues
//! take turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap, HashSet};

use chessquito_core::{Engine, Game, Move, Outcome, Position, Value};

/// The moves from the start to some position, as the index of the last of them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Line(Option<u32>);

impl Line {
    pub const START: Self = Self(None);
}

/// A line that ends with the engine to move. The greatest is asked first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    /// For the engine. A long win is less than a short one, and a draw is less than both.
    value: Reverse<Value>,
    /// In a draw, the percentage of the engine's moves that lose.
    danger: u8,
    tie_break: u32,
    line: Line,
}

pub struct Frontier<'a> {
    start: &'a Game,
    /// Each move, with the line that it follows.
    steps: Vec<(Line, Move)>,
    /// By move number. None is empty.
    queues: BTreeMap<u32, BinaryHeap<Waiting>>,
    /// The move number of the last question.
    last_served: u32,
    /// Mirror images are kept apart, since an engine need not answer them alike.
    seen: HashSet<Position>,
    random: fastrand::Rng,
}

impl<'a> Frontier<'a> {
    pub fn new(start: &'a Game, seed: u32) -> Self {
        Self {
            start,
            steps: Vec::new(),
            queues: BTreeMap::new(),
            last_served: 0,
            seen: HashSet::new(),
            random: fastrand::Rng::with_seed(seed.into()),
        }
    }

    pub fn waiting(&self) -> usize {
        self.queues.values().map(BinaryHeap::len).sum()
    }

    pub fn extend(&mut self, line: Line, mv: Move) -> Line {
        let index = u32::try_from(self.steps.len()).expect("the questions are limited");
        self.steps.push((line, mv));
        Line(Some(index))
    }

    /// Queues the `position` at the end of `line`, where the engine is to move.
    pub fn add(&mut self, line: Line, position: &Position, judge: &mut Engine) {
        let value = judge.value(position);
        // A win has its length for a guide, which is far cheaper to find.
        let danger = if value == Value::Draw { losing_percentage(position, judge) } else { 0 };
        let waiting =
            Waiting { value: Reverse(value), danger, tie_break: self.random.u32(..), line };
        self.queues.entry(position.move_number()).or_default().push(waiting);
    }

    /// Queues each new position that the defender can bring about from the end of `line`.
    pub fn add_defences(&mut self, line: Line, position: &Position, judge: &mut Engine) {
        for defence in position.legal_moves() {
            let next = position.play(defence).expect("the move is legal");
            if next.ending().is_none() && self.seen.insert(next) {
                let longer = self.extend(line, defence);
                self.add(longer, &next, judge);
            }
        }
    }

    /// Takes the line to ask about next.
    pub fn pop(&mut self) -> Option<Line> {
        let later = self.queues.keys().find(|&&number| number > self.last_served);
        let move_number = *later.or(self.queues.keys().next())?;
        self.last_served = move_number;
        let queue = self.queues.get_mut(&move_number)?;
        let first = queue.pop()?;
        if queue.is_empty() {
            self.queues.remove(&move_number);
        }
        Some(first.line)
    }

    pub fn game(&self, mut line: Line) -> Game {
        let mut moves = Vec::new();
        while let Line(Some(index)) = line {
            let (earlier, mv) = self.steps[index as usize];
            moves.push(mv);
            line = earlier;
        }
        let mut game = self.start.clone();
        for &mv in moves.iter().rev() {
            game.play(mv).expect("it was played before");
        }
        game
    }
}

fn losing_percentage(position: &Position, judge: &mut Engine) -> u8 {
    let moves = judge.analyse(position).moves;
    let losing = moves.iter().filter(|valued| valued.value.outcome() == Outcome::Loss).count();
    (100 * losing / moves.len()) as u8
}
