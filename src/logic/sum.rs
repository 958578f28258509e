//! Cells with a known total, whether a cage or the rule of 45 gives it, and the ways to fill them.

use super::Technique;
use super::board::{Board, Effect, Marks};
use super::geometry::{Region, RegionId, SumCage};
use super::pattern::{Derived, Explanation, Place};
use super::words::{and, by_count, capital, joined};
use crate::combos::{Digits, sets_of};
use crate::{Cell, CellSet};

/// The digits in `plus`, less those in `minus`, come to `total`.
///
/// A pattern keeps the filled cells in its sum, so that it holds on any board; [`Sum::on`] takes
/// them out.
#[derive(Clone, Copy, Debug)]
pub(super) struct Sum {
    pub(super) plus: CellSet,
    pub(super) minus: CellSet,
    pub(super) total: i32,
    /// Whether nothing is subtracted and no digit can repeat, once [`Sum::on`] has been applied.
    pub(super) is_group: bool,
    pub(super) origin: Origin,
}

/// How a total is known.
#[derive(Clone, Copy, Debug)]
pub(super) enum Origin {
    Cage(SumCage),
    /// By setting the cages that cover `counted` against the total of `region`.
    Region {
        region: RegionId,
        counted: CellSet,
        technique: Technique,
    },
}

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
    /// The combinations that can be filled in. Only a group has any.
    pub(super) fn sets(&self) -> &[Digits] {
        &self.sets[..self.set_count]
    }

    /// The digits that are in every combination.
    pub(super) fn certain(&self) -> Digits {
        self.sets().iter().copied().reduce(|all, set| all & set).unwrap_or_default()
    }
}

impl Sum {
    pub(super) fn of_cage(cage: SumCage) -> Self {
        let (plus, minus, origin) = (cage.cells, CellSet::NONE, Origin::Cage(cage));
        Self { plus, minus, total: cage.sum, is_group: true, origin }
    }

    /// The sum without the cells that are filled on `board`.
    #[inline]
    pub(super) fn on(&self, board: &Board) -> Self {
        let (plus, minus) = (self.plus & board.open(), self.minus & board.open());
        let total = self.total - board.placed_total(self.plus) + board.placed_total(self.minus);
        let is_group = self.is_group || (minus.is_empty() && board.geometry.all_differ(plus));
        Self { plus, minus, total, is_group, origin: self.origin }
    }

    #[inline]
    pub(super) fn cells(&self) -> CellSet {
        self.plus | self.minus
    }

