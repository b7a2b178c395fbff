//! Numbers the ways in which a few pieces can stand, for tables and books alike.

use crate::rules::{Bitboard, Symmetry, Variant, bit, ones};

/// Mirror images are folded by the squares of up to this many pieces.
pub(crate) const MAX_FOLDED: usize = 3;

/// The squares of up to [`MAX_FOLDED`] pieces. Whoever holds it knows how many, and which.
///
/// ```text
///  11       8 7        4 3        0
/// | place 2  | place 1  | place 0  |     the last piece is in place 0
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Spots(u16);

impl Spots {
    /// Every [`index`](Self::index) is below this.
    pub const INDICES: usize = 1 << (4 * MAX_FOLDED);

    /// These pieces, and then one on `square`.
    #[inline(always)]
    pub fn then(self, square: u8) -> Self {
        Self(self.0 << 4 | u16::from(square))
    }

    #[inline(always)]
    pub fn square(self, place: usize) -> u8 {
        (self.0 >> (4 * place) & 15) as u8
    }

    /// The squares of `count` pieces, the first piece's first.
    #[inline(always)]
    pub fn squares(self, count: usize) -> impl Iterator<Item = u8> {
        (0..count).rev().map(move |place| self.square(place))
    }

    #[inline(always)]
    pub fn occupied(self, count: usize) -> Bitboard {
        let mut set = 0;
        for place in 0..MAX_FOLDED {
            set |= if place < count { bit(self.square(place)) } else { 0 };
        }
        set
    }

    /// The same, once the piece in `place` has gone to `to`.
    #[inline(always)]
    pub fn moved(self, place: usize, to: u8) -> Self {
        Self(self.0 ^ u16::from(self.square(place) ^ to) << (4 * place))
    }

    /// The mirror image. Places that hold no piece are left with rubbish.
    #[inline(always)]
    pub fn image(self, symmetry: Symmetry) -> Self {
        Self(symmetry.squares(self.0))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// Lists the ways to put `count` pieces on squares that are not `taken`, in the order of [`rank`].
pub(crate) fn arrangements(count: usize, taken: Bitboard) -> Vec<Spots> {
    let mut list = vec![Spots::default()];
    for placed in 0..count {
        let mut longer = Vec::with_capacity(list.len() * 16);
        for spots in list {
            longer.extend(ones(!(taken | spots.occupied(placed))).map(|square| spots.then(square)));
        }
        list = longer;
    }
    list
}

/// The number of ways to put `count` pieces beside `taken` others.
#[inline(always)]
pub(crate) fn arrangement_count(count: usize, taken: usize) -> usize {
    (0..count).map(|placed| 16 - taken - placed).product()
}

/// Appends the place of an arrangement to the number `index`, as further digits.
#[inline(always)]
pub(crate) fn rank(
    mut index: usize,
    squares: impl Iterator<Item = u8>,
    mut taken: Bitboard,
) -> usize {
    let mut free = taken.count_zeros() as usize;
    for square in squares {
        index = index * free + (!taken & (bit(square) - 1)).count_ones() as usize;
        taken |= bit(square);
        free -= 1;
    }
    index
}

/// Sorts the arrangements of a number of pieces into *classes*: two are in the same class if one
/// is a mirror image of the other. Only one member of each class needs to be stored.
#[derive(Clone)]
pub(crate) struct Folding {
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
            let image = |symmetry: &Symmetry| Spots(spots.image(*symmetry).0 & (size as u16 - 1));
            let nearest =
                Symmetry::all(variant).iter().copied().min_by_key(image).unwrap_or_default();
            let class = if image(&nearest) == spots {
                folding.classes.push((spots, 0));
                folding.classes.len() as u16 - 1
            } else {
                folding.folds[image(&nearest).index()].0
            };
            folding.classes[usize::from(class)].1 += 1;
            folding.folds[spots.index()] = (class, nearest);
        }
        folding
    }

    #[inline(always)]
    pub fn fold(&self, spots: Spots) -> (usize, Symmetry) {
        let (class, symmetry) = self.folds[spots.index()];
        (class.into(), symmetry)
    }
}
