//! The transposition table. Keys are exact, so it never confuses two positions.
//!
//! Touching a large table costs more than most searches do. So only a prefix is in use: it starts
//! small, doubles as it fills, and is all that [`TranspositionTable::clear`] has to wipe.

use std::sync::Mutex;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU64, AtomicUsize};

use zerocopy::FromBytes;

use crate::platform::Memory;
use crate::rules::Board;
use crate::vector::prefetch;

/// A key is that of a board, with one more bit to keep the two searches apart.
const KEY_BITS: u32 = Board::KEY_BITS + 1;
/// The bits of a key that its bucket implies, at any size of table.
const INDEX_BITS: u32 = 11;
const MIN_BUCKETS: usize = 1 << INDEX_BITS;
const WAYS: usize = 4;

const DATA_BITS: u32 = 24;
const WEIGHT_BITS: u32 = 5;
const TAG_SHIFT: u32 = DATA_BITS + WEIGHT_BITS;
pub(super) const MAX_WEIGHT: u32 = (1 << WEIGHT_BITS) - 1;
const _: () = assert!(KEY_BITS - INDEX_BITS + TAG_SHIFT == 64);

/// An entry is one word, so threads share the table without locks. An empty one is 0.
///
/// ```text
///  63            29 28    24 23     0
/// | rest of the key | weight |  data  |
/// ```
pub(crate) struct TranspositionTable {
    memory: Memory,
    usage: Usage,
}

struct Usage {
    buckets: AtomicUsize,
    /// How many entries were added since the last clearing. Its holder may grow the table.
    added: Mutex<usize>,
}

impl Default for Usage {
    fn default() -> Self {
        Self { buckets: MIN_BUCKETS.into(), added: 0.into() }
    }
}

type Bucket = [AtomicU64; WAYS];

/// The table, as the threads of one search hold it.
#[derive(Clone, Copy)]
pub(crate) struct SharedTable<'a> {
    buckets: &'a [Bucket],
    usage: &'a Usage,
}

/// What a search keeps about a position. A heavier entry is kept in preference to a lighter one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    /// From 1 to [`MAX_WEIGHT`].
    pub weight: u32,
    pub data: u32,
}

/// A key, scrambled by steps that can be undone, so that it stays exact.
#[derive(Clone, Copy)]
pub(super) struct Key(u64);

impl Key {
    #[inline(always)]
    pub fn exact(board_key: u64) -> Self {
        let mixed = board_key.wrapping_mul(0x2545_f491_4f6c_dd1d) & ((1 << KEY_BITS) - 1);
        Self(mixed ^ mixed >> (KEY_BITS / 2))
    }

    #[inline(always)]
    pub fn limited(board_key: u64) -> Self {
        Self::exact(board_key | 1 << Board::KEY_BITS)
    }

    #[inline(always)]
    fn matches(self, word: u64) -> bool {
        word >> TAG_SHIFT == self.0 >> INDEX_BITS && word != 0
    }
}

fn weight(word: u64) -> u32 {
    (word >> DATA_BITS) as u32 & MAX_WEIGHT
}

impl TranspositionTable {
    /// A table that may grow to `megabytes`, or `None` if the system refuses that much.
    pub fn new(megabytes: usize) -> Option<Self> {
        let bytes = megabytes.checked_mul(1 << 20)?.max(MIN_BUCKETS * size_of::<Bucket>());
        // Large pages speed up long searches, but a short one should not wait for one to be wiped.
        let memory = Memory::zeroed(1 << bytes.ilog2(), 2 << 20).ok()?;
        Some(Self { memory, usage: Usage::default() })
    }

    pub fn clear(&mut self) {
        self.usage = Usage::default();
        self.memory.bytes()[..MIN_BUCKETS * size_of::<Bucket>()].fill(0);
    }

    /// Whether it has outgrown the processor's nearest caches.
    pub fn has_grown(&self) -> bool {
        self.usage.buckets.load(Relaxed) > MIN_BUCKETS
    }