    /// A group's combinations of 1 to 9, whatever the candidates.
    pub(super) fn sets(&self) -> &'static [Digits] {
        u32::try_from(self.total).map_or(&[], |total| sets_of(total, self.plus.len()))
    }

    /// How many of [`Sum::sets`] have only digits that the grid has.
    pub(super) fn set_count(&self, board: &Board) -> usize {
        self.sets().iter().filter(|set| set.is_subset(board.geometry.digits)).count()
    }

    pub(super) fn slots(&self, board: &Board) -> Slots {
        let mut slots = Slots::default();
        for (slot, cell) in slots.iter_mut().zip(self.cells().iter()) {
            *slot = board.candidates(cell);
        }
        slots
    }

    pub(super) fn fillings(&self, board: &Board) -> Fillings {
        self.fillings_from(&self.slots(board), board)
    }

    /// The fillings that take each cell's digit from `slots`.
    pub(super) fn fillings_from(&self, slots: &Slots, board: &Board) -> Fillings {
        if self.is_group {
            self.group_fillings(slots, |_| true)
        } else if self.cells().len() > slots.len() {
            Fillings { support: *slots, ..Fillings::default() }
        } else {
            Fillings {
                support: SignedSearch::new(self, board).support(slots),
                ..Fillings::default()
            }
        }
    }

    /// A group's fillings from `slots`, by the combinations that `allowed` accepts.
    pub(super) fn group_fillings(
        &self,
        slots: &Slots,
        mut allowed: impl FnMut(Digits) -> bool,
    ) -> Fillings {
        let available = slots.iter().fold(Digits::NONE, |all, &slot| all | slot);
        let mut search = GroupSearch { slots, support: Slots::default(), known: [None; 512] };
        let mut fillings = Fillings::default();
        for &set in self.sets() {
            if set.is_subset(available) && allowed(set) && search.fill(0, set) {
                fillings.sets[fillings.set_count] = set;
                fillings.set_count += 1;
            }
        }
        fillings.support = search.support;
        fillings
    }

    /// The effect of leaving each cell only its digits in `support`.
    pub(super) fn keeping(&self, support: &Slots, board: &Board) -> Option<Effect> {
        let mut marks = None;
        for (cell, &kept) in self.cells().iter().zip(support) {
            let lost = board.candidates(cell) - kept;
            if lost == board.candidates(cell) {
                return Some(Effect::Impossible);
            }
            if !lost.is_empty() {
                marks.get_or_insert_with(Marks::default).add(CellSet::single(cell), lost);
            }
        }
        marks.map(Effect::Remove)
    }

    /// A name for the cells, once [`Sum::statement`] has introduced them or if they are a cage.
    pub(super) fn name(&self) -> String {
        match self.origin {
            Origin::Cage(cage) if cage.cells == self.plus => cage.to_string(),
            Origin::Cage(cage) => format!("the rest of {cage}"),
            Origin::Region { .. } => joined(self.cells().iter(), "+"),
        }
    }

    /// What the cells total and why, as a sentence without its full stop.
    pub(super) fn statement(&self, board: &Board) -> String {
        let (cells, total, count) = (and(self.plus.iter()), self.total, self.plus.len());
        match self.origin {
            Origin::Cage(cage) if cage.cells != self.plus => {
                format!("{} needs {total} more from {cells}", capital(cage))
            }
            Origin::Cage(cage) if count > 4 => format!("{} has {count} cells", capital(cage)),
            Origin::Cage(_) => format!("{cells} make a cage of {total}"),
            Origin::Region { .. } => format!("{}, so {}", self.arithmetic(board), self.equation()),
        }
    }

    /// Words that end in a subject for the cells, ready for a verb such as `can`.
    pub(super) fn subject(&self, board: &Board) -> String {
        match self.whole_cage() {
            Some(cage) => capital(cage),
            None => format!("{}. They", self.statement(board)),
        }
    }

    /// The cage, if this is one with no digit placed.
    fn whole_cage(&self) -> Option<SumCage> {
        match self.origin {
            Origin::Cage(cage) if cage.cells == self.plus => Some(cage),
            _ => None,
        }
    }

    fn equation(&self) -> String {
        let [plus, minus] = [self.plus, self.minus].map(|cells| joined(cells.iter(), " + "));
        match self.total {
            total if minus.is_empty() => format!("{plus} = {total}"),
            0 => format!("{plus} = {minus}"),
            total @ 1.. => format!("{plus} = {minus} + {total}"),
            total => format!("{minus} = {plus} + {}", -total),
        }
    }

    /// The figures from which the total follows.
    pub(super) fn arithmetic(&self, board: &Board) -> String {
        match self.origin {
            Origin::Cage(cage) => {
                let placed = (cage.cells - board.open()).iter();
                match &placed.filter_map(|cell| board.digits().get(cell)).collect::<Vec<_>>()[..] {
                    [] => format!("{} has one cell", capital(cage)),
                    digits => format!("{} already has {}", capital(cage), added(digits)),
                }
            }
            Origin::Region { region, counted, .. } => {
                region_arithmetic(board.geometry.region(region), counted, board)
            }
        }
    }

    /// An explanation that lights this sum.
    pub(super) fn explanation(&self, board: &Board, reason: String, result: String) -> Explanation {
        let (place, cages, houses) = match self.origin {
            Origin::Cage(cage) => (Place::new(cage, cage.cells), vec![cage.cells], Vec::new()),
            Origin::Region { region, counted, .. } => {
                let region = board.geometry.region(region);
                let cages = cages_in(counted, board).map(|cage| cage.cells);
                let cages = cages.filter(|cells| cells.intersects(board.open())).collect();
                (Place::new(region, region.cells), cages, region.houses.clone())
            }
        };
        let (cells, derived) = (self.cells(), Vec::from_iter(self.derived(board, &reason)));
        Explanation { place, reason, result, cells, cages, houses, derived, ..Default::default() }
    }

    /// The words of `reason` that work this sum out by the rule of 45, if it has any.
    pub(super) fn derived(&self, board: &Board, reason: &str) -> Option<Derived> {
        let Origin::Region { region, .. } = self.origin else { return None };
        let (region, cells) = (board.geometry.region(region), self.cells());
        let (sentence, reminder) = if cells.len() > 1 {
            (self.statement(board), format!("From {region}, as before, {}", self.equation()))
        } else {
            let (cell, total) = (cells.first()?, self.total);
            let reminder = format!("The sum found before from {region} leaves {total} for {cell}");
            (self.arithmetic(board), reminder)
        };
        reason.contains(&sentence).then_some(Derived { cells, sentence, reminder })
    }
}

fn cages_in<'a>(cells: CellSet, board: &Board<'a>) -> impl Iterator<Item = &'a SumCage> {
    board.geometry.cages.iter().filter(move |cage| cage.cells.is_subset(cells))
}

