//! The ways to fill a few cells from their candidates.

use super::board::{Board, Marks};
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

/// Digits for each cell of a sum, in reading order.
pub(super) type Slots = [Digits; 9];

/// The ways to fill a sum.
#[derive(Default)]
pub(super) struct Fillings {
    /// The digits that some filling puts in each cell.
    pub(super) support: Slots,
    sets: [Digits; 12],
    set_count: usize,
}

impl Fillings {
    /// Those of a group: the ways to deal one of `sets` to the first `count` of `slots`.
    #[inline]
    pub(super) fn of_group(
        slots: &Slots,
        count: usize,
        sets: impl Iterator<Item = Digits>,
    ) -> Self {
        let (mut dealer, mut fillings) = (Dealer::new(*slots, count), Self::default());
        for set in sets {
            if dealer.deal(set) {
                fillings.sets[fillings.set_count] = set;
                fillings.set_count += 1;
            }
        }
        Self { support: dealer.support, ..fillings }
    }

    /// Those of a sum in which digits may repeat or be subtracted.
    pub(super) fn of_signed(
        slots: &Slots,
        [plus, minus]: [CellSet; 2],
        total: i32,
        board: &Board,
    ) -> Self {
        let cells = plus | minus;
        let support = match cells.len() > slots.len() {
            true => *slots,
            false => SignedSearch::new(cells, minus, total, board).support(slots),
        };
        Self { support, ..Self::default() }
    }

    /// The combinations that can be filled in. Only a group has any.
    pub(super) fn sets(&self) -> &[Digits] {
        &self.sets[..self.set_count]
    }

    /// The digits that are in every combination.
    pub(super) fn certain(&self) -> Digits {
        self.sets().iter().copied().reduce(|all, set| all & set).unwrap_or_default()
    }
}

/// The candidates of the first nine of `cells`.
#[inline]
pub(super) fn slots_of(cells: CellSet, board: &Board) -> Slots {
    let mut slots = Slots::default();
    for (slot, cell) in slots.iter_mut().zip(cells.iter()) {
        *slot = board.candidates(cell);
    }
    slots
}

const fn factorial(n: usize) -> usize {
    if n == 0 { 1 } else { n * factorial(n - 1) }
}

/// For a place and a thing, a bit for each order of five things that puts it there. The first n!
/// orders move only the first n things.
const ORDERS: [[u128; 5]; 5] = {
    let (mut table, mut order) = ([[0; 5]; 5], 0);
    while order < factorial(5) {
        let (mut things, mut place) = ([0, 1, 2, 3, 4], 1);
        while place < 5 {
            things.swap(place, place - order / factorial(place) % (place + 1));
            place += 1;
        }
        while place > 0 {
            place -= 1;
            table[place][things[place]] |= 1 << order;
        }
        order += 1;
    }
    table
};

/// Deals sets of digits out to as many cells, in every way.
pub(super) struct Dealer {
    slots: Slots,
    count: usize,
    /// The digits that some cell can take, and those that every one can.
    available: Digits,
    common: Digits,
    /// The digits that some deal so far gives to each cell.
    support: Slots,
}

impl Dealer {
    #[inline]
    fn new(slots: Slots, count: usize) -> Self {
        let common = slots.iter().take(count).fold(Digits::ALL, |all, &slot| all & slot);
        let available = slots.iter().fold(Digits::NONE, |all, &slot| all | slot);
        Self { slots, count, available, common, support: Slots::default() }
    }

    pub(super) fn of(cells: CellSet, board: &Board) -> Self {
        Self::new(slots_of(cells, board), cells.len())
    }

    /// Whether the cells can take `set`, which has a digit for each.
    #[inline]
    pub(super) fn deal(&mut self, set: Digits) -> bool {
        if !set.is_subset(self.available) {
            return false;
        }
        if set.is_subset(self.common) {
            self.support[..self.count].iter_mut().for_each(|support| *support |= set);
            return true;
        }
        match self.count {
            2 => self.deal_few::<2>(set),
            3 => self.deal_few::<3>(set),
            4 => self.deal_few::<4>(set),
            5 => self.deal_few::<5>(set),
            _ => self.deal_many(set),
        }
    }

