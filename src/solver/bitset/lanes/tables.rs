//! The digit sets of each kind of cage, as tables for look-ups.

use std::sync::OnceLock;

use super::sets::{FromDigits, Map, ToDigits, unions};
use crate::puzzle::combos::{Digits, sets_of};
use crate::solver::simd::{Bytes, Simd, Table};

/// The most cells in a cage whose filter is exact.
const MOST_RANKS: usize = 5;

/// Up to eight digit sets of one size. A byte with a bit for each says which of them are meant.
#[derive(Default)]
pub(super) struct Group {
    /// From a digit to the sets that have it.
    pub having: FromDigits,
    /// From a digit to the sets that lack it.
    pub lacking: FromDigits,
    /// From a set to the digits that it has.
    pub inside: ToDigits,
    /// From a set to the digits that it lacks.
    pub outside: ToDigits,
    /// The least digit of each set, then the second least, and so on. Only small cages have these.
    pub ranks: [Rank; MOST_RANKS],
}

/// One digit of each set of a group. These digits lie within a run of four, so one look-up finds
/// the sets that a cell can serve.
///
/// A byte has no room for nine digits, so the last rank's are 2 to 9, and the others' 1 to 8.
#[derive(Default)]
pub(super) struct Rank {
    /// The bit at which the run starts.
    start: u32,
    /// From the digits of the run to the sets.
    sets: Table,
    /// From a set to its digit.
    pub digits: Map,
}

impl Rank {
    /// The sets whose digit is among `digits`.
    #[inline(always)]
    pub(super) fn sets_of<S: Simd>(&self, digits: Bytes<S>) -> Bytes<S> {
        digits.shifted_down(self.start, 15).look_up(&self.sets)
    }
}

/// The sets of `size` digits that make `sum`.
pub(super) fn groups_of(sum: u32, size: usize) -> &'static [Group] {
    static GROUPS: [[OnceLock<Vec<Group>>; 46]; 10] =
        [const { [const { OnceLock::new() }; 46] }; 10];
    GROUPS[size][sum as usize].get_or_init(|| {
        let (mut groups, mut sets) = (Vec::new(), sets_of(sum, size));
        while !sets.is_empty() {
            let fits = |&len: &usize| (0..ranks(size)).all(|rank| spread(&sets[..len], rank) < 4);
            let len = (1..=sets.len().min(8)).rfind(fits).expect("a lone set fits");
            groups.push(Group::new(&sets[..len], size));
            sets = &sets[len..];
        }
        groups
    })
}

fn ranks(size: usize) -> usize {
    if size <= MOST_RANKS { size } else { 0 }
}

fn digit_at(set: Digits, rank: usize) -> u8 {
    set.iter().nth(rank).expect("the set has that many digits")
}

/// How far apart the digits of one rank lie.
fn spread(sets: &[Digits], rank: usize) -> u8 {
    let digits: Digits = sets.iter().map(|&set| digit_at(set, rank)).collect();
    digits.last().unwrap_or(0) - digits.first().unwrap_or(0)
}

/// A bit for each of `sets` that is `wanted`.
fn choose(sets: &[Digits], wanted: impl Fn(Digits) -> bool) -> u8 {
    sets.iter().rev().fold(0, |bits, &set| bits << 1 | u8::from(wanted(set)))
}

impl Group {
    fn new(sets: &[Digits], size: usize) -> Self {
        let mut group = Self {
            having: FromDigits::new(|digit| choose(sets, |set| set.contains(digit))),
            lacking: FromDigits::new(|digit| choose(sets, |set| !set.contains(digit))),
            inside: ToDigits::new(|bit| sets.get(bit).map_or(Digits::NONE, |&set| set)),
            outside: ToDigits::new(|bit| sets.get(bit).map_or(Digits::NONE, |&set| !set)),
            ranks: Default::default(),
        };
        for rank in 0..ranks(size) {
            let first_digit = if rank + 1 == size { 2 } else { 1 };
            let bit_of = |set| usize::from(digit_at(set, rank) - first_digit);
            let start = sets.iter().map(|&set| bit_of(set)).fold(4, usize::min);
            group.ranks[rank] = Rank {
                start: start as u32,
                sets: unions(|bit| choose(sets, |set| bit_of(set) == start + bit)),
                digits: Map::new(|bit| sets.get(bit).map_or(0, |&set| 1 << bit_of(set))),
            };
        }
        group
    }
}
