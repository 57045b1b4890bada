//! A stable sort for lists that are not sorted in an inner loop. The library's is large, and is compiled anew for each
//! caller; here it is compiled once, and sorts places.

#[cfg(test)]
mod tests;

use std::cmp::Ordering;

pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

pub fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    sort_by(items, |a, b| key(a).cmp(&key(b)));
}

/// For each place in turn, the one to swap it with.
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from = Vec::from_iter(0..count);
    from.sort_by(|a, b| compare(*a, *b));
    for place in 0..count {
        // An earlier swap may have moved the item that belongs here.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}
