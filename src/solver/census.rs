//! Counts the results of all the eight-piece set-ups.

use rayon::prelude::*;

use super::table::Table;
use crate::book::{cell, layout};
use crate::rules::{Board, Value, ones};
use crate::vector::Vectors;

/// The results of every legal set-up with White to move. Mirror images count separately.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub struct Census {
    /// The set-ups that White wins.
    pub white: u64,
    /// The drawn set-ups.
    pub draw: u64,
    /// The set-ups that Black wins.
    pub black: u64,
    /// The longest forced result, in plies.
    pub longest: u8,
}

impl Census {
    /// Also gives the first of the set-ups whose result takes [`longest`](Self::longest) plies.
    pub(super) fn take(setups: &Table, vectors: Vectors) -> (Self, Board) {
        let count_class = |(class, &(_, images)): (usize, &(_, u8))| {
            vectors.run(
                #[inline(always)]
                || Self::count(setups.class(class).as_flattened(), images.into()),
            )
        };
        let by_class: Vec<Self> =
            setups.folding.classes.par_iter().enumerate().map(count_class).collect();
        let census = by_class.iter().fold(Self::default(), |a, b| Self {
            white: a.white + b.white,
            draw: a.draw + b.draw,
            black: a.black + b.black,
            longest: a.longest.max(b.longest),
        });
        let class = by_class.iter().position(|own| own.longest == census.longest);
        let longest = class.and_then(|class| Self::find_setup(setups, class, census.longest));
        (census, longest.expect("every game has a won set-up"))
    }

    /// The first set-up of a class whose result takes so many plies.
    fn find_setup(setups: &Table, class: usize, plies: u8) -> Option<Board> {
        let cells = [Value::Win(plies), Value::Loss(plies)].map(cell::encode);
        let (mover, waiter) = (setups.mover, setups.waiter);
        let still = waiter.army(setups.folding.classes[class].0);
        let movers = layout::arrangements(mover.outer_count(), still.occupied());
        let mut boards = movers.into_iter().map(|spots| mover.army(spots)).flat_map(|outer| {
            let free = !(still.occupied() | outer.occupied());
            let pairs = ones(free).flat_map(move |own| ones(free).map(move |other| (own, other)));
            pairs.filter(|(own, other)| own != other).map(move |(own, other)| Board {
                mover: outer.with(mover.lane(), own),
                waiter: still.with(waiter.lane(), other),
                quiet: 0,
                drops_left: 0,
            })
        });
        boards.find(|&board| cells.contains(&setups.get(board)))
    }

    #[inline(always)]
    fn count(cells: &[u8], images: u64) -> Self {
        let (mut white, mut draw, mut black) = (0u32, 0u32, 0u32);
        // Longer results lie nearer to the draw, on either side of it.
        let mut nearest = cell::MAX_PLIES;
        for &cell in cells {
            white += u32::from(cell > cell::DRAW && cell != cell::ILLEGAL);
            draw += u32::from(cell == cell::DRAW);
            black += u32::from(cell < cell::DRAW);
            nearest = nearest.min(cell.abs_diff(cell::DRAW).wrapping_sub(1));
        }
        let [white, draw, black] = [white, draw, black].map(|count| u64::from(count) * images);
        Self { white, draw, black, longest: cell::MAX_PLIES - nearest }
    }
}
