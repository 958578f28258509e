//! What one sum tells by itself. The patterns serve cages, and the sums of the rule of 45 too.

use std::ops::RangeInclusive;

use crate::CellSet;
use crate::logic::Technique;
use crate::logic::board::{Board, Effect, Marks};
use crate::logic::fillings::{Fillings, Slots};
use crate::logic::geometry::matching;
use crate::logic::pattern::{Explanation, Look, Pattern};
use crate::logic::sum::{Origin, Sum};
use crate::logic::words::{
    and, by_moves, capital, clauses, combinations, grouped, one_of, or, outcome, removed, states,
};
use crate::puzzle::House;
use crate::puzzle::combos::Digits;

/// More combinations than this are not listed.
const MOST_LISTED: usize = 6;

/// The cages that changed and have this many empty cells.
pub(super) fn dirty_cages<'a>(
    look: &Look<'a>,
    cells: RangeInclusive<usize>,
) -> impl Iterator<Item = Sum> + use<'a> {
    let (board, dirty) = (look.board, look.dirty);
    let cages = matching(&board.geometry.cages, move |cage| cage.cells.intersects(dirty))
        .filter(move |cage| cells.contains(&(cage.cells & board.open()).len()));
    cages.map(|&cage| Sum::of_cage(cage))
}

pub(in crate::logic) fn remainders(look: &mut Look) {
    dirty_cages(look, 0..=1).for_each(|sum| look.offer(Remainder(sum)));
}

/// Cages that have two empty cells, or one combination.
pub(in crate::logic) fn plain_combinations(look: &mut Look) {
    for sum in dirty_cages(look, 2..=9) {
        if is_plain(&sum.on(look.board), look.board) {
            look.offer(Combination(sum));
        }
    }
}

pub(in crate::logic) fn other_combinations(look: &mut Look) {
    for sum in dirty_cages(look, 3..=9) {
        if !is_plain(&sum.on(look.board), look.board) {
            look.offer(Combination(sum));
        }
    }
}

fn is_plain(sum: &Sum, board: &Board) -> bool {
    sum.plus.len() == 2 || sum.set_count(board) == 1
}

/// Whether the empty cells of `sum` have only as many candidates as cells.
fn is_settled(sum: &Sum, board: &Board) -> bool {
    let open = sum.plus & board.open();
    board.candidates_in(open).len() <= open.len()
}

pub(in crate::logic) fn fits(look: &mut Look, cells: RangeInclusive<usize>) {
    dirty_cages(look, cells).for_each(|sum| look.offer(Fit(sum)));
}

/// Cages whose every digit is known.
pub(in crate::logic) fn settled_digits(look: &mut Look) {
    for sum in dirty_cages(look, 2..=9) {
        if is_settled(&sum, look.board) {
            look.offer(MustHold(sum));
        }
    }
}

pub(in crate::logic) fn certain_digits(look: &mut Look) {
    for sum in dirty_cages(look, 2..=9) {
        if !is_settled(&sum, look.board) {
            look.offer(MustHold(sum));
        }
    }
}

/// Offers both [`Fit`] and [`MustHold`], for the cost of one.
pub(super) fn fit_and_hold(look: &mut Look, whole: Sum) {
    let (board, sum) = (look.board, whole.on(look.board));
    let fillings = sum.fillings(board);
    look.keep(Fit(whole), sum.keeping(&fillings.support, board));
    look.keep(MustHold(whole), MustHold::removal(&sum, &fillings, board));
}

/// Offers [`Fit`], or else [`MustHold`].
pub(super) fn fit_or_hold(look: &mut Look, whole: Sum) {
    let (board, sum) = (look.board, whole.on(look.board));
    let fillings = sum.fillings(board);
    match sum.keeping(&fillings.support, board) {
        None => look.keep(MustHold(whole), MustHold::removal(&sum, &fillings, board)),
        effect => look.keep(Fit(whole), effect),
    }
}

/// `of_cage` for a cage, and otherwise the technique that gave the sum.
fn technique_of(sum: &Sum, of_cage: Technique) -> Technique {
    match sum.origin {
        Origin::Cage(_) => of_cage,
        Origin::Region { technique, .. } => technique,
        Origin::Balance(_) => Technique::SameDigits,
    }
}

/// A sum with one empty cell.
pub(super) struct Remainder(pub(super) Sum);

