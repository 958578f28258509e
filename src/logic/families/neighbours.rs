//! What a cage's combinations owe to the houses, cages and cells around it.

use super::cages::unfillable;
use super::regions;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::{Origin, Sum};
use crate::logic::words::{and, capital, clauses, combinations, grouped, or, outcome, removed};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;
use crate::{Cell, CellSet};

/// Which sums take part.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::logic) enum Among {
    Cages,
    /// The hidden and split cages of up to three houses, too.
    HiddenCages,
}

/// Cells that hold one of a few sets of digits: a group, or a cell by itself.
#[derive(Clone, Copy)]
enum Holder {
    Group(Sum),
    Cell(Cell),
}

/// For each digit, the cells that lose it if `cells` hold it.
pub(super) fn shadow(cells: CellSet, board: &Board) -> Marks {
    let mut shadow = Marks::default();
    for digit in board.candidates_in(cells).iter() {
        shadow[digit] = board.shadow(digit, cells);
    }
    shadow
}

/// A holder as it stands on one board.
struct Holding {
    holder: Holder,
    cells: CellSet,
    sets: Vec<Digits>,
}

impl Holder {
    fn on(self, board: &Board) -> Holding {
        let (cells, sets) = match self {
            Self::Group(sum) => {
                let sum = sum.on(board);
                (sum.plus, sum.fillings(board).sets().to_vec())
            }
            Self::Cell(cell) => {
                (CellSet::single(cell), board.candidates(cell).iter().map(Digits::single).collect())
            }
        };
        Holding { holder: self, cells, sets }
    }
}

impl Holding {
    /// How many of `digits` it is sure to hold.
    fn least_of(&self, digits: Digits) -> usize {
        self.sets.iter().map(|&set| (set & digits).len()).min().unwrap_or(0)
    }

    /// Whether each of its sets has one of `digits`.
    fn needs(&self, digits: Digits) -> bool {
        !self.sets.is_empty() && self.sets.iter().all(|&set| !(set & digits).is_empty())
    }

    /// The digits that `cells`, which cast `shadow`, can take from it, if that may leave it no set.
    fn exposed(&self, cells: CellSet, shadow: &Marks, board: &Board) -> Option<Digits> {
        if self.cells.intersects(cells) {
            return None;
        }
        let is_lost = |digit| {
            let places = self.cells & board.places(digit);
            !places.is_empty() && places.is_subset(shadow[digit])
        };
        let exposed =
            (1..=9).fold(0, |bits, digit| bits | u16::from(is_lost(digit)) << (digit - 1));
        Some(Digits::from_bits(exposed)).filter(|&exposed| self.needs(exposed))
    }

    fn name(&self, board: &Board) -> String {
        match self.holder {
            Holder::Group(sum) => sum.on(board).name(),
            Holder::Cell(cell) => cell.to_string(),
        }
    }

    /// `the 5 cage at r1c1 (1+4 or 2+3)`.
    fn described(&self, board: &Board) -> String {
        format!("{} ({})", self.name(board), combinations(self.sets.iter().copied()))
    }

    /// Lights the holder, and puts the sentence that derives it, if it needs one, first.
    fn introduce(&self, board: &Board, explanation: &mut Explanation) {
        explanation.cells |= self.cells;
        match self.holder {
            Holder::Group(Sum { origin: Origin::Cage(cage), .. }) => {
                explanation.cages.push(cage.cells)
            }
            Holder::Group(sum) => {
                let sum = sum.on(board);
                explanation.reason.insert_str(0, &format!("{}. ", sum.statement(board)));
                explanation.derived.extend(sum.derived(board, &explanation.reason));
            }
            Holder::Cell(_) => {}
        }
    }
}

pub(super) fn groups(board: &Board, among: Among) -> Vec<Sum> {
    let cages = board.geometry.cages.iter().filter(|cage| (cage.cells & board.open()).len() > 1);
    let mut groups: Vec<Sum> = cages.map(|&cage| Sum::of_cage(cage)).collect();
    if among == Among::HiddenCages && !groups.is_empty() {
        groups.extend(regions::groups(board, 3, 5));
    }
    groups
}

/// The groups, and the cells with up to `candidates` candidates.
fn holdings(board: &Board, among: Among, candidates: usize) -> Vec<Holding> {
    let groups = groups(board, among);
    if groups.is_empty() {
        return Vec::new();
    }
    let cells = board.open().iter().filter(|&cell| board.candidates(cell).len() <= candidates);
    let holders = cells.map(Holder::Cell).chain(groups.into_iter().map(Holder::Group));
    holders.map(|holder| holder.on(board)).collect()
}

