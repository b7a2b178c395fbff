//! The games of a batch, apart from Python.

use chessquito::Position;
use chessquito::arrays::{self, ACTIONS, Observation, PLANES};

use crate::parallel;

/// Starting a thread takes about as long as stepping a thousand games.
const GAMES_PER_TASK: usize = 1024;

/// One game.
#[derive(Clone, Copy)]
pub struct Row {
    pub position: Position,
    legal: u64,
    /// The mover's, if the last step ended the game.
    pub reward: Option<i8>,
}

impl Row {
    #[inline]
    pub fn new(position: Position) -> Self {
        Self { position, legal: arrays::legal_actions(&position), reward: None }
    }

    pub fn is_legal(&self, action: i64) -> bool {
        (0..ACTIONS as i64).contains(&action) && self.legal >> action & 1 == 1
    }

    pub fn actions(&self) -> impl Iterator<Item = u8> {
        (0..ACTIONS as u8).filter(|&action| self.is_legal(action.into()))
    }

    /// A finished game, which only a start can be, gets 0.
    #[inline]
    pub fn random_action(&self, rng: &mut fastrand::Rng) -> u8 {
        // Drawn as a `u32`, so that a seed gives the same games on any machine.
        let (mut left, mut skipped) = (self.legal, rng.u32(..self.legal.count_ones().max(1)));
        let mut action = 0;
        // A binary search for the set bit of that rank, with no branch that depends on the draw.
        for width in [32, 16, 8, 4, 2, 1] {
            let below = (left & ((1 << width) - 1)).count_ones();
            let (shift, passed) = if skipped >= below { (width, below) } else { (0, 0) };
            left >>= shift;
            skipped -= passed;
            action += shift;
        }
        if self.legal == 0 { 0 } else { action }
    }

    /// For a legal action.
    #[inline]
    pub fn step(&self, action: u8, start: &Position) -> Self {
        let next = Self::new(arrays::after(&self.position, action));
        if next.legal != 0 {
            return next;
        }
        Self { reward: Some(arrays::last_reward(&next.position)), ..Self::new(*start) }
    }
}

/// Makes `count` rows, and writes the observation and the mask of each, on all cores.
pub fn fill(
    count: usize,
    next: impl Fn(usize) -> Row + Sync,
    rows: &mut Vec<Row>,
    observations: &mut [u8],
    masks: &mut [u8],
) {
    rows.resize(count, next(0));
    let observations: &mut [Observation] =
        observations.as_chunks_mut::<PLANES>().0.as_chunks_mut().0;
    let masks: &mut [[u8; ACTIONS]] = masks.as_chunks_mut().0;
    let arrays = observations.chunks_mut(GAMES_PER_TASK).zip(masks.chunks_mut(GAMES_PER_TASK));
    let tasks = rows.chunks_mut(GAMES_PER_TASK).zip(arrays).enumerate();
    parallel::for_each_init(
        tasks,
        || (),
        |(), (number, (rows, (observations, masks)))| {
            for (index, row) in rows.iter_mut().enumerate() {
                *row = next(number * GAMES_PER_TASK + index);
                arrays::observe(&row.position, row.position.turn(), &mut observations[index]);
                arrays::write_mask(row.legal, &mut masks[index]);
            }
        },
    );
}
