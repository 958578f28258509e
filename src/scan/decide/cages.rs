//! Chooses the cages and their sums.

use super::evidence::{Evidence, neighbours};
use super::finding::{Finding, cheapest, difference};
use super::layout::Layout;
use super::search::{Change, Judge, MISPRINT, Rivals, penalty};
use crate::scan::Subject;
use crate::scan::patches::probability;
use crate::support::sort;
use crate::{Cage, Cell, CellSet, Draft, Grid, Status, Variant};

/// So few cells outside every cage are more likely a cage that was missed than a design.
const FEW_UNCAGED: usize = 12;

/// The cages by first cell, and a finding for every sum and side.
///
/// The printed digits may speak for a reading, by making it unique, but never against one.
pub(super) fn choose(
    evidence: &Evidence,
    print: &Grid,
    judge: &mut Judge,
) -> (Vec<Cage>, Vec<Finding>) {
    let layout = Layout::best(evidence);
    let seen: Vec<Cage> =
        layout.regions.iter().filter_map(|&cells| likeliest(&layout, cells)).collect();
    let apply = |changes: &[&Change<Vec<Cage>>]| {
        let kept =
            seen.iter().filter(|cage| changes.iter().all(|c| !c.cells.intersects(cage.cells)));
        let mut cages: Vec<Cage> =
            kept.chain(changes.iter().flat_map(|c| &c.reading)).copied().collect();
        sort::by_key(&mut cages, |cage| cage.cells.first());
        cages
    };
    let judged = |cages: &Vec<Cage>, judge: &mut Judge| {
        let helped =
            print.filled_count() > 0 && judge.trial(&draft(print, cages)) == Status::Unique;
        if helped { Some(0.0) } else { penalty(judge.trial(&draft(&Grid::EMPTY, cages))) }
    };
    // The layout has already paid for a sum that its cage cannot have.
    let fallback = if draft(print, &seen).validate().is_ok() { MISPRINT } else { 2.0 };
    let rivals = Rivals::weigh(changes(&layout), fallback, judge, apply, judged);

    let suspects = suspects(rivals.best(), judge);
    let findings = Cell::all().map(|cell| sum_finding(&layout, &rivals, cell, suspects));
    let walls = neighbours(CellSet::ALL).map(|(a, b)| wall_finding(&layout, &rivals, a, b));
    (rivals.best().clone(), findings.chain(walls).collect())
}

fn draft(givens: &Grid, cages: &[Cage]) -> Draft {
    Variant::PLAIN.draft(*givens, cages.to_vec())
}

fn likeliest(layout: &Layout, cells: CellSet) -> Option<Cage> {
    cage(layout, cells, cheapest(&layout.sum_costs(cells)))
}

/// A region with no sum is a cage only if it is outlined.
fn cage(layout: &Layout, cells: CellSet, sum: usize) -> Option<Cage> {
    let is_cage = sum != 0 || (cells.len() <= 9 && layout.evidence.is_outlined(cells));
    is_cage.then(|| Cage::new((sum != 0).then_some(sum as u32), cells))
}

/// Other sums for each region, and other shapes with their likeliest sums.
fn changes(layout: &Layout) -> Vec<Change<Vec<Cage>>> {
    let mut changes = Vec::new();
    for &cells in &layout.regions {
        let costs = layout.sum_costs(cells);
        let best = cheapest(&costs);
        for sum in (0..costs.len()).filter(|&sum| sum != best && costs[sum].is_finite()) {
            let reading = cage(layout, cells, sum).into_iter().collect();
            changes.push(Change { cost: costs[sum] - costs[best], cells, reading });
        }
    }
    for step in layout.moves() {
        let reading = step.regions.iter().filter_map(|&cells| likeliest(layout, cells)).collect();
        changes.push(Change { cost: step.cost, cells: step.cells, reading });
    }
    changes
}

/// The first cells of whatever may be at fault, if the cages are short of a whole or clash.
fn suspects(cages: &[Cage], judge: &mut Judge) -> CellSet {
    let firsts = |cages: &mut dyn Iterator<Item = &Cage>| {
        cages.filter_map(|cage| cage.cells.first()).collect::<CellSet>()
    };
    let mut suspects = firsts(&mut cages.iter().filter(|cage| cage.sum.is_none()));
    let uncaged = cages.iter().fold(CellSet::ALL, |cells, cage| cells - cage.cells);
    if uncaged.len() <= FEW_UNCAGED {
        suspects |= uncaged;
    }
    // A sum that its cage cannot have is at fault by itself, and casts no doubt on the others.
    let (cages, impossible): (Vec<Cage>, Vec<Cage>) =
        cages.iter().partition(|&&cage| draft(&Grid::EMPTY, &[cage]).validate().is_ok());
    suspects |= firsts(&mut impossible.iter());
    if penalty(judge.trial(&draft(&Grid::EMPTY, &cages))).is_none() {
        let mut cures = |cage: &&Cage| {
            let others: Vec<Cage> = cages.iter().filter(|other| other != cage).copied().collect();
            judge.is_spent() || penalty(judge.trial(&draft(&Grid::EMPTY, &others))).is_some()
        };
        let culprits = firsts(&mut cages.iter().filter(&mut cures));
        suspects |= if culprits.is_empty() { firsts(&mut cages.iter()) } else { culprits };
    }
    suspects
}

fn cage_at(cages: &[Cage], cell: Cell) -> Option<&Cage> {
    cages.iter().find(|cage| cage.cells.contains(cell))
}

fn sum_finding(
    layout: &Layout,
    rivals: &Rivals<Vec<Cage>>,
    cell: Cell,
    suspects: CellSet,
) -> Finding {
    let led = |cages: &[Cage]| {
        cage_at(cages, cell).filter(|cage| cage.cells.first() == Some(cell)).copied()
    };
    let sum_of = |cage: Option<Cage>| cage.and_then(|cage| cage.sum).unwrap_or(0) as usize;
    let (cage, sum) = (cage_at(rivals.best(), cell).copied(), sum_of(led(rivals.best())));
    // A sum printed in a later cell is reported at the first, so those two cells change places.
    let home =
        cage.filter(|cage| cage.sum.is_some()).and_then(|c| layout.home(c.cells, sum_of(cage)));
    let shown_in = match home {
        Some(home) if sum != 0 => home,
        Some(home) if home == cell => cage.and_then(|cage| cage.cells.first()).unwrap_or(cell),
        _ => cell,
    };
    let costs = &layout.evidence.sums[shown_in.index()];
    Finding {
        subject: Subject::Sum(cell),
        present: sum != 0,
        looks: (-costs[sum]).exp(),
        weighed: rivals.support(|cages| sum_of(led(cages)) == sum),
        suspect: suspects.contains(cell),
        corrected: difference(cheapest(costs), sum, "no sum"),
    }
}

fn wall_finding(layout: &Layout, rivals: &Rivals<Vec<Cage>>, a: Cell, b: Cell) -> Finding {
    let parts = |cages: &[Cage]| cage_at(cages, a) != cage_at(cages, b);
    let (present, odds) = (parts(rivals.best()), layout.walls.between(a, b));
    let name = |wall| if wall { "the end of a cage" } else { "open" }.to_owned();
    Finding {
        subject: Subject::Wall(a, b),
        present,
        looks: probability(if present { odds } else { -odds }),
        weighed: rivals.support(|cages| parts(cages) == present),
        suspect: false,
        corrected: (present != (odds > 0.0)).then(|| (name(!present), name(present))),
    }
}