impl Pattern for Remainder {
    fn technique(&self) -> Technique {
        technique_of(&self.0, Technique::CageRemainder)
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.0.on(board);
        if sum.plus.len() > 1 || !sum.minus.is_empty() {
            return None;
        }
        let Some(cell) = sum.plus.first() else {
            return (sum.total != 0).then_some(Effect::Impossible);
        };
        let digit = u8::try_from(sum.total).ok().filter(|&d| board.candidates(cell).contains(d));
        Some(digit.map_or(Effect::Impossible, |digit| Effect::Place(cell, digit)))
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.0.on(board);
        let mut reason = sum.arithmetic(board);
        if *effect == Effect::Impossible {
            reason += &match sum.plus.first() {
                Some(cell) => format!(", but {cell} cannot be {}", sum.total),
                None => ", with no cell left to put that right".to_owned(),
            };
        }
        let mut explanation = sum.explanation(board, reason, outcome(board, effect));
        if let Origin::Cage(cage) = sum.origin {
            explanation.in_brief = Some(format!("to finish the {} cage", cage.sum));
        }
        explanation
    }
}

/// A cage's cells keep only the digits of its combinations.
struct Combination(Sum);

impl Combination {
    fn sets(sum: &Sum, available: Digits) -> impl Iterator<Item = Digits> {
        sum.sets().iter().copied().filter(move |set| set.is_subset(available))
    }

    /// Just enough of the digits that are not `available` to account for the missing combinations.
    fn telling_gaps(sum: &Sum, available: Digits, all: Digits) -> Digits {
        let count = |available| Self::sets(sum, available).count();
        let widened =
            (all - available).iter().map(Digits::single).fold(available, |widened, digit| {
                if count(widened | digit) == count(available) { widened | digit } else { widened }
            });
        all - widened
    }
}

impl Pattern for Combination {
    fn technique(&self) -> Technique {
        Technique::CageCombination
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.0.on(board);
        let sets = Self::sets(&sum, board.candidates_in(sum.plus));
        sum.keeping(&[sets.fold(Digits::NONE, |all, set| all | set); 9], board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.0.on(board);
        if *effect == Effect::Impossible {
            return unfillable(&sum, board);
        }
        let available = board.candidates_in(sum.plus);
        let used = Self::sets(&sum, available).fold(Digits::NONE, |all, set| all | set);
        let sets = combinations(Self::sets(&sum, available));
        let mut reason = format!("{} can only be {sets}", sum.subject(board));
        let lacking = Self::telling_gaps(&sum, available, board.geometry.digits);
        if !lacking.is_empty() {
            reason += &format!(", as no {} can go there", or(lacking.iter()));
        }
        let (lost, is_pair) = (available - used, sum.plus.len() == 2);
        let result = if used.len() <= lost.len().max(4) {
            format!("each cell is {}", one_of(used))
        } else {
            format!("{} cell is {}", if is_pair { "neither" } else { "no" }, one_of(lost))
        };
        sum.explanation(board, reason, result)
    }
}

/// A sum's cells keep only the candidates that some filling uses.
pub(super) struct Fit(pub(super) Sum);

impl Fit {
    /// The candidates of `sum`, with every digit for each cell that has no part in `lost`.
    fn causes(sum: &Sum, board: &Board, lost: &Marks) -> Slots {
        let mut slots = sum.slots(board);
        let mut widest_first: Vec<usize> = (0..sum.cells().len()).collect();
        widest_first.sort_by_key(|&slot| 9 - slots[slot].len());
        for slot in widest_first {
            let mut relaxed = slots;
            relaxed[slot] = board.geometry.digits;
            let support = sum.fillings_from(&relaxed, board).support;
            if sum.cells().iter().zip(support).all(|(cell, s)| (s & lost.at(cell)).is_empty()) {
                slots = relaxed;
            }
        }
        slots
    }
}

impl Pattern for Fit {
    fn technique(&self) -> Technique {
        technique_of(&self.0, Technique::CageFit)
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.0.on(board);
        if sum.cells().is_empty() {
            return (sum.total != 0).then_some(Effect::Impossible);
        }
        sum.keeping(&sum.fillings(board).support, board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.0.on(board);
        if *effect == Effect::Impossible {
            return unfillable(&sum, board);
        }
        let slots = Self::causes(&sum, board, &removed(effect));
        let narrow =
            sum.cells().iter().zip(slots).filter(|&(_, slot)| slot != board.geometry.digits);
        let causes = candidates_of(narrow.map(|(cell, _)| cell).collect(), board);
        let fillings = sum.fillings_from(&slots, board);
        let sets = combinations(fillings.sets().iter().copied());
        let lists_sets = (1..=MOST_LISTED).contains(&fillings.sets().len());
        let statement = sum.statement(board);
        let reason = match (causes.is_empty(), lists_sets) {
            (true, true) => format!("{} can only be {sets}", sum.subject(board)),
            (true, false) if sum.is_group => format!("{statement}. Their digits all differ"),
            (true, false) => {
                let top = board.geometry.digits.len();
                let by = by_moves(&board.geometry.moves_between(sum.cells(), sum.cells()));
                format!("{statement}. Each is 1 to {top}, with no repeat in a house or cage{by}")
            }
            (false, true) if sum.plus.len() > 2 || fillings.sets().len() > 2 => {
                format!("{statement}. Here {causes}. That leaves {sets}")
            }
            (false, _) => format!("{statement}. Here {causes}"),
        };
        sum.explanation(board, reason, outcome(board, effect))
    }
}

fn candidates_of(cells: CellSet, board: &Board) -> String {
    states(cells, |cell| (board.candidates(cell), board.geometry.digits - board.candidates(cell)))
}

pub(super) fn unfillable(sum: &Sum, board: &Board) -> Explanation {
    let reason = if sum.cells().is_empty() {
        format!("{}, with no cell left to put that right", sum.arithmetic(board))
    } else {
        format!("{}, but the candidates there cannot make that total", sum.statement(board))
    };
    sum.explanation(board, reason, String::new())
}

/// A digit in every combination of a group leaves the cells that see all its places there.
pub(super) struct MustHold(pub(super) Sum);

impl MustHold {
    fn removal(sum: &Sum, fillings: &Fillings, board: &Board) -> Option<Effect> {
        let certain = Some(fillings.certain()).filter(|digits| !digits.is_empty())?;
        let mut marks = Marks::default();
        for digit in certain.iter() {
            marks[digit] = board.shadow(digit, sum.plus);
        }
        board.removing(marks)?;
        // The explanation lists the combinations, so no later step need do that again.
        marks.add(sum.plus, !fillings.sets().iter().fold(Digits::NONE, |all, &set| all | set));
        board.removing(marks)
    }

