//! Counts the results of all the eight-piece set-ups.

use rayon::prelude::*;

use super::table::Table;
use crate::book::cell;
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
    pub(super) fn take(setups: &Table, vectors: Vectors) -> Self {
        let classes = setups.folding.classes.par_iter().enumerate();
        let counts = classes.map(|(class, &(_, images))| {
            vectors.run(
                #[inline(always)]
                || Self::count(setups.class(class).as_flattened(), images.into()),
            )
        });
        counts.reduce(Self::default, |a, b| Self {
            white: a.white + b.white,
            draw: a.draw + b.draw,
            black: a.black + b.black,
            longest: a.longest.max(b.longest),
        })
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
