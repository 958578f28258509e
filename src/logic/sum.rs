//! Cells with a known total, whether a cage or the rule of 45 gives it, and the ways to fill them.

use super::Technique;
use super::board::{Board, Effect, Marks};
use super::fillings::{Fillings, Slots, slots_of};
use super::geometry::{Region, RegionId};
use super::leftovers::Balance;
use super::pattern::{Derived, Explanation};
use super::place::Place;
use super::sum_cage::SumCage;
use super::words::{and, by_count, capital, joined};
use crate::CellSet;
use crate::puzzle::combos::{Digits, sets_of};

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
    /// By the balance of this number, between two sets of houses.
    Balance(usize),
}

impl Sum {
    pub(super) fn of_cage(cage: SumCage) -> Self {
        let (plus, minus, origin) = (cage.cells, CellSet::NONE, Origin::Cage(cage));
        Self { plus, minus, total: cage.sum, is_group: true, origin }
    }

    /// What a balance says, turned round if only cells that it subtracts are empty.
    pub(super) fn of_balance(number: usize, board: &Board) -> Self {
        let Balance { plus, minus, total, .. } = board.geometry.balances()[number];
        Self { plus, minus, total, is_group: false, origin: Origin::Balance(number) }.upright(board)
    }

    /// The same sum, with some empty cell added if it has any.
    pub(super) fn upright(self, board: &Board) -> Self {
        match self.plus.intersects(board.open()) {
            true => self,
            false => Self { plus: self.minus, minus: self.plus, total: -self.total, ..self },
        }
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
        slots_of(self.cells(), board)
    }

    pub(super) fn fillings(&self, board: &Board) -> Fillings {
        self.fillings_from(&self.slots(board), board)
    }

    /// The fillings that take each cell's digit from `slots`.
    pub(super) fn fillings_from(&self, slots: &Slots, board: &Board) -> Fillings {
        if self.is_group {
            self.group_fillings(slots, |_| true)
        } else {
            Fillings::of_signed(slots, [self.plus, self.minus], self.total, board)
        }
    }

    /// A group's fillings from `slots`, by the combinations that `allowed` accepts.
    pub(super) fn group_fillings(
        &self,
        slots: &Slots,
        mut allowed: impl FnMut(Digits) -> bool,
    ) -> Fillings {
        let sets = self.sets().iter().copied().filter(|&set| allowed(set));
        Fillings::of_group(slots, self.plus.len(), sets)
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
            _ => joined(self.cells().iter(), "+"),
        }
    }

    /// What the cells total and why, as a sentence without its full stop.
    pub(super) fn statement(&self, board: &Board) -> String {
        let (cells, total, count) = (and(self.plus.iter()), self.total, self.plus.len());
        match self.origin {
            Origin::Cage(cage) if cage.cells != self.plus => {
                format!("{} needs {total} more from {cells}", capital(cage))
            }
            Origin::Cage(cage) if count > 4 || cage.is_by_sign => {
                format!("{} has {count} cells", capital(cage))
            }
            Origin::Cage(_) => format!("{cells} make a cage of {total}"),
            _ => format!("{}, so {}", self.arithmetic(board), self.equation()),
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
            Origin::Balance(number) => {
                balance_arithmetic(&board.geometry.balances()[number], board)
            }
        }
    }

    /// Where the total comes from.
    fn place(&self, board: &Board) -> Place {
        match self.origin {
            Origin::Cage(cage) => Place::new(cage, cage.cells),
            Origin::Region { region, .. } => {
                let region = board.geometry.region(region);
                Place::new(region, region.cells)
            }
            Origin::Balance(number) => board.geometry.balances()[number].twins.place(),
        }
    }

    /// An explanation that lights this sum.
    pub(super) fn explanation(&self, board: &Board, reason: String, result: String) -> Explanation {
        let (counted, houses) = match self.origin {
            Origin::Cage(cage) => (cage.cells, Vec::new()),
            Origin::Region { region, counted, .. } => {
                (counted, board.geometry.region(region).houses.clone())
            }
            Origin::Balance(number) => {
                let Balance { twins, counted, .. } = &board.geometry.balances()[number];
                (counted[0] | counted[1], twins.houses.concat())
            }
        };
        let (place, cages) = (self.place(board), cages_in(counted, board).map(|cage| cage.cells));
        let cages = cages.filter(|&cells| cells.intersects(board.open()) || houses.is_empty());
        let cages = cages.collect();
        let (cells, derived) = (self.cells(), Vec::from_iter(self.derived(board, &reason)));
        Explanation { place, reason, result, cells, cages, houses, derived, ..Default::default() }
    }

    /// The words of `reason` that work this sum out by the rule of 45, if it has any.
    pub(super) fn derived(&self, board: &Board, reason: &str) -> Option<Derived> {
        if let Origin::Cage(_) = self.origin {
            return None;
        }
        let (region, sides) = (self.place(board).name, [self.plus, self.minus]);
        let sentence =
            if self.cells().len() > 1 { self.statement(board) } else { self.arithmetic(board) };
        let is_told = !self.cells().is_empty() && reason.contains(&sentence);
        is_told.then(|| Derived { sides, region, equation: self.equation(), sentence })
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

/// The figures of two leftovers, which total the same.
fn balance_arithmetic(balance: &Balance, board: &Board) -> String {
    let terms = |cells: CellSet| {
        let digits: Vec<u8> = cells.iter().filter_map(|cell| board.digits().get(cell)).collect();
        let open = (cells & board.open()).iter().map(|cell| cell.to_string());
        (!digits.is_empty()).then(|| placed(&digits)).into_iter().chain(open)
    };
    let [one, other] = [0, 1].map(|side| {
        let (leftover, counted) = (balance.twins.leftovers[side], balance.counted[side]);
        let sums: Vec<i32> = cages_in(counted, board).map(|cage| cage.sum).collect();
        let worth =
            || format!("{} worth {}", by_count(sums.len(), "a cage", "cages"), added(&sums));
        let has = and((!sums.is_empty()).then(worth).into_iter().chain(terms(leftover - counted)));
        let beyond = and(terms(counted - leftover));
        if beyond.is_empty() { has } else { format!("{has} (less {beyond})") }
    });
    let premise = capital(balance.twins.premise());
    let [first, second] = balance.twins.short_names();
    format!(
        "{premise}. Without the cells they share, that leaves {one} in {first}, against {other} in {second}"
    )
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