    /// Tries all the orders of `set` at once, with a bit for each.
    #[inline]
    fn deal_few<const N: usize>(&mut self, set: Digits) -> bool {
        let mut left = set.bits();
        let digits: [u16; N] = std::array::from_fn(|_| {
            let digit = left & left.wrapping_neg();
            left ^= digit;
            digit
        });
        let mut orders = const { (1 << factorial(N)) - 1 };
        for (slot, places) in self.slots[..N].iter().zip(&ORDERS) {
            let barred = (0..N).map(|i| if slot.bits() & digits[i] == 0 { places[i] } else { 0 });
            orders &= !barred.fold(0, |all, orders| all | orders);
        }
        if orders == 0 {
            return false;
        }
        for (support, places) in self.support[..N].iter_mut().zip(&ORDERS) {
            let used = (0..N).map(|i| if orders & places[i] != 0 { digits[i] } else { 0 });
            *support |= Digits::from_bits(used.fold(0, |all, digit| all | digit));
        }
        true
    }

    /// Adds the candidates of its `cells` that no deal has used to `marks`.
    pub(super) fn add_unused(&self, cells: CellSet, marks: &mut Marks) {
        for (slot, cell) in cells.iter().enumerate() {
            marks.add(CellSet::single(cell), self.slots[slot] - self.support[slot]);
        }
    }

    /// Finds one deal. The others differ from it by passing digits round in rings.
    fn deal_many(&mut self, set: Digits) -> bool {
        let (slots, mut holders) = (self.slots.map(|slot| slot & set), [None; 10]);
        if is_roomy(&slots[..self.count]) {
            self.support.iter_mut().zip(slots).for_each(|(support, slot)| *support |= slot);
            return true;
        }
        if !(0..self.count).all(|slot| seat(slot, &slots, &mut holders, &mut Digits::default())) {
            return false;
        }
        // For each digit, those that its holder can change to, and then theirs, and so on.
        let mut leads = holders.map(|holder| holder.map_or(Digits::NONE, |slot| slots[slot]));
        for via in set.iter() {
            let onward = leads[usize::from(via)];
            for lead in &mut leads {
                *lead |= if lead.contains(via) { onward } else { Digits::NONE };
            }
        }
        for (holder, lead) in holders.iter().zip(leads) {
            // Two digits are on one ring just if they lead to the same ones.
            let Some(slot) = *holder else { continue };
            let ring = slots[slot].iter().filter(|&digit| leads[usize::from(digit)] == lead);
            self.support[slot] |= ring.collect();
        }
        true
    }
}

/// Whether it is plain that `slots` have a digit for each, and that any fewer have some to spare.
fn is_roomy(slots: &[Digits]) -> bool {
    // Four bits count the slots of each size, and the product adds up those of that size or less.
    let sizes = slots.iter().fold(0u64, |sizes, slot| sizes + (1 << (4 * slot.len())));
    let at_most = sizes.wrapping_mul(0x11_1111_1111);
    let all = slots.iter().fold(Digits::NONE, |all, &slot| all | slot);
    all.len() == slots.len()
        && (1..slots.len()).all(|size| (at_most >> (4 * size) & 15) < size as u64)
}

/// Gives `slot` a digit that has not been `tried`, moving other `holders` on if need be.
fn seat(slot: usize, slots: &Slots, holders: &mut [Option<usize>; 10], tried: &mut Digits) -> bool {
    let untried = slots[slot] - *tried;
    *tried |= untried;
    let free = untried.iter().map(usize::from).find(|&digit| holders[digit].is_none());
    let digit = free.or_else(|| {
        let mut digits = untried.iter().map(usize::from);
        digits.find(|&digit| holders[digit].is_some_and(|it| seat(it, slots, holders, tried)))
    });
    let Some(digit) = digit else { return false };
    holders[digit] = Some(slot);
    true
}

