//! Stable sorts for code that is not hot. Each use of the standard sorts compiles a copy of its own,
//! of some kilobytes; these share one, which sorts the items' places.

use std::cmp::Ordering;

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |one, other| key(one).cmp(&key(other)));
}

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut places = sorted_places(items.len(), &|one, other| compare(&items[one], &items[other]));
    for to in 0..places.len() {
        // An item that stood before `to` has been swapped away, to where `places` says.
        while places[to] < to {
            places[to] = places[places[to]];
        }
        items.swap(to, places[to]);
    }
}

#[inline(never)]
fn sorted_places(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut places = Vec::from_iter(0..count);
    places.sort_by(|&one, &other| compare(one, other));
    places
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    #[test]
    fn it_agrees_with_the_standard_stable_sort() {
        let mut rng = crate::testing::rng(1);
        for count in 0..100 {
            let mut ours = Vec::from_iter((0..count).map(|at| (rng.random_range(0..9), at)));
            let mut due = ours.clone();
            super::by_key(&mut ours, |item| item.0);
            due.sort_by_key(|item| item.0);
            assert_eq!(ours, due);
        }
    }
}
