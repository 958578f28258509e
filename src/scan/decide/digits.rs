//! Chooses the large digits, and tells the puzzle's from the player's.

use std::array::from_fn;

use super::evidence::Evidence;
use super::finding::{Finding, cheapest, difference};
use super::search::{Change, Judge, MISPRINT, Rivals, penalty};
use crate::scan::Subject;
use crate::scan::patches::{costs, probability};
use crate::{Cage, Cell, CellSet, Grid, Status, Variant};

/// The cost of believing that a player wrote a wrong digit.
const SLIP: f32 = 3.0;
/// The most that it costs to take what looks like print for a player's digit, in a killer.
const DISGUISED: f32 = 6.0;
/// The cost of believing that a publisher printed givens in colour.
const COLOURED_PRINT: f32 = 3.0;
/// Whose a digit is, is doubtful at odds under this.
const CLEAR_ROLE: f32 = 2.0;

pub(super) struct Digits {
    pub(super) givens: Grid,
    pub(super) entries: Grid,
    pub(super) handwritten: CellSet,
    pub(super) findings: Vec<Finding>,
}

/// How one cell looks.
struct Look {
    cell: Cell,
    costs: [f32; 10],
    /// The likeliest digit; 0 for a blank.
    seen: u8,
    /// The odds that it is handwritten, and that it is the player's in any way.
    handwritten: f32,
    entered: f32,
}

impl Look {
    fn all(evidence: &Evidence) -> Vec<Self> {
        let look = |cell: Cell| {
            let digit = evidence.digits[cell.index()];
            let seen = cheapest(&digit.costs) as u8;
            let coloured =
                if seen == 0 { f32::NEG_INFINITY } else { evidence.coloured[cell.index()] };
            let entered = digit.handwritten.max(coloured);
            Self { cell, costs: digit.costs, seen, handwritten: digit.handwritten, entered }
        };
        Cell::all().map(look).collect()
    }

    fn is_print(&self) -> bool {
        self.seen != 0 && self.entered < 0.0
    }

    fn extra_cost(&self, digit: u8) -> f32 {
        self.costs[usize::from(digit)] - self.costs[usize::from(self.seen)]
    }

    /// The cost of taking the cell for the player's.
    fn entry_cost(&self, killer: bool) -> f32 {
        (-self.entered).clamp(0.0, if killer { DISGUISED } else { 2.0 * MISPRINT })
    }

    /// The likeliest digit and its probability, when each also costs `extra`.
    fn weigh(&self, extra: impl Fn(u8) -> f32) -> (u8, f32) {
        let costs: [f32; 10] = costs(from_fn(|digit| -self.costs[digit] - extra(digit as u8)));
        let best = cheapest(&costs);
        (best as u8, (-costs[best]).exp())
    }
}

fn grid_of<'a>(looks: impl Iterator<Item = &'a Look>) -> Grid {
    let mut grid = Grid::EMPTY;
    looks.for_each(|look| grid.set(look.cell, look.seen));
    grid
}

/// The digits that are plainly print, and plain to read.
pub(super) fn clear_print(evidence: &Evidence) -> Grid {
    let is_clear =
        |look: &&Look| look.entered < -CLEAR_ROLE && look.costs[usize::from(look.seen)] < 0.1;
    grid_of(Look::all(evidence).iter().filter(is_clear))
}

