//! A puzzle as a problem for other solvers: DIMACS and MiniZinc. Each has as many solutions as it.

use std::collections::BTreeMap;
use std::fmt::Write;

use crate::puzzle::combos::{Digits, sets_of};
use crate::puzzle::{Constraint, Sign};
use crate::support::text::printable;
use crate::{Cage, Cell, CellSet, Puzzle};

/// The variable that says that `cell` holds `digit`.
fn holds(cell: Cell, digit: u8) -> i32 {
    9 * cell.index() as i32 + i32::from(digit)
}

struct Formula {
    variables: i32,
    clauses: Vec<Vec<i32>>,
    /// For each side of a sign, each total that it can have, and the variable that says it has.
    totals: BTreeMap<CellSet, Vec<(u32, i32)>>,
}

impl Formula {
    fn at_most_one(&mut self, variables: &[i32]) {
        for (at, &one) in variables.iter().enumerate() {
            self.clauses.extend(variables[..at].iter().map(|&other| vec![-other, -one]));
        }
    }

    fn exactly_one(&mut self, variables: Vec<i32>) {
        self.at_most_one(&variables);
        self.clauses.push(variables);
    }

    /// A helper for each of `sets` says that the cells hold it. Just one is true in any solution.
    fn one_of(&mut self, cells: CellSet, sets: impl Iterator<Item = Digits>) -> Vec<(i32, Digits)> {
        let helpers: Vec<(i32, Digits)> = (self.variables + 1..).zip(sets).collect();
        self.variables += helpers.len() as i32;
        self.clauses.push(helpers.iter().map(|&(helper, _)| helper).collect());
        for digit in 1..=9 {
            let (with, without): (Vec<(i32, Digits)>, Vec<_>) =
                helpers.iter().partition(|(_, set)| set.contains(digit));
            let places = places(cells, digit);
            self.clauses.extend(with.iter().map(|it| [&[-it.0], &places[..]].concat()));
            for place in places {
                self.clauses.extend(without.iter().map(|it| vec![-it.0, -place]));
                self.clauses.push(with.iter().map(|it| it.0).chain([-place]).collect());
            }
        }
        helpers
    }

    /// The entry of `totals` for `cells`, whose digits differ.
    fn totals_of(&mut self, cells: CellSet) -> Vec<(u32, i32)> {
        if let (Some(cell), 1) = (cells.first(), cells.len()) {
            return (1..=9).map(|digit| (digit.into(), holds(cell, digit))).collect();
        } else if !self.totals.contains_key(&cells) {
            let sets =
                self.one_of(cells, (1..=45).flat_map(|it| sets_of(it, cells.len())).copied());
            let mut totals = Vec::new();
            for alike in sets.chunk_by(|one, other| one.1.sum() == other.1.sum()) {
                self.variables += 1;
                let total = self.variables;
                self.clauses.extend(alike.iter().map(|&(set, _)| vec![-set, total]));
                self.clauses.push(alike.iter().map(|&(set, _)| set).chain([-total]).collect());
                totals.push((alike[0].1.sum(), total));
            }
            self.totals.insert(cells, totals);
        }
        self.totals[&cells].clone()
    }

    /// Each total of one side needs a total of the other that suits it.
    fn compare(&mut self, sign: Sign, cages: &[Cage]) {
        let [lesser, greater] = sign.sides(cages).map(|side| self.totals_of(side));
        for &(total, variable) in &lesser {
            let suited = greater.iter().filter(|other| sign.relation.holds(total, other.0));
            self.clauses.push(suited.map(|other| other.1).chain([-variable]).collect());
        }
        for &(total, variable) in &greater {
            let suited = lesser.iter().filter(|other| sign.relation.holds(other.0, total));
            self.clauses.push(suited.map(|other| other.1).chain([-variable]).collect());
        }
    }
}

fn places(cells: CellSet, digit: u8) -> Vec<i32> {
    cells.iter().map(|cell| holds(cell, digit)).collect()
}