/// Looks for one filling for each candidate of a sum in which digits may repeat or be subtracted.
///
/// A subtracted digit `d` counts as `10 - d`, so that every term is positive.
struct SignedSearch {
    len: usize,
    target: i32,
    subtracted: [bool; 9],
    /// For each cell, a bit for each cell that it sees.
    clashes: [u16; 9],
}

impl SignedSearch {
    fn new(cells: CellSet, minus: CellSet, total: i32, board: &Board) -> Self {
        let target = total + 10 * minus.len() as i32;
        let mut search = Self { len: 0, target, subtracted: [false; 9], clashes: [0; 9] };
        for (i, cell) in cells.iter().enumerate() {
            let sees = |other: Cell| u16::from(board.geometry.sees(cell).contains(other));
            search.clashes[i] = cells.iter().zip(0..).map(|(c, j)| sees(c) << j).sum();
            search.subtracted[i] = minus.contains(cell);
            search.len += 1;
        }
        search
    }

    fn term(&self, slot: usize, digit: u8) -> i32 {
        i32::from(if self.subtracted[slot] { 10 - digit } else { digit })
    }

    fn support(&self, slots: &Slots) -> Slots {
        let mut support = Slots::default();
        for slot in 0..self.len {
            for digit in slots[slot].iter().map(Digits::single) {
                if digit.is_subset(support[slot]) {
                    continue;
                }
                let mut narrowed = *slots;
                narrowed[slot] = digit;
                let totals = self.totals(&narrowed);
                self.fill(0, self.target, narrowed, &totals, &mut support);
            }
        }
        support
    }

    /// For each cell, a bit for each total that it and the later cells can make, clashes aside.
    fn totals(&self, slots: &Slots) -> [u128; 10] {
        let mut totals = [0; 10];
        totals[self.len] = 1;
        for slot in (0..self.len).rev() {
            let later = totals[slot + 1];
            totals[slot] = slots[slot].iter().fold(0, |all, d| all | later << self.term(slot, d));
        }
        totals
    }

    /// Finds one filling from `slot` on, and adds it to `support`.
    fn fill(
        &self,
        slot: usize,
        due: i32,
        slots: Slots,
        totals: &[u128; 10],
        support: &mut Slots,
    ) -> bool {
        if !(0..128).contains(&due) || totals[slot] >> due & 1 == 0 {
            return false;
        }
        if slot == self.len {
            return true;
        }
        // Digits that still lack a filling go first, so that one filling serves several.
        let (fresh, served) = (slots[slot] - support[slot], slots[slot] & support[slot]);
        fresh.iter().chain(served.iter()).any(|digit| {
            let mut rest = slots;
            for other in (slot + 1..self.len).filter(|other| self.clashes[slot] >> other & 1 != 0) {
                rest[other] -= Digits::single(digit);
            }
            let filled = self.fill(slot + 1, due - self.term(slot, digit), rest, totals, support);
            if filled {
                support[slot] |= Digits::single(digit);
            }
            filled
        })
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;

    /// Whether `slots` can take `set`, by trying every order.
    fn can_take(slots: &[Digits], set: Digits) -> bool {
        let Some((&first, rest)) = slots.split_first() else { return true };
        (first & set).iter().any(|digit| can_take(rest, set - Digits::single(digit)))
    }

    #[test]
    fn a_deal_uses_just_the_candidates_that_some_order_does() {
        let rng = &mut crate::testing::rng(1);
        for _ in 0..3000 {
            let mut random = || Digits::from_bits(rng.random_range(1..512));
            let (set, slots): (_, Slots) = (random(), std::array::from_fn(|_| random()));
            let mut dealer = Dealer::new(slots, set.len());
            let slots = &slots[..set.len()];
            assert_eq!(dealer.deal(set), can_take(slots, set));
            for (i, slot) in slots.iter().enumerate() {
                let others = [&slots[..i], &slots[i + 1..]].concat();
                let is_used = |&digit: &u8| can_take(&others, set - Digits::single(digit));
                assert_eq!(dealer.support[i], (*slot & set).iter().filter(is_used).collect());
            }
        }
    }
}