    /// The houses that hold all of `places` and some of `victims`, if they hold all the victims.
    fn houses(places: CellSet, victims: CellSet, board: &Board) -> Option<Vec<House>> {
        let holds =
            |house: &House| places.is_subset(house.cells()) && house.cells().intersects(victims);
        let houses: Vec<House> = board.geometry.variant.each_house().filter(holds).collect();
        let rest = houses.iter().fold(victims, |rest, house| rest - house.cells());
        rest.is_empty().then_some(houses)
    }
}

impl Pattern for MustHold {
    fn technique(&self) -> Technique {
        technique_of(&self.0, Technique::CageDigit)
    }

    fn effect(&self, board: &Board) -> Option<Effect> {
        let sum = self.0.on(board);
        Self::removal(&sum, &sum.fillings(board), board)
    }

    fn explain(&self, board: &Board, effect: &Effect) -> Explanation {
        let sum = self.0.on(board);
        let (marks, fillings) = (removed(effect), sum.fillings(board));
        let (sets, digits) = (fillings.sets(), marks.digits() & fillings.certain());
        let listed = combinations(sets.iter().copied());
        let mut reason = format!("{} can only be {listed}", sum.subject(board));
        if sets.len() < sum.set_count(board) {
            reason += " with the candidates left";
        }
        if sets.len() > 1 {
            reason += &format!(", always with {}", and(digits.iter()));
        }
        let (mut confined, mut results, mut lit) = (Vec::new(), Vec::new(), Vec::new());
        for digit in digits.iter() {
            let (places, victims) = (board.places(digit) & sum.plus, marks[digit]);
            if !victims.is_subset(board.geometry.sees_all(sum.plus)) {
                confined.push((places, digit));
            }
            let houses = Self::houses(places, victims, board);
            let subject = match &houses {
                Some(houses) => format!("no other cell of {} can be", or(houses)),
                None => match &board.geometry.moves_between(places, victims)[..] {
                    [] => format!("{} cannot be", and(victims.iter())),
                    moves => format!("{}{}, cannot be", and(victims.iter()), by_moves(moves)),
                },
            };
            results.push((subject, digit));
            lit.extend(houses.into_iter().flatten());
        }
        if !confined.is_empty() {
            let confined = grouped(confined).into_iter().map(|(places, digits)| {
                format!("the {} can only be in {}", and(digits), or(places.iter()))
            });
            reason += &format!(". {}", capital(clauses(confined)));
        }
        let results =
            grouped(results).into_iter().map(|(who, digits)| format!("{who} {}", or(digits)));
        let mut explanation = sum.explanation(board, reason, clauses(results));
        explanation.houses.extend(lit);
        explanation
    }
}
