//! A list of cells at two or three bits each, any one of which can be read alone.
//!
//! The cells' values are ranked, commonest first, and the ranks are written in a Rice code: rank k
//! is k zeros and a one. That suits values that are each half as common as the one before. Where
//! they are more even, the lowest bit of each rank goes in a plain list, and the rest is halved.
//!
//! ```text
//! | n: u8 | n values by rank | low bits per cell, 0 or 1: u8 | the low bits |
//! | for each group of cells, the bit where it starts: u32 | the coded bits | 8 zero bytes |
//! ```

/// The number of cells in a group. Reading one skips half a group, on average.
const GROUP: usize = 256;
/// The whole bits that a load of eight bytes gives, at any offset within a byte.
const WINDOW: usize = 56;

pub(crate) fn pack(cells: &[u8]) -> Vec<u8> {
    let mut counts = [0usize; 256];
    cells.iter().for_each(|&cell| counts[usize::from(cell)] += 1);
    let mut values: Vec<u8> = (0..=255).filter(|&value| counts[usize::from(value)] > 0).collect();
    values.sort_by_key(|&value| std::cmp::Reverse(counts[usize::from(value)]));
    let mut ranks = [0; 256];
    values.iter().enumerate().for_each(|(rank, &value)| ranks[usize::from(value)] = rank);
    let coded_bits = |low_bits: usize| -> usize {
        (0..256).map(|value| counts[value] * ((ranks[value] >> low_bits) + 1)).sum()
    };
    let low_bits = usize::from(coded_bits(1) + cells.len() < coded_bits(0));

    let mut low = vec![0u8; low_bits * cells.len().div_ceil(8)];
    let mut starts = Vec::new();
    let mut bits = vec![0u8; coded_bits(low_bits).div_ceil(8) + 8];
    let mut at = 0;
    for (index, &cell) in cells.iter().enumerate() {
        if index % GROUP == 0 {
            starts.extend((at as u32).to_le_bytes());
        }
        let rank = ranks[usize::from(cell)];
        if low_bits == 1 {
            low[index / 8] |= (rank as u8 & 1) << (index % 8);
        }
        at += rank >> low_bits;
        bits[at / 8] |= 1 << (at % 8);
        at += 1;
    }
    [vec![values.len() as u8], values, vec![low_bits as u8], low, starts, bits].concat()
}

/// Cell `index` of a list of `count`. `None` only if the bytes are not such a list.
#[inline(always)]
pub(crate) fn get(packed: &[u8], count: usize, index: usize) -> Option<u8> {
    let (&distinct, rest) = packed.split_first()?;
    let (values, rest) = rest.split_at_checked(distinct.into())?;
    let (&low_bits, rest) = rest.split_first()?;
    let low_bits = usize::from(low_bits & 1);
    let (low, rest) = rest.split_at_checked(low_bits * count.div_ceil(8))?;
    let (starts, bits) = rest.split_at_checked(4 * count.div_ceil(GROUP))?;
    let window = |at: usize| {
        let word = u64::from_le_bytes(*bits.get(at / 8..)?.first_chunk()?);
        Some(word >> (at % 8) & ((1 << WINDOW) - 1))
    };

    // Every cell ends with a one, so skipping cells is counting ones.
    let mut at = u32::from_le_bytes(*starts.as_chunks().0.get(index / GROUP)?) as usize;
    let mut skip = (index % GROUP) as u32;
    let mut word = window(at)?;
    while word.count_ones() < skip {
        skip -= word.count_ones();
        at += WINDOW;
        word = window(at)?;
    }
    if skip > 0 {
        at += nth_one(word, skip - 1) + 1;
    }
    let first = at;
    while window(at)? == 0 {
        at += WINDOW;
    }
    let zeros = at - first + window(at)?.trailing_zeros() as usize;
    let low_bit = low.get(index / 8).map_or(0, |byte| byte >> (index % 8) & 1);
    values.get(zeros << low_bits | usize::from(low_bit)).copied()
}

/// The place of the one that has `before` ones below it.
#[inline(always)]
fn nth_one(mut word: u64, before: u32) -> usize {
    for _ in 0..before {
        word &= word - 1;
    }
    word.trailing_zeros() as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back() {
        let mut random = fastrand::Rng::with_seed(3);
        for (count, spread) in [(1, 1), (256, 1), (257, 2), (5000, 9), (3000, 200)] {
            let cells: Vec<u8> =
                (0..count).map(|_| random.u8(..spread).min(random.u8(..))).collect();
            let packed = pack(&cells);
            let read: Vec<u8> =
                (0..count).map(|index| get(&packed, count, index).unwrap()).collect();
            assert_eq!(read, cells);
        }
    }
}
