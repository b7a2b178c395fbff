//! Sorting for short lists, such as the moves of a position.
//!
//! The standard sort is compiled anew for each key, which made it a tenth of the static site's code.

/// Keeps equals in their order. It calls `key` once for each item, or never for a single one.
pub(crate) fn sort_short<T, K: Ord>(items: &mut [T], key: impl FnMut(&T) -> K) {
    if items.len() < 2 {
        return;
    }
    let mut keys: Vec<K> = items.iter().map(key).collect();
    for next in 1..items.len() {
        let mut place = next;
        while place > 0 && keys[place] < keys[place - 1] {
            keys.swap(place, place - 1);
            items.swap(place, place - 1);
            place -= 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_orders_and_draws_keys_as_the_standard_sort_does() {
        let [mut our_keys, mut standard_keys] = [1, 1].map(fastrand::Rng::with_seed);
        for length in 0..=64 {
            let mut ours: Vec<u8> = (0..length).collect();
            let mut standard = ours.clone();
            sort_short(&mut ours, |_| our_keys.u8(..9));
            standard.sort_by_cached_key(|_| standard_keys.u8(..9));
            assert_eq!(ours, standard);
        }
    }
}