    pub fn share(&mut self) -> SharedTable<'_> {
        let buckets =
            <[Bucket]>::mut_from_bytes(self.memory.bytes()).expect("whole, aligned pages");
        SharedTable { buckets, usage: &self.usage }
    }
}

impl SharedTable<'_> {
    #[inline(always)]
    fn bucket_of(&self, key: Key) -> &Bucket {
        &self.buckets[key.0 as usize & (self.usage.buckets.load(Acquire) - 1)]
    }

    #[inline(always)]
    pub(super) fn prefetch(&self, key: Key) {
        prefetch(self.bucket_of(key));
    }

    #[inline(always)]
    pub(super) fn get(&self, key: Key) -> Option<Entry> {
        let mut words = self.bucket_of(key).iter().map(|slot| slot.load(Relaxed));
        let word = words.find(|&word| key.matches(word))?;
        Some(Entry { weight: weight(word), data: word as u32 & ((1 << DATA_BITS) - 1) })
    }

    #[inline(always)]
    pub(super) fn put(&self, key: Key, entry: Entry) {
        let bucket = self.bucket_of(key);
        let claim = |way: usize| {
            let word = bucket[way].load(Relaxed);
            let worth = if key.matches(word) { 0 } else { weight(word) + 1 };
            worth as usize * WAYS + way
        };
        let way = (0..WAYS).map(claim).fold(usize::MAX, usize::min) % WAYS;
        let fields = u64::from(entry.weight << DATA_BITS | entry.data);
        bucket[way].store(key.0 >> INDEX_BITS << TAG_SHIFT | fields, Relaxed);
    }

    /// Notes that `count` entries were added, and grows the table if it is getting full.
    pub(super) fn note_added(&self, count: usize, should_stop: &dyn Fn() -> bool) {
        let Ok(mut added) = self.usage.added.try_lock() else { return };
        *added += count;
        let buckets = self.usage.buckets.load(Relaxed);
        if *added > buckets * WAYS * 3 / 4
            && buckets < self.buckets.len()
            && self.split(buckets, should_stop)
        {
            self.usage.buckets.store(2 * buckets, Release);
        }
    }

    /// Shares each bucket's entries with its twin in the new half, by the next bit of their keys.
    /// Another thread may lose an entry meanwhile, but it can never read a wrong one.
    /// A large table takes long enough to lose on time, so it may give up, and then returns false.
    fn split(&self, buckets: usize, should_stop: &dyn Fn() -> bool) -> bool {
        let next_bit = TAG_SHIFT + buckets.ilog2() - INDEX_BITS;
        for index in 0..buckets {
            if index % MIN_BUCKETS == 0 && should_stop() {
                return false;
            }
            for (old, new) in self.buckets[index].iter().zip(&self.buckets[index + buckets]) {
                let word = old.load(Relaxed);
                let moved = word * (word >> next_bit & 1);
                new.store(moved, Relaxed);
                old.store(word - moved, Relaxed);
            }
        }
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn fill(table: SharedTable, keys: std::ops::Range<u64>) {
        for key in keys {
            table.put(Key::exact(key), Entry { weight: 1, data: key as u32 });
            table.note_added(1, &|| false);
        }
    }

    #[test]
    fn entries_survive_growth_and_never_answer_for_another_key() {
        let mut table = TranspositionTable::new(16).unwrap();
        let table = table.share();
        fill(table, 0..200_000);
        let found = (0..400_000).filter_map(|key| Some((key, table.get(Key::exact(key))?)));
        let right = found.inspect(|(key, entry)| assert_eq!(u64::from(entry.data), *key)).count();
        assert!(right > 170_000, "{right}");
        assert_eq!(table.get(Key::limited(199_999)), None);
    }

    #[test]
    fn nothing_returns_when_a_cleared_table_grows_again() {
        let mut table = TranspositionTable::new(16).unwrap();
        fill(table.share(), 0..100_000);
        table.clear();
        fill(table.share(), 100_000..200_000);
        assert!((0..100_000).all(|key| table.share().get(Key::exact(key)).is_none()));
    }
}