pub(super) fn choose(evidence: &Evidence, cages: &[Cage], judge: &mut Judge) -> Digits {
    let (looks, killer) = (Look::all(evidence), !cages.is_empty());
    let draft = |givens: &Grid| Variant::PLAIN.draft(*givens, cages.to_vec());
    // Cages that fix the solution, or have none, leave each digit to be weighed by itself.
    let (status, solution) = judge.verdict(&draft(&Grid::EMPTY));
    let rivals = (status != Status::Unique && penalty(status).is_some()).then(|| {
        let judged = |givens: &Grid, judge: &mut Judge| penalty(judge.trial(&draft(givens)));
        Rivals::weigh(
            changes(&looks, killer),
            MISPRINT,
            judge,
            |changes| apply(&looks, changes),
            judged,
        )
    });
    let (status, solution) =
        rivals.as_ref().map_or((status, solution), |r| judge.verdict(&draft(r.best())));
    let clashing = rivals.is_some() && status == Status::Unsolvable;

    let mut digits = Digits {
        givens: Grid::EMPTY,
        entries: Grid::EMPTY,
        handwritten: CellSet::NONE,
        findings: Vec::new(),
    };
    for look in &looks {
        let is_wrong =
            |digit| solution.is_some_and(|solution| solution.get(look.cell) != Some(digit));
        let entry_cost = if look.is_print() { look.entry_cost(killer) } else { 0.0 };
        let (digit, weighed, given) =
            match rivals.as_ref().map(|rivals| (rivals, rivals.best().get(look.cell))) {
                Some((rivals, Some(digit))) => {
                    (digit, rivals.support(|rival| rival.get(look.cell) == Some(digit)), true)
                }
                refused => {
                    let (digit, weighed) = look.weigh(|digit| match digit {
                        0 => 0.0,
                        _ if is_wrong(digit) => entry_cost.max(SLIP),
                        _ => refused.map_or(0.0, |_| entry_cost),
                    });
                    let agreed = refused.map_or(1.0, |(rivals, _)| {
                        rivals.support(|rival| rival.get(look.cell).is_none())
                    });
                    (
                        digit,
                        weighed * agreed,
                        refused.is_none() && look.entered < 0.0 && !is_wrong(digit),
                    )
                }
            };
        digits.record(look, digit, weighed, given);
    }
    if clashing {
        digits.blame(cages, judge);
    }
    digits
}

/// Other readings of the givens, each as a grid that holds the new digits of its cells.
fn changes(looks: &[Look], killer: bool) -> Vec<Change<Grid>> {
    let mut changes = Vec::new();
    for look in looks {
        for digit in (0..=9).filter(|&digit| digit != if look.is_print() { look.seen } else { 0 }) {
            let cost = match digit {
                0 => look.extra_cost(0).min(look.entry_cost(killer)),
                _ => look.extra_cost(digit) + look.entered.max(0.0),
            };
            let mut reading = Grid::EMPTY;
            reading.set(look.cell, digit);
            changes.push(Change { cost, cells: CellSet::single(look.cell), reading });
        }
    }
    let typed = grid_of(looks.iter().filter(|look| look.entered >= 0.0 && look.handwritten < 0.0));
    if killer && typed.filled_count() > 0 && !looks.iter().any(Look::is_print) {
        changes.push(Change { cost: COLOURED_PRINT, cells: typed.filled(), reading: typed });
    }
    changes
}

fn apply(looks: &[Look], changes: &[&Change<Grid>]) -> Grid {
    let mut givens = grid_of(looks.iter().filter(|look| look.is_print()));
    for change in changes {
        change
            .cells
            .iter()
            .for_each(|cell| givens.set(cell, change.reading.digits()[cell.index()]));
    }
    givens
}

impl Digits {
    fn record(&mut self, look: &Look, digit: u8, weighed: f32, given: bool) {
        let present = digit != 0;
        (if given { &mut self.givens } else { &mut self.entries }).set(look.cell, digit);
        if present && !given && look.handwritten > 0.0 {
            self.handwritten.insert(look.cell);
        }
        let role_odds = if given { -look.entered } else { look.entered };
        let role = |given| format!("{} {digit}", if given { "a given" } else { "a player's" });
        let recast = (present && role_odds < 0.0).then(|| (role(!given), role(given)));
        let sure_of_role = if present { probability(role_odds + CLEAR_ROLE) } else { 1.0 };
        self.findings.push(Finding {
            subject: Subject::Digit(look.cell),
            present,
            looks: (-look.costs[usize::from(digit)]).exp(),
            weighed: weighed * sure_of_role,
            suspect: present && role_odds < CLEAR_ROLE,
            corrected: difference(look.seen.into(), digit.into(), "a blank").or(recast),
        });
    }

    /// Casts doubt on each given without which there is a solution; on all, if there is no such one.
    fn blame(&mut self, cages: &[Cage], judge: &mut Judge) {
        let cures = |&cell: &Cell| {
            let mut givens = self.givens;
            givens.set(cell, 0);
            judge.is_spent()
                || penalty(judge.trial(&Variant::PLAIN.draft(givens, cages.to_vec()))).is_some()
        };
        let culprits: CellSet = self.givens.filled().iter().filter(cures).collect();
        let culprits = if culprits.is_empty() { self.givens.filled() } else { culprits };
        culprits.iter().for_each(|cell| self.findings[cell.index()].suspect = true);
    }
}
