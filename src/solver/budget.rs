//! Which layers a whole table keeps, within a limit on memory.

use crate::rules::{PLACEMENT_PLIES, Rules, Variant};

pub(crate) const MEGABYTE: usize = 1_000_000;
/// For all that a solve holds beside its tables, and for the program that asks for it.
const OTHER_BYTES: usize = 40 * MEGABYTE;
const FULL_SET: usize = PLACEMENT_PLIES as usize;

/// The bytes of a solve's tables.
#[derive(Clone, Copy)]
pub(super) struct Sizes {
    /// Of one layer, by the number of pieces.
    pub layer: [usize; FULL_SET + 1],
    /// Of all the plies of placement that have tables.
    pub placing: usize,
}

/// For each number of pieces, how many quiet counts are kept, from 0 up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Budget {
    counts: [u8; FULL_SET + 1],
    /// The memory that the solve takes at its peak.
    pub peak_bytes: usize,
}

pub(super) fn default_megabytes(rules: Rules) -> usize {
    // A pawn's board has half as many mirror images.
    if rules.variant() == Variant::Pawn { 1200 } else { 600 }
}

impl Budget {
    /// The last two layers of the full set end up in the solver's own stores, and so cost nothing.
    pub fn least(rules: Rules, sizes: Sizes) -> Self {
        let mut counts = [1; FULL_SET + 1];
        counts[FULL_SET] = rules.quiet_limit().min(2);
        let stores = 3 * sizes.layer[FULL_SET];
        // Placement is solved in the room of the third store, unless it needs that for a copy.
        let placing = if rules.guards_every_drop() { sizes.placing } else { 0 };
        let fewer: usize = sizes.layer[..FULL_SET].iter().sum();
        Self { counts, peak_bytes: stores + placing + fewer + OTHER_BYTES }
    }

    /// A low count saves a deeper search than a high one, and so comes first.
    pub fn within(bytes: usize, rules: Rules, sizes: Sizes) -> Self {
        let mut budget = Self::least(rules, sizes);
        for quiet in 1..rules.quiet_limit() {
            for (count, size) in budget.counts.iter_mut().zip(sizes.layer).rev() {
                if *count == quiet && budget.peak_bytes + size <= bytes {
                    *count += 1;
                    budget.peak_bytes += size;
                }
            }
        }
        budget
    }

    pub fn keeps(&self, pieces: u8, quiet: u8) -> bool {
        quiet < self.counts[usize::from(pieces)]
    }

    /// Whether a layer is kept as a copy, and not in the store where it was solved.
    pub fn copies(&self, pieces: u8, quiet: u8) -> bool {
        self.keeps(pieces, quiet) && (pieces < PLACEMENT_PLIES || quiet >= 2)
    }

    pub fn copied_bytes(&self, sizes: Sizes) -> usize {
        let copies = |pieces| (0..u8::MAX).filter(|&quiet| self.copies(pieces, quiet)).count();
        (0..).zip(sizes.layer).map(|(pieces, size)| size * copies(pieces)).sum()
    }
}