/// `39 (3 + 24 + 12)`, or just `39`.
fn added(terms: &[impl Copy + Into<i32>]) -> String {
    let terms = terms.iter().map(|&term| term.into());
    let total: i32 = terms.clone().sum();
    if terms.len() == 1 { total.to_string() } else { format!("{total} ({})", joined(terms, " + ")) }
}

/// The figures of a sum by the rule of 45, where the cages that cover `counted` are counted.
fn region_arithmetic(region: &Region, counted: CellSet, board: &Board) -> String {
    let digits = |cells: CellSet| -> Vec<u8> {
        cells.iter().filter_map(|cell| board.digits().get(cell)).collect()
    };
    // A cage that is filled in is just so many placed digits.
    let unfinished = cages_in(counted, board).filter(|cage| cage.cells.intersects(board.open()));
    let counted = unfinished.fold(CellSet::NONE, |cells, cage| cells | cage.cells);
    let (innies, outies) = (region.cells - counted, counted - region.cells);
    let sums: Vec<i32> = cages_in(counted, board).map(|cage| cage.sum).collect();
    let (inside, outside) = (digits(innies), digits(outies));
    let (cages, total) = if sums.len() == 1 { ("cage", "totals") } else { ("cages", "total") };
    let known = match (sums.is_empty(), inside.is_empty()) {
        (true, true) => return region.total_in_words(capital(region)),
        (true, false) => format!("The placed digits in {region} total {}", in_all(&inside)),
        (false, true) if outies.is_empty() => {
            format!("The {cages} inside {region} {total} {}", added(&sums))
        }
        (false, true) if innies.is_empty() && outside.is_empty() => {
            format!("The {cages} covering {region} {total} {}", added(&sums))
        }
        (false, false) if outies.is_empty() => format!(
            "The {cages} inside {region} {total} {}, the other placed digits add {}",
            added(&sums),
            in_all(&inside)
        ),
        (false, _) => {
            let mut cover =
                format!("{} worth {}", by_count(sums.len(), "A cage", "Cages"), added(&sums));
            if !inside.is_empty() {
                cover += &format!(" and {}", placed(&inside));
            }
            let verb = by_count(sums.len() + inside.len(), "covers", "cover");
            let beyond = (outies & board.open()).iter().map(|cell| cell.to_string());
            let beyond = and(beyond.chain((!outside.is_empty()).then(|| placed(&outside))));
            let gaps = and((innies & board.open()).iter());
            let gaps = if gaps.is_empty() { gaps } else { format!(" except {gaps}") };
            format!("{cover} {verb} {region}{gaps}, plus {beyond} outside")
        }
    };
    format!("{known}, and {}", region.total_in_words(format!("the {}", region.kind())))
}

fn placed(digits: &[u8]) -> String {
    format!("{} {}", by_count(digits.len(), "a placed", "placed digits worth"), in_all(digits))
}

/// Like [`added`], but many digits are not listed: they are there to see.
fn in_all(digits: &[u8]) -> String {
    match digits.len() {
        ..=3 => added(digits),
        _ => digits.iter().map(|&digit| u32::from(digit)).sum::<u32>().to_string(),
    }
}

/// Deals a combination out to the cells of a group in every way.
struct GroupSearch<'a> {
    slots: &'a Slots,
    support: Slots,
    /// For a set of digits: whether the last cells, as many as it has, can take it.
    known: [Option<bool>; 512],
}

impl GroupSearch<'_> {
    fn fill(&mut self, slot: usize, left: Digits) -> bool {
        if left.is_empty() {
            return true;
        }
        if let Some(known) = self.known[usize::from(left.bits())] {
            return known;
        }
        let mut fitting = Digits::NONE;
        for digit in (self.slots[slot] & left).iter().map(Digits::single) {
            if self.fill(slot + 1, left - digit) {
                fitting |= digit;
            }
        }
        self.support[slot] |= fitting;
        self.known[usize::from(left.bits())] = Some(!fitting.is_empty());
        !fitting.is_empty()
    }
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
    fn new(sum: &Sum, board: &Board) -> Self {
        let target = sum.total + 10 * sum.minus.len() as i32;
        let mut search = Self { len: 0, target, subtracted: [false; 9], clashes: [0; 9] };
        for (i, cell) in sum.cells().iter().enumerate() {
            let sees = |other: Cell| u16::from(board.geometry.sees(cell).contains(other));
            search.clashes[i] = sum.cells().iter().zip(0..).map(|(c, j)| sees(c) << j).sum();
            search.subtracted[i] = sum.minus.contains(cell);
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