pub(crate) fn dimacs(id: &str, puzzle: &Puzzle) -> String {
    let variant = puzzle.variant();
    let mut formula = Formula { variables: 729, clauses: Vec::new(), totals: BTreeMap::new() };
    let size = variant.size() as u8;
    for cell in Cell::all() {
        let top = if variant.cells().contains(cell) { size } else { 0 };
        formula.clauses.extend((top + 1..=9).map(|digit| vec![-holds(cell, digit)]));
        formula.clauses.extend(puzzle.givens().get(cell).map(|digit| vec![holds(cell, digit)]));
        if top > 0 {
            formula.exactly_one((1..=top).map(|digit| holds(cell, digit)).collect());
        }
    }
    for digit in 1..=size {
        variant.houses().for_each(|house| formula.exactly_one(places(house, digit)));
        puzzle.cages().iter().for_each(|cage| formula.at_most_one(&places(cage.cells, digit)));
    }
    for cage in puzzle.cages() {
        if let Some(sum) = cage.sum {
            formula.one_of(cage.cells, sets_of(sum, cage.cells.len()).iter().copied());
        }
    }
    for constraint in variant.constraints() {
        match *constraint {
            Constraint::Apart(step) => {
                for pair in step.pairs(variant.cells()).map(CellSet::from_iter) {
                    (1..=size).for_each(|digit| formula.at_most_one(&places(pair, digit)));
                }
            }
            Constraint::Sign(sign) => formula.compare(sign, puzzle.cages()),
        }
    }
    let mut text = format!(
        "c puzzle {}\nc variable 9 * cell + digit: cell 0 to 80, nine to a row, holds digit 1 to 9\n\
         p cnf {} {}\n",
        printable(id, 200),
        formula.variables,
        formula.clauses.len()
    );
    for clause in formula.clauses {
        clause.iter().for_each(|literal| _ = write!(text, "{literal} "));
        text += "0\n";
    }
    text
}

pub(crate) fn minizinc(id: &str, puzzle: &Puzzle) -> String {
    let (variant, size) = (puzzle.variant(), puzzle.variant().size());
    let name = |cell: Cell| format!("grid[{},{}]", cell.row() + 1, cell.column() + 1);
    let list = |cells: CellSet| cells.iter().map(name).collect::<Vec<_>>().join(", ");
    let mut rules = Vec::new();
    for cell in puzzle.givens().filled().iter() {
        rules.extend(puzzle.givens().get(cell).map(|digit| format!("{} = {digit}", name(cell))));
    }
    rules.extend(variant.houses().map(|house| format!("alldifferent([{}])", list(house))));
    for cage in puzzle.cages() {
        let cells = list(cage.cells);
        rules.push(format!("alldifferent([{cells}])"));
        rules.extend(cage.sum.map(|sum| format!("sum([{cells}]) = {sum}")));
    }
    for constraint in variant.constraints() {
        match *constraint {
            Constraint::Apart(step) => {
                let pairs = step.pairs(variant.cells());
                rules.extend(pairs.map(|[one, other]| format!("{} != {}", name(one), name(other))));
            }
            Constraint::Sign(sign) => {
                let [lesser, greater] = sign.sides(puzzle.cages()).map(list);
                let [symbol, _] = sign.relation.symbols();
                rules.push(format!("sum([{lesser}]) {symbol} sum([{greater}])"));
            }
        }
    }
    let constraints: String = rules.iter().map(|rule| format!("constraint {rule};\n")).collect();
    format!(
        "% puzzle {}\ninclude \"alldifferent.mzn\";\n\
         array[1..{size}, 1..{size}] of var 1..{size}: grid;\n{constraints}solve satisfy;\n\
         output [show(grid[r, c]) | r, c in 1..{size}] ++ [\"\\n\"];\n",
        printable(id, 200)
    )
}
