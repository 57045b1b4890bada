//! Sorting for short lists. The library's sort is large, and is compiled anew wherever it is used.

/// A stable sort, by insertion.
pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    for sorted in 1..items.len() {
        let place = items[..sorted].partition_point(|item| key(item) <= key(&items[sorted]));
        (place..sorted).rev().for_each(|at| items.swap(at, at + 1));
    }
}
