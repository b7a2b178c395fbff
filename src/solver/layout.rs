//! Numbers the ways in which a few pieces can stand, for tables and books alike.

use crate::rules::{SquareSet, Symmetry, Variant, bit};

/// The squares of up to four pieces, four bits each, the last piece's lowest.
pub(super) type Spots = u16;

/// Mirror images are folded by the squares of up to this many pieces.
pub(super) const MAX_FOLDED: usize = 3;

/// The squares of `count` pieces, the first piece's first.
#[inline(always)]
pub(super) fn squares(spots: Spots, count: usize) -> impl Iterator<Item = u8> {
    (0..count).rev().map(move |place| (spots >> (4 * place) & 15) as u8)
}

#[inline(always)]
pub(super) fn occupied(spots: Spots, count: usize) -> SquareSet {
    let mut set = 0;
    for place in 0..MAX_FOLDED {
        set |= if place < count { bit((spots >> (4 * place) & 15) as u8) } else { 0 };
    }
    set
}

/// Lists the ways to put `count` pieces on squares that are not `taken`, in the order of [`rank`].
pub(super) fn arrangements(count: usize, taken: SquareSet) -> Vec<Spots> {
    let mut list = vec![0];
    for placed in 0..count {
        let mut longer = Vec::with_capacity(list.len() * 16);
        for spots in list {
            let free = !(taken | occupied(spots, placed));
            longer.extend(crate::rules::ones(free).map(|square| spots << 4 | Spots::from(square)));
        }
        list = longer;
    }
    list
}

/// The number of ways to put `count` pieces beside `taken` others.
#[inline(always)]
pub(super) fn arrangement_count(count: usize, taken: usize) -> usize {
    (0..count).map(|placed| 16 - taken - placed).product()
}

/// Appends the place of an arrangement to the number `index`, as further digits.
#[inline(always)]
pub(super) fn rank(
    mut index: usize,
    squares: impl Iterator<Item = u8>,
    mut taken: SquareSet,
) -> usize {
    let mut free = taken.count_zeros() as usize;
    for square in squares {
        index = index * free + (!taken & (bit(square) - 1)).count_ones() as usize;
        taken |= bit(square);
        free -= 1;
    }
    index
}

/// The classes of mirror images among the arrangements of a number of pieces.
pub(super) struct Folding {
    /// The least member of each class, and how many members it has.
    pub classes: Vec<(Spots, u8)>,
    /// For each arrangement: its class, and the symmetry that takes it to the least member.
    folds: Vec<(u16, Symmetry)>,
}

impl Folding {
    /// The foldings of 0 to [`MAX_FOLDED`] pieces.
    pub fn all(variant: Variant) -> [Self; MAX_FOLDED + 1] {
        std::array::from_fn(|count| Self::new(variant, count))
    }

    fn new(variant: Variant, count: usize) -> Self {
        let size = 1 << (4 * count);
        let mut folding = Self { classes: Vec::new(), folds: vec![(0, Symmetry::default()); size] };
        for spots in arrangements(count, 0) {
            let image = |symmetry: &Symmetry| symmetry.squares(spots) & (size as Spots - 1);
            let nearest =
                Symmetry::all(variant).iter().copied().min_by_key(image).unwrap_or_default();
            let class = if image(&nearest) == spots {
                folding.classes.push((spots, 0));
                folding.classes.len() as u16 - 1
            } else {
                folding.folds[usize::from(image(&nearest))].0
            };
            folding.classes[usize::from(class)].1 += 1;
            folding.folds[usize::from(spots)] = (class, nearest);
        }
        folding
    }

    #[inline(always)]
    pub fn fold(&self, spots: Spots) -> (usize, Symmetry) {
        let (class, symmetry) = self.folds[usize::from(spots)];
        (class.into(), symmetry)
    }
}