pub(in crate::logic) fn overlaps(look: &mut Look, among: Among) {
    for sum in groups(look.board, among) {
        look.offer(Overlap(sum));
    }
}

/// A group must hold each digit that some house can place nowhere else.
struct Overlap(Sum);

impl Overlap {
    /// The digits that are in doubt for `sum` and that a house forces on it, with that house.
    fn forced(sum: &Sum, board: &Board) -> Vec<(House, u8)> {
        let mut forced = Vec::new();
        let mut doubtful = board.candidates_in(sum.plus);
        for house in
            board.geometry.variant.each_house().filter(|house| house.cells().intersects(sum.plus))
        {
            for digit in doubtful.iter() {
                let places = board.places(digit) & house.cells();
                if !places.is_empty() && places.is_subset(sum.plus) {
                    doubtful -= Digits::single(digit);
                    forced.push((house, digit));
                }
            }
        }
        if !forced.is_empty() {
            let certain = sum.fillings(board).certain();
            forced.retain(|&(_, digit)| !certain.contains(digit));
        }
        forced
    }
}

impl Pattern for Overlap {
    fn technique(&self) -> Technique {
        Technique::CageOverlap
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.0.on(board);
        let forced: Digits = Self::forced(&sum, board).iter().map(|&(_, digit)| digit).collect();
        if forced.is_empty() || !sum.is_group {
            return None;
        }
        let fillings = sum.group_fillings(&sum.slots(board), |set| forced.is_subset(set));
        sum.keeping(&fillings.support, board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.0.on(board);
        let forced = Self::forced(&sum, board);
        let digits: Digits = forced.iter().map(|&(_, digit)| digit).collect();
        let fillings = sum.group_fillings(&sum.slots(board), |set| digits.is_subset(set));
        let houses = grouped(forced);
        let needs = houses.iter().map(|(house, digits)| {
            format!("{house} can only have its {} in those cells", and(digits))
        });
        let left = match fillings.sets() {
            [] => "no combination".to_owned(),
            sets => combinations(sets.iter().copied()),
        };
        let reason =
            format!("{}. {}, which leaves {left}", sum.statement(board), capital(clauses(needs)));
        let mut explanation = sum.explanation(board, reason, outcome(board, effect));
        explanation.houses.extend(houses.iter().map(|&(house, _)| house));
        explanation
    }
}

pub(in crate::logic) fn conflicts(look: &mut Look, among: Among) {
    let board = look.board;
    let holdings = holdings(board, among, 3);
    for holding in holdings.iter().filter(|holding| holding.sets.len() > 1) {
        let Holder::Group(sum) = holding.holder else { continue };
        let near =
            holding.cells.iter().fold(CellSet::NONE, |near, cell| near | board.geometry.sees(cell));
        let near = holdings.iter().filter(|other| other.cells.intersects(near));
        let shadow = shadow(holding.cells, board);
        let near: Vec<(&Holding, Digits)> = near
            .filter_map(|other| Some((other, other.exposed(holding.cells, &shadow, board)?)))
            .collect();
        let starved = holding.sets.iter().filter_map(|&set| {
            let (victim, _) = near.iter().find(|(other, exposed)| other.needs(set & *exposed))?;
            Some((set, victim.holder))
        });
        let victims: Vec<(Digits, Holder)> = starved.collect();
        if !victims.is_empty() {
            look.offer(Conflict { sum, victims });
        }
    }
}

/// A group cannot be a combination that leaves a neighbour with nothing.
struct Conflict {
    sum: Sum,
    victims: Vec<(Digits, Holder)>,
}

impl Conflict {
    /// The combinations that are ruled out on `board`, and by whom.
    fn starved(&self, sum: &Sum, board: &Board) -> Vec<(Digits, Holding)> {
        let victims = self.victims.iter().map(|&(set, victim)| (set, victim.on(board)));
        let (fillings, shadow) = (sum.fillings(board), shadow(sum.plus, board));
        victims
            .filter(|(set, victim)| {
                let exposed = victim.exposed(sum.plus, &shadow, board);
                fillings.sets().contains(set) && exposed.is_some_and(|it| victim.needs(*set & it))
            })
            .collect()
    }
}

impl Pattern for Conflict {
    fn technique(&self) -> Technique {
        Technique::CageConflict
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.sum.on(board);
        let starved = self.starved(&sum, board);
        if starved.is_empty() {
            return None;
        }
        let allowed = |set| starved.iter().all(|&(banned, _)| banned != set);
        sum.keeping(&sum.group_fillings(&sum.slots(board), allowed).support, board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.sum.on(board);
        if *effect == Effect::Impossible {
            return unfillable(&sum, board);
        }
        let starved = self.starved(&sum, board);
        let allowed = |set| starved.iter().all(|&(banned, _)| banned != set);
        let left =
            combinations(sum.group_fillings(&sum.slots(board), allowed).sets().iter().copied());
        let by_victim = grouped(starved.iter().map(|entry| (entry.1.cells, entry)));
        let bans = by_victim.iter().map(|(_, entries)| {
            let sets = combinations(entries.iter().map(|(set, _)| *set));
            format!("{sets} would leave nothing for {}", entries[0].1.described(board))
        });
        let reason = format!("{}. But {}. That leaves {left}", sum.statement(board), clauses(bans));
        let mut explanation = sum.explanation(board, reason, outcome(board, effect));
        by_victim.iter().for_each(|(_, entries)| entries[0].1.introduce(board, &mut explanation));
        explanation
    }
}

/// Killer pairs or triples: `size` is 2 or 3.
pub(in crate::logic) fn killer_subsets(look: &mut Look, among: Among, size: usize) {
    let board = look.board;
    let holdings = holdings(board, among, size);
    for house in board.geometry.variant.each_house() {
        let inside: Vec<&Holding> =
            holdings.iter().filter(|h| h.cells.is_subset(house.cells())).collect();
        if inside.len() < 2 || inside.iter().all(|holding| holding.cells.len() == 1) {
            continue;
        }
        let open = board.candidates_in(house.cells() & board.open());
        let subsets = (0..=24).flat_map(|sum| crate::puzzle::combos::sets_of(sum, size));
        for &digits in subsets.filter(|digits| digits.is_subset(open)) {
            let sure: Vec<&Holding> = inside.iter().copied().filter(|h| h.needs(digits)).collect();
            if sure.len() < 2 {
                continue;
            }
            use_up(
                look,
                &mut KillerSubset { house, digits, holders: Vec::new() },
                &sure,
                CellSet::NONE,
                size,
            );
        }
    }
}

/// Offers `subset` with each choice of `holdings`, apart from `taken`, that holds `due` digits more.
fn use_up(
    look: &mut Look,
    subset: &mut KillerSubset,
    holdings: &[&Holding],
    taken: CellSet,
    due: usize,
) {
    let rest = subset.house.cells() - taken;
    if subset.digits.iter().all(|digit| !look.board.places(digit).intersects(rest)) {
        return;
    }
    if due == 0 {
        if subset.holders.len() > 1 && taken.len() > subset.holders.len() {
            look.offer(subset.clone());
        }
        return;
    }
    for (i, holding) in holdings.iter().enumerate().filter(|(_, h)| !h.cells.intersects(taken)) {
        subset.holders.push(holding.holder);
        let due = due.saturating_sub(holding.least_of(subset.digits));
        use_up(look, subset, &holdings[i + 1..], taken | holding.cells, due);
        subset.holders.pop();
    }
}

/// Groups and cells of a house that use up some digits between them.
#[derive(Clone)]
struct KillerSubset {
    house: House,
    digits: Digits,
    holders: Vec<Holder>,
}

impl Pattern for KillerSubset {
    fn technique(&self) -> Technique {
        if self.digits.len() == 2 { Technique::KillerPair } else { Technique::KillerTriple }
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let (mut rest, mut held) = (self.house.cells(), 0);
        for holding in self.holders.iter().map(|holder| holder.on(board)) {
            if !holding.cells.is_subset(rest) {
                return None;
            }
            rest -= holding.cells;
            held += holding.least_of(self.digits);
        }
        board.removing(Marks::of(rest, self.digits)).filter(|_| held >= self.digits.len())
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let house = self.house;
        let holdings: Vec<Holding> = self.holders.iter().map(|holder| holder.on(board)).collect();
        let holders = and(holdings.iter().map(|holding| holding.described(board)));
        let lost = or(removed(effect).digits().iter());
        let mut explanation = Explanation {
            place: house.into(),
            reason: format!(
                "Within {house}, {holders} use up {} between them",
                and(self.digits.iter())
            ),
            result: format!("no other cell there can be {lost}"),
            houses: vec![house],
            ..Explanation::default()
        };
        holdings.iter().for_each(|holding| holding.introduce(board, &mut explanation));
        explanation
    }
}
